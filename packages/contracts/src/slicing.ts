// How a run is cut into slices and races. `solve` and the workers follow the same rules.
import { bestResult, type Finding, isProven, type Measure } from "@solveyard/solver";

/** After this long, even in mid-search, a slice's finished results are stored and its tail goes to others. */
export const SLICE_TIME_MS = 1000;

/** A slice holds at most this much puzzle text, unless one puzzle is larger. */
export const MAX_SLICE_BYTES = 8 * 1024 * 1024;

/** Long enough that handing a slice out costs little, and short enough that most end within `SLICE_TIME_MS`. */
const TARGET_SLICE_MS = 700;
const MAX_SLICE_TASKS = 4000;

/** A few quick puzzles say little about the rest. */
const MAX_GROWTH = 8;

/** The next slices keep their size if it lies within these bounds. */
export type SliceSizes = [least: number, most: number];

/** How many tasks the next slices may get, after `tasks` of them took `elapsedMs`. */
export function sliceSizesAfter(tasks: number, elapsedMs: number): SliceSizes {
  const fitting = Math.floor((tasks * TARGET_SLICE_MS) / Math.max(elapsedMs, 1));
  const most = Math.max(1, Math.min(fitting, MAX_SLICE_TASKS));
  return [Math.max(1, Math.min(most, tasks * MAX_GROWTH)), most];
}

/** How many of so many processes one search takes: one for each of its threads, or all if there are fewer. */
export function processesTaken(processes: number, threads: number): number {
  return Math.min(processes, threads);
}

/** How many searches go side by side on so many processes. */
export function searchesWithin(processes: number, threads: number): number {
  return Math.max(1, Math.floor(processes / threads));
}

/** A race tries the run's seed and those that follow it. Seeds have 32 bits. */
export function seedOfRacer(seed: number, racer: number): number {
  return (seed + racer) % 2 ** 32;
}

/** Whether a result ends a race. After any other, even a program's word that there is none, a seed may find a solution. */
export function decidesRace({ status, evidence }: Finding): boolean {
  return status === "solved" || status === "invalid" || (status === "unsolvable" && isProven({ evidence }));
}

/** What a race has to show once `latest` has ended. `earlier` is what it had before, which counts if it has evidence. */
export function bestOfRace<Result extends Finding>(
  measures: readonly Measure[],
  latest: Result,
  earlier?: Result,
): Result {
  if (latest.status === "solved" || !earlier?.evidence) return latest;
  return bestResult([latest, earlier], measures) ?? latest;
}
