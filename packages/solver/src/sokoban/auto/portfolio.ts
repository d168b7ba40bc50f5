import type { Finish } from "./course.ts";
import type { Run, UNSOLVABLE } from "./strategies.ts";
import type { Workshop } from "./workshop.ts";

export interface Strategy {
  name: string;
  /** Its part of the effort, relative to the others'. */
  share: number;
  /** The effort that the others have spent when it joins in. */
  delay: number;
  start(shop: Workshop): Run;
}

export interface Verdict {
  strategy: string;
  result: Finish | typeof UNSOLVABLE;
}

/** Always runs a slice of the strategy that is furthest behind its share, until one of them decides the level. */
export function race(shop: Workshop, strategies: readonly Strategy[]): Verdict | null {
  const runners = strategies.map((strategy) => ({ strategy, run: strategy.start(shop), due: strategy.delay }));
  while (runners.length > 0) {
    const runner = runners.reduce((first, other) => (other.due < first.due ? other : first));
    const before = shop.effort.spent;
    const { done, value } = runner.run.next();
    runner.due += (shop.effort.spent - before + 1) / runner.strategy.share;
    if (done && value !== null) return { strategy: runner.strategy.name, result: value };
    if (done) runners.splice(runners.indexOf(runner), 1);
  }
  return null;
}
