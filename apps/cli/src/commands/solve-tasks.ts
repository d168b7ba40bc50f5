// Turns the entries of the files into the tasks of `solve`: those that `--only` picks, once for each repeat.
import { checkPositions, parsePositions, type RunSettings } from "@solveyard/contracts";
import type { ReadEntry } from "@solveyard/intake";
import { startingMeasure, type Task } from "@solveyard/runner";
import { bestSolution, type Kind, type Measure, type Options } from "@solveyard/solver";
import { registry } from "../registry.ts";

/** To show a total, a terminal's run reads this many puzzles ahead. A longer input shows a count alone at first. */
const READ_AHEAD = 20_000;
const READ_AHEAD_BYTES = 32 * 1024 * 1024;

export type SolveTask = ReadEntry & Task & { repeat: number };

function* chosenEntries(entries: Iterable<ReadEntry>, only: string): Iterable<ReadEntry> {
  const ranges = parsePositions(only);
  let [at, total] = [0, 0];
  for (const entry of entries) {
    total = entry.position;
    if (total >= ranges[at][0]) yield entry;
    if (total === ranges[at][1] && ++at === ranges.length) return;
  }
  checkPositions(ranges, total);
}

/** The shortest right solution that the file stores with the puzzle. The kind's other measures break ties. */
function bestStored(kind: Kind, entry: ReadEntry, by: Measure, options: Options): string | undefined {
  if (entry.body === null) return undefined;
  const checks = entry.solutions.map(({ solution }) => ({ ...kind.check(entry.puzzle, solution, options), solution }));
  return bestSolution(checks, kind.measures ?? [], by)?.solution;
}

/** `onTotal` hears how many tasks there are, as soon as that is known. */
export function* tasksOf(
  { kind, entries }: { kind: Kind; entries: Iterable<ReadEntry> },
  settings: RunSettings,
  only: string | undefined,
  onTotal: (total: number) => void,
): Iterable<SolveTask> {
  const by = startingMeasure(registry, kind.name, settings);
  // Reading ahead also refuses a position that the input lacks before anything is solved.
  const readsAhead = process.stderr.isTTY || only !== undefined;
  let ahead: SolveTask[] = [];
  let [count, bytes] = [0, 0];
  for (const entry of only === undefined ? entries : chosenEntries(entries, only)) {
    const start = by && bestStored(kind, entry, by, settings.options);
    entry.puzzle = null;
    for (let repeat = 1; repeat <= settings.repeats; repeat++) ahead.push({ ...entry, repeat, start });
    count += settings.repeats;
    bytes += entry.body?.length ?? 0;
    if (readsAhead && count <= READ_AHEAD && bytes <= READ_AHEAD_BYTES) continue;
    yield* ahead;
    ahead = [];
  }
  onTotal(count);
  yield* ahead;
}
