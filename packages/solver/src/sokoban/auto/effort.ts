import type { Budget } from "../../core/budget.ts";

/** Roughly a millisecond of effort. */
export const MILLI = 40_000;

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
