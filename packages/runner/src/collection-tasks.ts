// Turns the entries of a collection into tasks: those at the chosen positions, once for each repeat.
import { checkPositions, parsePositions, type RunSettings } from "@solveyard/contracts";
import type { OpenCollection, ReadEntry } from "@solveyard/intake";
import { bestSolution, extended, type Kind, type Measure, type Options } from "@solveyard/solver";
import type { Task } from "./process-slot.ts";

/** This many puzzles are read ahead, since each result names the total. That of a longer input is not known at first. */
const READ_AHEAD = 20_000;
const READ_AHEAD_BYTES = 32 * 1024 * 1024;

export type SolveTask = ReadEntry & Task & { repeat: number };

export interface TaskChoice {
  /** Positions, such as `1-10,25`. */
  only?: string | undefined;
  /** The solution that a solver which improves one starts from. By default it is the best that the file stores. */
  startOf?(entry: ReadEntry): string | undefined;
}

export function* chosenEntries(entries: Iterable<ReadEntry>, only: string | undefined): Iterable<ReadEntry> {
  if (only === undefined) return yield* entries;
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

/** `by` is the measure of a solver that improves a solution. `onTotal` hears how many tasks there are, as soon as that is known. */
export function* tasksOf(
  { kind, entries }: OpenCollection,
  settings: RunSettings,
  by: Measure | undefined,
  { only, startOf }: TaskChoice,
  onTotal: (total: number) => void,
): Iterable<SolveTask> {
  // Reading ahead also refuses a position that the input lacks before anything is solved.
  const ahead: SolveTask[] = [];
  let [count, bytes] = [0, 0];
  for (const entry of chosenEntries(entries, only)) {
    // The latest entry is always held back, so that the last result knows the total.
    if (count > READ_AHEAD || bytes > READ_AHEAD_BYTES) yield* ahead.splice(0);
    const start = startOf ? startOf(entry) : by && bestStored(kind, entry, by, settings.options);
    for (let repeat = 1; repeat <= settings.repeats; repeat++)
      ahead.push(extended(entry, { puzzle: null, repeat, start }));
    count += settings.repeats;
    bytes += entry.body?.length ?? 0;
  }
  onTotal(count);
  yield* ahead;
}
