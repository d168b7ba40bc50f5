// The chance that one of k attempts at a puzzle is valid, by the unbiased estimator of Chen and others (2021).
import type { PassAt } from "@solveyard/contracts";
import type { Tally } from "../runs/score.ts";

/** One less the chance that k attempts, drawn from those that were made, all fail. */
function chanceOfOne({ attempts, valid }: Tally, k: number): number {
  let allFail = 1;
  for (let drawn = 0; drawn < k && allFail > 0; drawn++) allFail *= (attempts - valid - drawn) / (attempts - drawn);
  return 1 - allFail;
}

export class PassMeter {
  private puzzles = 0;
  private fewestAttempts = Infinity;
  /** The sums of the chances for k = 1, 2, 4 and so on. */
  private readonly sums = [0];

  /** A puzzle with no attempt counts as failed. `stands` is false where its answers are claims that do not count. */
  add(tally: Tally, stands: boolean): void {
    this.puzzles++;
    if (tally.attempts > 0) this.fewestAttempts = Math.min(this.fewestAttempts, tally.attempts);
    for (let power = 0; 2 ** power <= tally.attempts; power++) {
      this.sums[power] = (this.sums[power] ?? 0) + (stands ? chanceOfOne(tally, 2 ** power) : 0);
    }
  }

  /** No estimate is unbiased beyond the attempts that were made, so k ends at the fewest that any attempted puzzle had. */
  passAt(): PassAt | null {
    if (this.puzzles === 0) return null;
    const means = this.sums.map((sum, power) => [2 ** power, sum / this.puzzles]);
    return Object.fromEntries(means.filter(([k]) => k <= this.fewestAttempts));
  }
}
