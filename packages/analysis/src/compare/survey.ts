// The first pass of a comparison. It measures the puzzles that both runs answered, and collects those that only one
// answered. No puzzle can be judged before this is known.
import { eitherRanToItsLimit, isFlip, isIncomparable, isUnconfirmed, refutedClaim, stands } from "../runs/claims.ts";
import { bothAnswered, isBareClaim, isHole, type PuzzleScore, withoutResult } from "../runs/score.ts";
import { RatioMeter } from "../statistics/ratio.ts";
import type { Matchup, Side } from "./matchup.ts";
import { LEAST, THRESHOLDS } from "./thresholds.ts";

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
  /** Contradictions in which only one run is wrong, by that run. */
  readonly refuted = { base: 0, head: 0 };
  /** Contradictions in which both runs are wrong. */
  bothWrong = 0;
  /** Puzzles on which the solver crashed, or gave an answer that the checker rejected. */
  readonly failed = { base: 0, head: 0 };
  /** Puzzles with an error that kept the solver from running. */
  readonly errors = { base: 0, head: 0 };
  /** Puzzles that the wall-clock backstop kept from being measured. */
  readonly unmeasured = { base: 0, head: 0 };
  /** Claims that nothing confirms, by the run that made them. */
  readonly unconfirmed = { base: 0, head: 0 };
  /** Flips whose one answer is a bare claim that was taken on trust, by the run that made it. */
  readonly trusted = { base: 0, head: 0 };

  constructor(private readonly matchup: Matchup) {
    this.lengths = matchup.measures.map(() => ({ shorter: 0, longer: 0, meter: new RatioMeter(LEAST.count) }));
  }

  add(base: PuzzleScore, head: PuzzleScore, pair: number): void {
    if (isIncomparable(this.matchup, base, head)) {
      this.addAlone("base", base);
      this.addAlone("head", head);
      // The checker refuted these claims under their own runs' rules.
      this.countWrong(base.status === "refuted", head.status === "refuted");
      return;
    }
    if (stands(this.matchup, base, head)) this.answered.base++;
    if (stands(this.matchup, head, base)) this.answered.head++;
    this.countWrong(refutedClaim(base, head) !== null, refutedClaim(head, base) !== null);
    this.countFault("base", base);
    this.countFault("head", head);
    if (isHole(base) || isHole(head)) return;
    if (bothAnswered(base, head)) this.measure(base, head);
    if (isUnconfirmed(this.matchup, base, head)) this.unconfirmed.base++;
    if (isUnconfirmed(this.matchup, head, base)) this.unconfirmed.head++;
    if (!isFlip(this.matchup, base, head)) return;
    this.flips.push(pair);
    if (isBareClaim(base)) this.trusted.base++;
    if (isBareClaim(head)) this.trusted.head++;
  }

  /** Counts a puzzle on which the other run has nothing to say. */
  addAlone(side: Side, score: PuzzleScore): void {
    if (stands(this.matchup, score, NO_WORD)) this.answered[side]++;
    if (score.status === "error") this.errors[side]++;
  }

  private countWrong(base: boolean, head: boolean): void {
    if (base && head) this.bothWrong++;
    else if (base || head) this.refuted[base ? "base" : "head"]++;
  }

  private countFault(side: Side, { status }: PuzzleScore): void {
    if (status === "unmeasured") this.unmeasured[side]++;
    if (status === "failed") this.failed[side]++;
    if (status === "error") this.errors[side]++;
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
    if (eitherRanToItsLimit(this.matchup, base, head)) return;
    this.effort.answered.add(base, head);
    this.effort[base.status === "solved" ? "solved" : "unsolvable"].add(base, head);
    // Choosing by the slower side treats both alike. Choosing by the base would pick its unlucky puzzles.
    if (Math.max(base.cpuMs ?? 0, head.cpuMs ?? 0) >= THRESHOLDS.hardMs) this.effort.hard.add(base, head);
  }
}
