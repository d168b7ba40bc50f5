// The first pass of a comparison. It measures the puzzles that both runs answered, collects those that only one
// answered, and tests the claim that both made the same search. No puzzle can be judged before this is known.
import {
  eitherRanToItsLimit,
  isFlip,
  isIncomparable,
  isUnconfirmed,
  provesDifferentSearches,
  refutedClaim,
  stands,
} from "../runs/claims.ts";
import { bothAnswered, isAnswered, isBareClaim, isHole, type PuzzleScore, withoutResult } from "../runs/score.ts";
import { RatioMeter } from "../statistics/ratio.ts";
import { isLopsided } from "../statistics/sign-test.ts";
import type { Matchup, Side } from "./matchup.ts";
import { LEAST, ONE_PUZZLE, THRESHOLDS, UNLIKE_MACHINES_FACTOR, VERSION_TIME_FACTOR } from "./thresholds.ts";

/** The groups of puzzles whose effort is judged, each with the noun for one of them. */
export const EFFORT_GROUPS = {
  solved: "solved puzzle",
  unsolvable: "unsolvable puzzle",
  hard: "hard puzzle",
  answered: "answered puzzle",
} as const;
export type EffortGroup = keyof typeof EFFORT_GROUPS;

const NO_WORD = withoutResult("pending");

class EffortMeter {
  readonly time = new RatioMeter(LEAST.cpuMs);
  readonly explored = new RatioMeter(LEAST.count);

  add(base: PuzzleScore, head: PuzzleScore): void {
    this.time.add(base.cpuMs, head.cpuMs);
    this.explored.add(base.explored, head.explored);
  }
}

export class Survey {
  readonly effort: Record<EffortGroup, EffortMeter> = {
    solved: new EffortMeter(),
    unsolvable: new EffortMeter(),
    hard: new EffortMeter(),
    answered: new EffortMeter(),
  };
  /** In the order of the kind's measures. */
  readonly lengths: { shorter: number; longer: number; meter: RatioMeter }[];
  /** The pairs that only one run answered, while the other had a fair try. */
  readonly flips: number[] = [];
  bothAnswered = 0;
  /** Puzzles with an answer that stands, by run. */
  readonly answered = { base: 0, head: 0 };
  /** Contradictions, by the run that is wrong. */
  readonly refuted = { base: 0, head: 0 };
  /** Puzzles that the wall-clock backstop kept from being measured. */
  readonly unmeasured = { base: 0, head: 0 };
  /** Claims that nothing confirms, by the run that made them. */
  readonly unconfirmed = { base: 0, head: 0 };
  /** Flips whose one answer is a bare claim that was taken on trust, by the run that made it. */
  readonly trusted = { base: 0, head: 0 };
  /** Puzzles that one search cannot have given both results for. They are counted only where one search is claimed. */
  private differentSearches = 0;
  /** Puzzles that cost one run far more than any machine explains, by that run. */
  private readonly farCostlier = { base: 0, head: 0 };

  constructor(private readonly claimed: Matchup) {
    this.lengths = claimed.measures.map(() => ({ shorter: 0, longer: 0, meter: new RatioMeter(LEAST.count) }));
  }

  add(base: PuzzleScore, head: PuzzleScore, pair: number): void {
    if (isIncomparable(this.claimed, base, head)) {
      this.addAlone("base", base);
      this.addAlone("head", head);
      return;
    }
    if (stands(this.claimed, base, head)) this.answered.base++;
    if (stands(this.claimed, head, base)) this.answered.head++;
    if (refutedClaim(base, head) !== null) this.refuted.base++;
    if (refutedClaim(head, base) !== null) this.refuted.head++;
    if (base.status === "unmeasured") this.unmeasured.base++;
    if (head.status === "unmeasured") this.unmeasured.head++;
    if (isHole(base) || isHole(head)) return;
    if (this.claimed.sameSearch) this.testVersion(base, head);
    if (bothAnswered(base, head)) this.measure(base, head);
    if (isUnconfirmed(this.claimed, base, head)) this.unconfirmed.base++;
    if (isUnconfirmed(this.claimed, head, base)) this.unconfirmed.head++;
    if (!isFlip(this.claimed, base, head)) return;
    this.flips.push(pair);
    if (isBareClaim(base)) this.trusted.base++;
    if (isBareClaim(head)) this.trusted.head++;
  }

  /** Counts a puzzle on which the other run has nothing to say. */
  addAlone(side: Side, score: PuzzleScore): void {
    if (stands(this.claimed, score, NO_WORD)) this.answered[side]++;
  }

  /** How many puzzles refute the claim that both runs made the same search. */
  againstVersion(): number {
    const { base, head } = this.farCostlier;
    return this.differentSearches || (isLopsided(base, head) ? Math.max(base, head) : 0);
  }

  private testVersion(base: PuzzleScore, head: PuzzleScore): void {
    if (provesDifferentSearches(this.claimed, base, head)) this.differentSearches++;
    this.countFarCostlier("head", head, base);
    this.countFarCostlier("base", base, head);
  }

  /** A program that counts no states can change without a trace but in its costs. */
  private countFarCostlier(side: Side, own: PuzzleScore, other: PuzzleScore): void {
    if (!isAnswered(other) || other.cpuMs === null || own.cpuMs === null) return;
    const factor = VERSION_TIME_FACTOR * (this.claimed.likeMachines ? 1 : UNLIKE_MACHINES_FACTOR);
    if (own.limit === "memory" || own.cpuMs > other.cpuMs * factor + ONE_PUZZLE.pauseMs) this.farCostlier[side]++;
  }

  private measure(base: PuzzleScore, head: PuzzleScore): void {
    this.bothAnswered++;
    for (const [measure, length] of this.lengths.entries()) {
      const before = base.lengths[measure];
      const after = head.lengths[measure];
      if (before === null || after === null) continue;
      length.meter.add(before, after);
      if (after > before) length.longer++;
      if (after < before) length.shorter++;
    }
    if (eitherRanToItsLimit(this.claimed, base, head)) return;
    this.effort.answered.add(base, head);
    this.effort[base.status === "solved" ? "solved" : "unsolvable"].add(base, head);
    // Choosing by the slower side treats both alike. Choosing by the base would pick its unlucky puzzles.
    if (Math.max(base.cpuMs ?? 0, head.cpuMs ?? 0) >= THRESHOLDS.hardMs) this.effort.hard.add(base, head);
  }
}
