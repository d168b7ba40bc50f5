// Shares the processor among searches by counted effort (stride scheduling), so that a run repeats exactly.
import type { Effort } from "./effort.ts";

/**
 * A search in progress. It yields after each slice of effort, and returns null when it has nothing left to try. Before
 * a job that is of no use half done, it yields the likely effort: it then saves up its share, and does the job in one go.
 */
export type Slices<Result> = Generator<undefined | number, Result | null>;

export interface Task<Result> {
  name: string;
  /** Its part of the effort, relative to the others'. It is asked again after each slice. */
  share(): number;
  /** It joins in when the others have spent this much effort for each unit of their shares. */
  delay: number;
  start(): Slices<Result>;
}

export interface Decision<Result> {
  /** The name of the task that came to the result. */
  name: string;
  result: Result;
}

interface Entry<Result> {
  task: Task<Result>;
  slices: Slices<Result> | null;
  /** The effort that it has spent, divided by its share, plus its delay. The entry with the lowest runs next. */
  due: number;
  /** The effort that it has been charged for and has not yet spent. */
  credit: number;
}

/** Always runs a slice of the task that is furthest behind its share, until one of them has a result. */
export function* interleave<Result>(effort: Effort, tasks: readonly Task<Result>[]): Slices<Decision<Result>> {
  const entries = tasks.map((task): Entry<Result> => ({ task, slices: null, credit: 0, due: task.delay }));
  for (; entries.length > 0; yield) {
    const entry = entries.reduce((first, other) => (other.due < first.due ? other : first));
    const before = effort.spent;
    entry.slices ??= entry.task.start();
    const { done, value } = entry.slices.next();
    if (done && value !== null) return { name: entry.task.name, result: value };
    const spent = effort.spent - before + 1;
    const saved = typeof value === "number" ? value : 0;
    entry.due += (Math.max(spent - entry.credit, 0) + saved) / entry.task.share();
    entry.credit = Math.max(entry.credit - spent, 0) + saved;
    if (done) entries.splice(entries.indexOf(entry), 1);
  }
  return null;
}

/** Runs all the slices of a search without a break. */
export function runToEnd<Result>(slices: Generator<unknown, Result>): Result {
  for (;;) {
    const { done, value } = slices.next();
    if (done) return value;
  }
}
