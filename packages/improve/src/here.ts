// Runs the passes in solver processes on this machine.
import { noCounts, resultOf } from "@solveyard/contracts";
import type { ReadEntry } from "@solveyard/intake";
import { type ProcessOptions, settle, solveAll } from "@solveyard/runner";
import { hasSolution } from "@solveyard/solver";
import type { Known } from "./known.ts";
import type { Goal, Pass, Workplace } from "./passes.ts";

export interface PassProgress {
  label: string;
  done: number;
  total: number;
  counts: ReturnType<typeof noCounts>;
  elapsedMs: number;
}

export interface Machine {
  processOptions: ProcessOptions & { processes: number };
  onProgress(progress: PassProgress): void;
  onPassEnd(progress: PassProgress): void;
}

export function here(
  { processOptions, onProgress, onPassEnd }: Machine,
  { kind }: Goal,
  entries: readonly ReadEntry[],
  known: Known,
  interrupt: AbortSignal,
): Workplace {
  async function run({ label, settings: asked, puzzles }: Pass): Promise<void> {
    const { settings } = settle(processOptions.registry, kind.name, asked, []);
    const tasks = [...new Map(puzzles.map((best) => [best.hash, best])).values()].map((best) => ({
      ...entries[best.position - 1],
      start: (hasSolution(best) ? best.solution : null) ?? undefined,
    }));
    const startedAt = performance.now();
    const progress = { label, done: 0, total: tasks.length, counts: noCounts(), elapsedMs: 0 };
    for await (const solved of solveAll({ kind: kind.name, settings }, tasks, { ...processOptions, interrupt })) {
      for (const [task, found] of solved) {
        known.offer(resultOf(task, { kind: kind.name, ...settings }, 1, found, processOptions.registry.measures));
        progress.counts[found.status]++;
      }
      progress.done += solved.length;
      progress.elapsedMs = performance.now() - startedAt;
      onProgress(progress);
    }
    onPassEnd(progress);
  }
  return { run, best: async () => entries.map((entry) => known.of(entry)) };
}
