// Turns the entries of a collection into tasks: those at the chosen positions, once for each repeat.
import { checkPositions, parsePositions, type RunSettings } from "@solveyard/contracts";
import type { OpenCollection, ReadEntry } from "@solveyard/intake";
import { bestSolution, type Kind, type Measure, type Options } from "@solveyard/solver";
import type { Task } from "./process-slot.ts";

/** To show a total, this many puzzles are read ahead. A longer input shows a count alone at first. */
const READ_AHEAD = 20_000;
const READ_AHEAD_BYTES = 32 * 1024 * 1024;

export type SolveTask = ReadEntry & Task & { repeat: number };

export interface TaskChoice {
  /** Positions, such as `1-10,25`. */
  only?: string | undefined;
  /** The solution that a solver which improves one starts from. By default it is the best that the file stores. */
  startOf?(entry: ReadEntry): string | undefined;
  /** Reads ahead, so that the total is known early. */
  wantsTotal?: boolean;
}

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

/** `by` is the measure of a solver that improves a solution. `onTotal` hears how many tasks there are, as soon as that is known. */
export function* tasksOf(
  { kind, entries }: OpenCollection,
  settings: RunSettings,
  by: Measure | undefined,
  { only, startOf, wantsTotal }: TaskChoice,
  onTotal: (total: number) => void,
): Iterable<SolveTask> {
  // Reading ahead also refuses a position that the input lacks before anything is solved.
  const readsAhead = wantsTotal || only !== undefined;
  let ahead: SolveTask[] = [];
  let [count, bytes] = [0, 0];
  for (const entry of only === undefined ? entries : chosenEntries(entries, only)) {
    const start = startOf ? startOf(entry) : by && bestStored(kind, entry, by, settings.options);
    for (let repeat = 1; repeat <= settings.repeats; repeat++) ahead.push({ ...entry, puzzle: null, repeat, start });
    count += settings.repeats;
    bytes += entry.body?.length ?? 0;
    if (readsAhead && count <= READ_AHEAD && bytes <= READ_AHEAD_BYTES) continue;
    yield* ahead;
    ahead = [];
  }
  onTotal(count);
  yield* ahead;
}
