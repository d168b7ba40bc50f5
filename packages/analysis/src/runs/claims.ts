// Claims that results can refute: that a puzzle is unsolvable, and that a solution is optimal.
import type { Trust } from "@solveyard/contracts";
import type { Matchup, RunFacts } from "../compare/matchup.ts";
import { isAnswered, isBareClaim, type PuzzleScore } from "./score.ts";

/**
 * Which claim of one run a solution disproves: `unsolvable`, or the optimum in the measure of this index.
 * Solutions are checked, so it is always the claim that is wrong, whichever run came later.
 */
export function refutedClaim(claimant: PuzzleScore, witness: PuzzleScore): "unsolvable" | number | null {
  if (claimant.everUnsolvable && (witness.everSolved || claimant.everSolved)) return "unsolvable";
  const measure = claimant.optimal;
  if (measure === null) return null;
  return (witness.lengths[measure] ?? Infinity) < (claimant.lengths[measure] ?? 0) ? measure : null;
}

/** A bare claim that the other run neither shares, confirms nor refutes. */
export function isUnconfirmed({ trustClaims }: Trust, own: PuzzleScore, other: PuzzleScore): boolean {
  return !trustClaims && isBareClaim(own) && other.status !== "unsolvable" && refutedClaim(own, other) === null;
}

/** Whether a score counts as an answer beside the other run's. */
export function stands(trust: Trust, own: PuzzleScore, other: PuzzleScore): boolean {
  if (own.status !== "unsolvable") return own.status === "solved";
  return refutedClaim(own, other) === null && !isUnconfirmed(trust, own, other);
}

/** Whether one run has an answer that stands, and the other none. Against a false claim, that is a contradiction instead. */
export function isFlip(trust: Trust, base: PuzzleScore, head: PuzzleScore): boolean {
  const beats = (one: PuzzleScore, other: PuzzleScore): boolean =>
    stands(trust, one, other) && !isAnswered(other) && other.status !== "refuted";
  return beats(base, head) || beats(head, base);
}

export function contradict(base: PuzzleScore, head: PuzzleScore): boolean {
  return refutedClaim(base, head) !== null || refutedClaim(head, base) !== null;
}

function needsNoMove(score: PuzzleScore): boolean {
  return score.status === "solved" && score.lengths.length > 0 && score.lengths.every((length) => length === 0);
}

/** Under different rules, a solution of one run may be none for the other, as the empty solution often is. */
export function isIncomparable(matchup: Matchup, base: PuzzleScore, head: PuzzleScore): boolean {
  return !matchup.sameRules && (needsNoMove(base) || needsNoMove(head) || contradict(base, head));
}

/**
 * A solver that improves its answer until a limit stops it has an answer and an effort that depend on that limit. Under
 * a time limit they depend on the clock as well, whereas an equal state limit stops both searches at the same point.
 */
export function eitherRanToItsLimit(matchup: Matchup, base: PuzzleScore, head: PuzzleScore): boolean {
  const stateLimitsDiffer = matchup.base.stateLimit !== matchup.head.stateLimit;
  const ranToLimit = ({ cpuMs, explored }: PuzzleScore, { timeLimitMs, stateLimit }: RunFacts): boolean =>
    (cpuMs ?? 0) >= (timeLimitMs ?? Infinity) || (stateLimitsDiffer && (explored ?? 0) >= (stateLimit ?? Infinity));
  return ranToLimit(base, matchup.base) || ranToLimit(head, matchup.head);
}
