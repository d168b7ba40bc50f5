// A flip is a puzzle that only one of two runs answered. Where no clock was involved, it is a fact. At a time limit it
// may be chance, so such flips are also judged together: chance has no favourite side, and a sign test shows one.
import type { Comparison } from "@solveyard/contracts";
import { isAnswered, type PuzzleScore } from "../runs/score.ts";
import { signTest } from "../statistics/sign-test.ts";
import { PUZZLES_PER_STEP, type Steps } from "../steps.ts";
import { machineDrift, onePuzzleFactor, slowSpellFactor } from "./clock.ts";
import { type Matchup, otherSide, type Side } from "./matchup.ts";
import { type Pairs, scoresAt } from "./pairs.ts";
import type { Survey } from "./survey.ts";
import { CLEAR_FLIP_FACTOR, ONE_PUZZLE, SIGNIFICANCE } from "./thresholds.ts";

interface Flip {
  /** The side that answered. */
  winner: Side;
  answered: PuzzleScore;
  stopped: PuzzleScore;
}

function flipOf(base: PuzzleScore, head: PuzzleScore): Flip {
  return isAnswered(head)
    ? { winner: "head", answered: head, stopped: base }
    : { winner: "base", answered: base, stopped: head };
}

export class FlipJudge {
  /**
   * The flips of each sign test, by the side that answered. Chance flips crowd just below the limit and would drown a few
   * real losses, so the second test leaves those out.
   */
  private readonly tests = [1, CLEAR_FLIP_FACTOR].map((margin) => ({ margin, base: 0, head: 0 }));
  private readonly drift: number;
  private readonly slowSpell: number;
  private readonly chanceFactor: number;
  /** The side that the sign test favours, if any. */
  private favoured: Side | null = null;

  private constructor(
    private readonly matchup: Matchup,
    survey: Survey,
  ) {
    this.drift = machineDrift(matchup, survey);
    this.slowSpell = slowSpellFactor(survey);
    this.chanceFactor = onePuzzleFactor(matchup, survey);
  }

  static *of(matchup: Matchup, survey: Survey, pairs: Pairs): Steps<FlipJudge> {
    const judge = new FlipJudge(matchup, survey);
    for (const [done, pair] of survey.flips.entries()) {
      const [base, head] = scoresAt(pairs, pair);
      if (base && head) judge.vote(flipOf(base, head));
      if ((done + 1) % PUZZLES_PER_STEP === 0) yield;
    }
    const { gained, lost, p } = judge.signTest;
    if (p < SIGNIFICANCE) judge.favoured = lost > gained ? "base" : "head";
    return judge;
  }

  /** The more telling of the two tests. */
  get signTest(): Comparison["signTest"] {
    const [all, clear] = this.tests.map(({ base, head }) => ({ gained: head, lost: base, p: signTest(base, head) }));
    return clear.p < all.p ? clear : all;
  }

  /** Whether chance explains a flip, which is then neither gained nor lost. */
  isNoise(base: PuzzleScore, head: PuzzleScore): boolean {
    const flip = flipOf(base, head);
    if (!this.isByTheClock(flip)) return false;
    return flip.winner !== this.favoured && !this.isPlainAlone(flip);
  }

  /** Less time than the other run had was somebody's choice, and what it costs is a finding. */
  private isByTheClock({ winner, stopped }: Flip): boolean {
    const loser = this.matchup[otherSide(winner)];
    return stopped.limit === "time" && (loser.timeLimitMs ?? Infinity) >= (this.matchup[winner].timeLimitMs ?? 0);
  }

  private timeGiven({ winner, stopped }: Flip): number {
    return this.matchup[otherSide(winner)].timeLimitMs ?? stopped.cpuMs ?? 0;
  }

  /** Whether the answer came so long before the other run's limit that this one puzzle is evidence enough. */
  private isPlainAlone(flip: Flip): boolean {
    if (flip.answered.repeatsDisagree || flip.stopped.repeatsDisagree) return false;
    return (flip.answered.cpuMs ?? 0) * this.chanceFactor + ONE_PUZZLE.pauseMs < this.timeGiven(flip);
  }

  /** A slower machine flips the puzzles just below the limit, all one way. Those that it explains get no vote. */
  private vote(flip: Flip): void {
    if (!this.isByTheClock(flip)) return;
    const slowdown = this.slowSpell * Math.max(1, flip.winner === "base" ? this.drift : 1 / this.drift);
    const neededMs = (flip.answered.cpuMs ?? 0) * slowdown;
    for (const test of this.tests) {
      if (slowdown * test.margin === 1 || neededMs * test.margin <= this.timeGiven(flip)) test[flip.winner]++;
    }
  }
}
