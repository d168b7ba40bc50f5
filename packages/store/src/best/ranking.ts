// The one ranking of a puzzle's results. Everything that speaks of a best known result takes it from this file.
import type { Measure, Result, Status } from "@solveyard/contracts";
import { measuresOf } from "../result-columns.ts";

/** Names one stored result. */
export interface ResultKey {
  runId: number;
  position: number;
  repeat: number;
}

/** What the ranking needs to know of a result. Rejected answers and invalid puzzles are never candidates. */
export interface Candidate extends ResultKey {
  hash: string;
  status: Status;
  /** For a solution, its lengths in the order of the kind's measures. */
  lengths: readonly number[];
  /** The measure in which its search proved it minimal. */
  optimal: Measure | null;
  cpuUs: number;
  proofChecked: boolean;
  /** It comes from a built-in solver, whose word on `unsolvable` and `optimal` counts. */
  trusted: boolean;
  /** The values of its run's rule options, as one text. */
  rules: string;
}

export interface Best {
  winner: Candidate;
  /** It is a checked solution, or a proof that there is none. */
  proven: boolean;
  /** A result that proves one of the winner's lengths minimal. It may be the winner itself. */
  proof: Candidate | null;
}

type Order = (one: Candidate, other: Candidate) => number;

/** A checked solution beats any claim that there is none, and a claim says more than a search that ended without one. */
const TIERS = { solution: 0, checkedProof: 1, completeSearch: 2, claim: 3, gaveUp: 4, failure: 5 };

type Claim = Pick<Candidate, "status" | "proofChecked" | "trusted">;

function tierOf({ status, proofChecked, trusted }: Claim): number {
  if (status === "solved") return TIERS.solution;
  if (status !== "unsolvable") return status === "gave-up" ? TIERS.gaveUp : TIERS.failure;
  return proofChecked ? TIERS.checkedProof : trusted ? TIERS.completeSearch : TIERS.claim;
}

export function isProven(claim: Claim): boolean {
  return tierOf(claim) < TIERS.claim;
}

/** Compares by the length at `first`, and then by all lengths in their order. */
function compareLengths(one: readonly number[], other: readonly number[], first: number): number {
  return one.reduce((order, length, at) => order || length - other[at], one[first] - other[first] || 0);
}

/** The earliest wins among equals, so that the best changes only when it improves. Of failures, the longest try says most. */
function orderBy(first: number): Order {
  return (one, other) =>
    tierOf(one) - tierOf(other) ||
    compareLengths(one.lengths, other.lengths, first) ||
    (one.status === "gave-up" ? other.cpuUs - one.cpuUs : 0) ||
    one.runId - other.runId ||
    one.position - other.position ||
    one.repeat - other.repeat;
}

function firstOf(candidates: readonly Candidate[], order: Order): Candidate | undefined {
  let first = candidates.at(0);
  for (const candidate of candidates) if (first && order(candidate, first) < 0) first = candidate;
  return first;
}

function proofsOf(candidates: readonly Candidate[], measure: Measure): Candidate[] {
  return candidates.filter(({ optimal, trusted }) => trusted && optimal === measure);
}

/** A proof counts only for the very length that it was made for, and not once a shorter solution has refuted it. */
function proofFor(
  winner: Candidate,
  candidates: readonly Candidate[],
  measure: Measure,
  at: number,
): Candidate | undefined {
  const length = winner.lengths[at];
  if (candidates.some(({ lengths }) => lengths[at] < length)) return undefined;
  const proofs = proofsOf(candidates, measure).filter(({ lengths }) => lengths[at] === length);
  return proofs.includes(winner) ? winner : firstOf(proofs, orderBy(at));
}

/** The best of one puzzle's results under one set of rules. `by` is the measure to minimise first. */
export function bestOf(candidates: readonly Candidate[], measures: readonly Measure[], by?: Measure): Best | null {
  const first = by ? Math.max(0, measures.indexOf(by)) : 0;
  const winner = firstOf(candidates, orderBy(first));
  if (!winner) return null;
  const proofs = measures.map((measure, at) => proofFor(winner, candidates, measure, at));
  return { winner, proven: isProven(winner), proof: proofs[first] ?? proofs.find(Boolean) ?? null };
}

/**
 * The few of one puzzle's results on which `bestOf` depends: under each set of rules, the first by each measure, and the
 * first proof of each measure. Each is the minimum of a total order, so the others can be dropped for good while these stay.
 */
export function shortlistOf(candidates: readonly Candidate[], measures: readonly Measure[]): Candidate[] {
  if (candidates.length < 2) return [...candidates];
  const kept = [...new Set(candidates.map(({ rules }) => rules))].flatMap((rules) => {
    const alike = candidates.filter((candidate) => candidate.rules === rules);
    const firsts = measures.flatMap((measure, at) =>
      [alike, proofsOf(alike, measure)].map((some) => firstOf(some, orderBy(at))),
    );
    return [firstOf(alike, orderBy(0)), ...firsts];
  });
  return [...new Set(kept)].filter((candidate) => candidate !== undefined);
}

function candidateOf(result: Result): Candidate {
  const { position, repeat, status, optimal, proofChecked } = result;
  const lengths = measuresOf(result.kind).flatMap((measure) => result[measure] ?? []);
  const ofOneRun = { runId: 0, hash: "", trusted: false, rules: "" };
  return { ...ofOneRun, position, repeat, status, lengths, optimal, cpuUs: result.cpuMs * 1000, proofChecked };
}

/** The better of two repeats of one puzzle in one run. */
export function betterResult(one: Result, other: Result): Result {
  return orderBy(0)(candidateOf(one), candidateOf(other)) <= 0 ? one : other;
}
