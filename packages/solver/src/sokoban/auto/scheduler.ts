// Shares the processor among strategies by counted effort (stride scheduling), so that a run repeats exactly.
import type { Finish } from "./search-space.ts";
import type { SharedTables } from "./shared-tables.ts";
import type { Run, UNSOLVABLE } from "./strategies.ts";

export interface Strategy {
  name: string;
  /** Its part of the effort, relative to the others'. */
  share(shared: SharedTables): number;
  /** It joins in when the others have spent this much effort for each unit of their shares. */
  delay: number;
  start(shared: SharedTables): Run;
}

export interface Decision {
  strategy: string;
  result: Finish | typeof UNSOLVABLE;
}

interface Task {
  strategy: Strategy;
  run: Run | null;
  /** The effort that it has spent, divided by its share, plus its delay. The task with the lowest runs next. */
  due: number;
  /** The effort that it has been charged for and has not yet spent. */
  credit: number;
}

/** Past this product of boxes and squares, the delays grow with it, as does the cost of listing macro moves. */
const USUAL_BRANCHING = 20_000;

/** Always runs a slice of the strategy that is furthest behind its share, until one of them decides the level. */
export function runStrategies(shared: SharedTables, strategies: readonly Strategy[]): Decision | null {
  const { boxes, size } = shared.board;
  const slowness = Math.max(1, (boxes.length * size) / USUAL_BRANCHING);
  const tasks = strategies.map(
    (strategy): Task => ({ strategy, run: null, credit: 0, due: strategy.delay * slowness }),
  );
  while (tasks.length > 0) {
    const task = tasks.reduce((first, other) => (other.due < first.due ? other : first));
    const before = shared.effort.spent;
    task.run ??= task.strategy.start(shared);
    const { done, value } = task.run.next();
    if (done && value !== null) return { strategy: task.strategy.name, result: value };
    const spent = shared.effort.spent - before + 1;
    const saved = typeof value === "number" ? value : 0;
    task.due += (Math.max(spent - task.credit, 0) + saved) / task.strategy.share(shared);
    task.credit = Math.max(task.credit - spent, 0) + saved;
    if (done) tasks.splice(tasks.indexOf(task), 1);
  }
  return null;
}
