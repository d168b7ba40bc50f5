// Judges samples. One puzzle's flip says nothing of a model, so the evidence is each puzzle's share of valid attempts.
import type { Comparison, PassAt, ShareDifference } from "@solveyard/contracts";
import { isIncomparable, isUnconfirmed, stands } from "../runs/claims.ts";
import { SampleTable, SeedTable } from "../runs/samples.ts";
import { isHole, type PuzzleScore, withoutResult } from "../runs/score.ts";
import { DifferenceMeter } from "../statistics/difference.ts";
import { PassMeter } from "../statistics/pass-at.ts";
import type { Steps } from "../steps.ts";
import { formatP, formatPoints, formatShare, plural } from "../text/words.ts";
import { type Matchup, otherSide, type Side, sideName } from "./matchup.ts";
import { eachPair, type Pairs } from "./pairs.ts";
import { SIGNIFICANCE } from "./thresholds.ts";

/** A `same` is inconclusive unless the interval rules out a difference of this size. */
const NOTABLE_DIFFERENCE = 0.15;

const NO_WORD = withoutResult("pending");

/** Whether a comparison goes by shares. One side of samples is enough, and a solver's run then has one attempt a puzzle. */
export function isSampled({ base, head }: Pairs): boolean {
  return base instanceof SampleTable || head instanceof SampleTable;
}

function shareOf(matchup: Matchup, own: PuzzleScore, other: PuzzleScore): number {
  if (!stands(matchup, own, other)) return 0;
  return own.tally ? own.tally.valid / own.tally.attempts : 1;
}

/** The head's share of valid attempts at one puzzle, less the base's. */
export function shareChange(matchup: Matchup, base: PuzzleScore, head: PuzzleScore): number {
  return shareOf(matchup, head, base) - shareOf(matchup, base, head);
}

export interface Shares {
  difference: ShareDifference | null;
  /** The mean shares over the puzzles that were tested. */
  means: Record<Side, number>;
  passAt: Record<Side, PassAt | null>;
  /** For a side of several seeds, the mean that its row has in a report. */
  answered: Partial<Record<Side, number>>;
}

function isTested(matchup: Matchup, base: PuzzleScore, head: PuzzleScore): boolean {
  if (isHole(base) || isHole(head) || isIncomparable(matchup, base, head)) return false;
  return !isUnconfirmed(matchup, base, head) && !isUnconfirmed(matchup, head, base);
}

export function* measureShares(matchup: Matchup, pairs: Pairs): Steps<Shares> {
  const meter = new DifferenceMeter();
  const sides = (["base", "head"] as const).map((side) => ({ side, passes: new PassMeter(), all: 0, tested: 0 }));
  yield* eachPair(pairs, (base, head) => {
    const tested = base && head && isTested(matchup, base, head);
    if (tested) meter.add(shareChange(matchup, base, head));
    const scores = { base, head };
    for (const sums of sides) {
      const own = scores[sums.side];
      if (!own) continue;
      const share = shareOf(matchup, own, scores[otherSide(sums.side)] ?? NO_WORD);
      if (own.tally) sums.passes.add(own.tally, share > 0);
      sums.all += share;
      if (tested) sums.tested += share;
    }
  });
  const difference = meter.difference();
  const shares: Shares = { difference, means: { base: 0, head: 0 }, passAt: { base: null, head: null }, answered: {} };
  for (const { side, passes, all, tested } of sides) {
    shares.means[side] = tested / (difference?.count ?? 1);
    if (pairs[side] instanceof SeedTable) shares.answered[side] = all;
    else shares.passAt[side] = passes.passAt();
  }
  return shares;
}

export function shareSentence(matchup: Matchup, { means }: Shares, difference: ShareDifference): string {
  const { value, low, high, count, p } = difference;
  return (
    `Over ${plural(count, "puzzle")}, ${formatShare(means.head)} of attempts are valid for the ` +
    `${sideName(matchup, "head")}, and ${formatShare(means.base)} for the ${sideName(matchup, "base")}: a difference ` +
    `of ${formatPoints(value)} points (95% interval ${formatPoints(low)} to ${formatPoints(high)}, ${formatP(p)}).`
  );
}

/** The verdict that the shares give alone, if they differ by more than chance. */
export function shareEvidence(matchup: Matchup, shares: Shares): Pick<Comparison, "verdict" | "reasons"> | null {
  const { difference } = shares;
  if (!difference || difference.p >= SIGNIFICANCE) return null;
  return { verdict: difference.value > 0 ? "better" : "worse", reasons: [shareSentence(matchup, shares, difference)] };
}

/** What to say of shares that did not decide. They leave a doubt if they lean one way, or could hide a large change. */
export function sameShares(
  matchup: Matchup,
  shares: Shares,
  difference: ShareDifference,
  changed: number,
): Pick<Comparison, "inconclusive" | "reasons"> {
  const { low, high } = difference;
  const inconclusive = changed > 0 && (low > 0 || high < 0 || Math.max(-low, high) > NOTABLE_DIFFERENCE);
  const conclusion = inconclusive
    ? "The evidence is too thin to tell them apart. More puzzles, or more attempts at each, would settle it."
    : "That is within chance.";
  return { inconclusive, reasons: [shareSentence(matchup, shares, difference), conclusion] };
}
