// A deterministic stand-in for the clock, by which searches take turns on the processor.
import type { Budget } from "@solveyard/solver";

/** Roughly a millisecond of effort. */
export const EFFORT_PER_MS = 40_000;

/**
 * Counts work in units of a few dozen machine instructions. The strategies share the processor by this count, never by
 * the clock, so a run repeats exactly.
 */
export class Effort {
  spent = 0;

  constructor(readonly budget: Budget) {}

  add(units: number): void {
    this.spent += units;
    this.budget.work(1 + (units >> 4));
  }
}

/** Work that can be done a small step at a time. */
export interface Search {
  readonly isLive: boolean;
  step(): void;
}

const SLICE = 2 * EFFORT_PER_MS;

/** Steps a search for about this much effort, or until it is over or `isEnough`, and yields after each slice. */
export function* advance(
  effort: Effort,
  search: Search,
  allowance = Infinity,
  isEnough = (): boolean => false,
): Generator<undefined> {
  for (let left = allowance; left > 0 && search.isLive && !isEnough(); yield) {
    const start = effort.spent;
    stepUntil(effort, search, start + Math.min(left, SLICE), isEnough);
    left -= effort.spent - start;
  }
}

function stepUntil(effort: Effort, search: Search, end: number, isEnough: () => boolean): void {
  while (effort.spent < end && search.isLive && !isEnough()) search.step();
}

/** Steps a search to its end. */
export function finish(search: Search): void {
  while (search.isLive) search.step();
}
