// Runs the passes in solver processes on this machine.
import type { ReadEntry } from "@solveyard/intake";
import { type Processes, type SolveProgress, solveCollection } from "@solveyard/runner";
import { hasSolution } from "@solveyard/solver";
import type { Known } from "./known.ts";
import type { Goal, Pass, Workplace } from "./passes.ts";

export interface Machine {
  processOptions: Processes;
  onProgress(progress: SolveProgress): void;
  onPassEnd(progress: SolveProgress & { label: string }): void;
}

export function here(
  { processOptions, onProgress, onPassEnd }: Machine,
  { kind }: Goal,
  entries: readonly ReadEntry[],
  known: Known,
  interrupt: AbortSignal,
): Workplace {
  async function run({ label, settings, puzzles }: Pass): Promise<void> {
    const byHash = new Map(puzzles.map((best) => [best.hash, best]));
    const chosen = [...byHash.values()].map((best) => entries[best.position - 1]);
    function startOf({ hash }: ReadEntry): string | undefined {
      const best = byHash.get(hash);
      return (best && hasSolution(best) ? best.solution : null) ?? undefined;
    }
    const show = (progress: SolveProgress): void => onProgress({ ...progress, total: chosen.length });
    const request = { settings, startOf, onSearches: show };
    const { progress, results } = solveCollection({ kind, entries: chosen }, request, processOptions);
    for await (const solved of results(interrupt)) {
      for (const { result } of solved) known.offer(result);
      show(progress);
    }
    onPassEnd({ ...progress, label });
  }
  return { run, best: async () => entries.map((entry) => known.of(entry)) };
}
