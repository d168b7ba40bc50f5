// The paired test of two shares. Each puzzle gives one difference, head less base, so that its own difficulty cancels
// out, and attempts that merely repeat one another add no false certainty.
import type { ShareDifference } from "@solveyard/contracts";
import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { CONFIDENCE } from "../compare/thresholds.ts";
import { signTest } from "./sign-test.ts";

/** Sums differences between -1 and 1 in constant space. */
export class DifferenceMeter {
  private count = 0;
  private sum = 0;
  private squares = 0;
  private sizes = 0;

  add(difference: number): void {
    this.count++;
    this.sum += difference;
    this.squares += difference ** 2;
    this.sizes += Math.abs(difference);
  }

  /**
   * The interval is Bonett and Price's. It adds one puzzle that was gained outright and one that was lost, which keeps
   * its coverage where few puzzles differ.
   */
  difference(): ShareDifference | null {
    const { count, sum, squares } = this;
    if (count === 0) return null;
    const value = sum / count;
    const padded = count + 2;
    const centre = sum / padded;
    const variance = ((squares + 2) / padded - centre ** 2) / padded;
    const reach = tQuantile((1 + CONFIDENCE) / 2, padded - 1) * Math.sqrt(variance);
    return { value, low: Math.max(-1, centre - reach), high: Math.min(1, centre + reach), count, p: this.p() };
  }

  /**
   * If nothing changed, each difference is as likely to have the other sign. With differences of one size, as single
   * attempts give, that is McNemar's exact test. Unequal ones count as the fewer equal ones whose sum has the same mean
   * and variance, which is Kish's effective sample size.
   */
  private p(): number {
    const { sum, squares, sizes } = this;
    if (sizes === 0) return 1;
    const tosses = (total: number): number => Math.round((total * sizes) / squares);
    return signTest(tosses((sizes + sum) / 2), tosses((sizes - sum) / 2));
  }
}
