// The exact sign test. It asks whether changes in two directions are too lopsided to be tosses of a fair coin.
import binomialCdf from "@stdlib/stats-base-dists-binomial-cdf";

/** The two-sided p-value: the chance of a split at least this uneven. */
export function signTest(one: number, other: number): number {
  return one === other ? 1 : Math.min(1, 2 * binomialCdf(Math.min(one, other), one + other, 0.5));
}
