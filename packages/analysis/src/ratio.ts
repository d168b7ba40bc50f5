import type { Ratio } from "@solveyard/contracts";
import { Random } from "@solveyard/solver/core/random.ts";

const SEED = 1;
const GROUPS = 1000;
const RESAMPLES = 1000;
/** Resamples outside each end of a 95% interval. */
const TAIL = RESAMPLES * 0.025;
const Z_95 = 1.96;

/**
 * A percentile interval over few puzzles is too narrow: it divides the variance by n, and takes that variance as known.
 * This factor undoes both, the second by the first terms of the series for Student's t over the normal quantile.
 */
function widening(count: number): number {
  if (count < 2) return 1;
  const freedom = count - 1;
  const square = Z_95 ** 2;
  const student = 1 + (square + 1) / (4 * freedom) + (5 * square ** 2 + 16 * square + 3) / (96 * freedom ** 2);
  return student * Math.sqrt(count / freedom);
}

/**
 * The geometric mean of head over base, with a percentile bootstrap interval, in constant time and space.
 *
 * Up to GROUPS puzzles this is the plain bootstrap. Further puzzles join a group at random, and whole groups are
 * resampled. Random groups of independent puzzles are independent, and their sums carry all the variance of the mean,
 * so the interval narrows with the true count. Resampling a subsample would not.
 */
export class RatioMeter {
  private count = 0;
  /** Head minus base, over all puzzles. */
  difference = 0;
  private readonly logSums = new Float64Array(GROUPS);
  private readonly sizes = new Int32Array(GROUPS);
  private readonly random = new Random(SEED);

  /** Smaller amounts count as `least`. */
  constructor(private readonly least: number) {}

  /** A puzzle that either run did not measure is left out. */
  add(base: number | null, head: number | null): void {
    if (base === null || head === null) return;
    const group = this.count < GROUPS ? this.count : this.random.below(GROUPS);
    this.logSums[group] += Math.log(Math.max(head, this.least) / Math.max(base, this.least));
    this.sizes[group]++;
    this.difference += head - base;
    this.count++;
  }

  ratio(): Ratio | null {
    if (this.count === 0) return null;
    const groups = Math.min(this.count, GROUPS);
    const random = new Random(SEED + 1);
    const means = Float64Array.from({ length: RESAMPLES }, () => {
      let logSum = 0;
      let size = 0;
      for (let draw = 0; draw < groups; draw++) {
        const group = random.below(groups);
        logSum += this.logSums[group];
        size += this.sizes[group];
      }
      return logSum / size;
    }).sort();
    const mean = this.logSums.reduce((sum, logSum) => sum + logSum) / this.count;
    const below = Math.max(0, mean - means[TAIL]) * widening(groups);
    const above = Math.max(0, means[RESAMPLES - 1 - TAIL] - mean) * widening(groups);
    return { value: Math.exp(mean), low: Math.exp(mean - below), high: Math.exp(mean + above), count: this.count };
  }
}
