// The paired t-test on logarithms. Each puzzle gives one ratio of head over base, so that a hard puzzle and an easy one
// weigh the same, and the puzzle's own difficulty cancels out.
import type { Ratio } from "@solveyard/contracts";
import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { CONFIDENCE, SIGNIFICANCE } from "../compare/thresholds.ts";

/** Sums pairs of amounts in constant space, by Welford's method. */
export class RatioMeter {
  count = 0;
  readonly totals = { base: 0, head: 0 };
  /** The smallest and the largest ratio of a single puzzle. */
  readonly range = { least: Infinity, most: 0 };
  private meanLog = 0;
  private squaredDeviations = 0;
  private lastLog = 0;
  private squaredSteps = 0;

  /** Smaller amounts count as `leastAmount`. */
  constructor(private readonly leastAmount: number) {}

  /** A puzzle that either run did not measure is left out. */
  add(base: number | null, head: number | null): void {
    if (base === null || head === null) return;
    const ratio = Math.max(head, this.leastAmount) / Math.max(base, this.leastAmount);
    const log = Math.log(ratio);
    if (this.count > 0) this.squaredSteps += (log - this.lastLog) ** 2;
    this.lastLog = log;
    const deviation = log - this.meanLog;
    this.meanLog += deviation / ++this.count;
    this.squaredDeviations += deviation * (log - this.meanLog);
    this.totals.base += base;
    this.totals.head += head;
    this.range.least = Math.min(this.range.least, ratio);
    this.range.most = Math.max(this.range.most, ratio);
  }

  /** The geometric mean of the ratios, or 1 where there is none. */
  get mean(): number {
    return Math.exp(this.meanLog);
  }

  /** The standard deviation of the ratios' logarithms. */
  get scatter(): number {
    return this.count < 2 ? 0 : Math.sqrt(this.squaredDeviations / (this.count - 1));
  }

  /**
   * The part of the scatter that comes in streaks, where neighbouring puzzles have like ratios. It is found from their
   * serial correlation, by von Neumann's successive differences, less the standard error that chance alone gives that.
   */
  get streakScatter(): number {
    if (this.squaredDeviations === 0) return 0;
    const correlation = 1 - this.squaredSteps / (2 * this.squaredDeviations);
    return this.scatter * Math.sqrt(Math.max(0, correlation - 1 / Math.sqrt(this.count)));
  }

  ratio(): Ratio | null {
    const { count, mean: value } = this;
    if (count === 0) return null;
    if (count === 1) return { value, low: null, high: null, count };
    const reach = this.reach(CONFIDENCE);
    return { value, low: value / reach, high: value * reach, count };
  }

  /** The test: 1 if the true ratio is above the factor, -1 if it is below its inverse, and 0 if neither is shown. */
  beyond(factor: number): number {
    if (this.count < 2) return 0;
    const bar = factor * this.reach(1 - SIGNIFICANCE);
    return this.mean > bar ? 1 : this.mean < 1 / bar ? -1 : 0;
  }

  /** About how many puzzles with this scatter give an interval that reaches no further than `factor` each way. */
  puzzlesFor(factor: number): number {
    return Math.ceil(this.count * (Math.log(this.reach(CONFIDENCE)) / Math.log(factor)) ** 2);
  }

  /** The factor by which an interval reaches each way from the mean. It needs two puzzles. */
  private reach(confidence: number): number {
    return Math.exp((tQuantile((1 + confidence) / 2, this.count - 1) * this.scatter) / Math.sqrt(this.count));
  }
}
