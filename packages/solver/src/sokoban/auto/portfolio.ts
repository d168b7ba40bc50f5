import type { Finish } from "./course.ts";
import type { Run, UNSOLVABLE } from "./strategies.ts";
import type { Workshop } from "./workshop.ts";

export interface Strategy {
  name: string;
  /** Its part of the effort, relative to the others'. */
  share(shop: Workshop): number;
  /** It joins in when the others have spent this much effort for each unit of their shares. */
  delay: number;
  start(shop: Workshop): Run;
}

export interface Verdict {
  strategy: string;
  result: Finish | typeof UNSOLVABLE;
}

interface Runner {
  strategy: Strategy;
  run: Run | null;
  /** The effort that it has spent, divided by its share, plus its delay. */
  due: number;
  /** The effort that it has been charged for and has not yet spent. */
  savings: number;
}

/** Past this product of boxes and squares, the delays grow with it, as does the cost of listing macro moves. */
const USUAL_BRANCHING = 20_000;

/** Always runs a slice of the strategy that is furthest behind its share, until one of them decides the level. */
export function race(shop: Workshop, strategies: readonly Strategy[]): Verdict | null {
  const { boxes, size } = shop.board;
  const slowness = Math.max(1, (boxes.length * size) / USUAL_BRANCHING);
  const runners = strategies.map(
    (strategy): Runner => ({ strategy, run: null, savings: 0, due: strategy.delay * slowness }),
  );
  while (runners.length > 0) {
    const runner = runners.reduce((first, other) => (other.due < first.due ? other : first));
    const before = shop.effort.spent;
    runner.run ??= runner.strategy.start(shop);
    const { done, value } = runner.run.next();
    if (done && value !== null) return { strategy: runner.strategy.name, result: value };
    const spent = shop.effort.spent - before + 1;
    const saved = typeof value === "number" ? value : 0;
    runner.due += (Math.max(spent - runner.savings, 0) + saved) / runner.strategy.share(shop);
    runner.savings = Math.max(runner.savings - spent, 0) + saved;
    if (done) runners.splice(runners.indexOf(runner), 1);
  }
  return null;
}
