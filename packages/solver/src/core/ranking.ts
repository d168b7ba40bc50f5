// The one ranking of a puzzle's results: by evidence, and then by length. Whatever chooses among results, or speaks of
// a best one, takes it from this file.
import type { Evidence } from "./evidence.ts";
import { lengthIn, type Measure } from "./values.ts";

/** What a result says, and what that rests on. */
export interface Finding {
  status: string;
  evidence: Evidence | null;
}

/** What the ranking needs to know of a result. */
export interface Rankable extends Finding {
  /** For a solution, its lengths in the order of the kind's measures. */
  lengths: readonly number[];
  /** The measure in which its search proved it minimal. */
  optimal: Measure | null;
  cpuUs: number;
  /** Among equals the earliest wins, so that the best changes only when it improves. Without these, the first listed does. */
  runId?: number;
  position?: number;
  repeat?: number;
}

export interface Best<Item extends Rankable> {
  winner: Item;
  proven: boolean;
  /** A result that proves one of the winner's lengths minimal. It may be the winner itself. */
  proof: Item | null;
}

/** The lengths of a result, or of a solution that the checker has replayed. */

type Order = (one: Rankable, other: Rankable) => number;

/** From the best down. A solution beats any word that there is none, which says more than a search with no outcome. */
const TIERS = ["solution", "checked", "searched", "claimed", "gave-up", "error", "rejected", "invalid", "cancelled"];

/** An optimal solver that gave up may have a checked solution too, and so has a claim that the checker refuted. */
export function hasSolution({ status, evidence }: Finding): boolean {
  return evidence === "checked" && status !== "unsolvable";
}

/** Whether it is a checked solution, or more than another program's word that there is none. */
export function isProven({ evidence }: Pick<Finding, "evidence">): boolean {
  return evidence === "checked" || evidence === "searched";
}

function tierOf(finding: Finding): number {
  if (hasSolution(finding)) return 0;
  const tier = TIERS.indexOf(finding.status === "unsolvable" ? (finding.evidence ?? "claimed") : finding.status);
  return tier < 0 ? TIERS.length : tier;
}

/** Compares by the length at `first`, and then by all lengths in their order. */
function compareLengths(one: readonly number[], other: readonly number[], first: number): number {
  // A solution that was stored before its kind had a measure counts as the longest in it.
  const gap = (at: number): number => (one[at] ?? Infinity) - (other[at] ?? Infinity) || 0;
  return one.reduce((order, _, at) => order || gap(at), gap(first));
}

/** Of equally short solutions, one from a search that ended well comes first. Of failures, the longest try says most. */
function compareInTier(one: Rankable, other: Rankable, first: number): number {
  if (!hasSolution(one)) return one.status === "gave-up" ? other.cpuUs - one.cpuUs : 0;
  return (
    compareLengths(one.lengths, other.lengths, first) ||
    Number(other.status === "solved") - Number(one.status === "solved")
  );
}

function orderBy(first: number): Order {
  return (one, other) =>
    tierOf(one) - tierOf(other) ||
    compareInTier(one, other, first) ||
    (one.runId ?? 0) - (other.runId ?? 0) ||
    (one.position ?? 0) - (other.position ?? 0) ||
    (one.repeat ?? 0) - (other.repeat ?? 0);
}

function firstOf<Item extends Rankable>(items: readonly Item[], order: Order): Item | undefined {
  let first = items.at(0);
  for (const item of items) if (first && order(item, first) < 0) first = item;
  return first;
}

function indexOf(measures: readonly Measure[], by: Measure | undefined): number {
  return by ? Math.max(0, measures.indexOf(by)) : 0;
}

function proofsOf<Item extends Rankable>(items: readonly Item[], measure: Measure): Item[] {
  return items.filter(({ optimal }) => optimal === measure);
}

/** A proof counts only for the very length that it was made for, and not once a shorter solution has refuted it. */
function proofFor<Item extends Rankable>(
  winner: Item,
  items: readonly Item[],
  measure: Measure,
  at: number,
): Item | undefined {
  const length = winner.lengths[at];
  if (items.some((item) => hasSolution(item) && item.lengths[at] < length)) return undefined;
  const proofs = proofsOf(items, measure).filter(({ lengths }) => lengths[at] === length);
  return proofs.includes(winner) ? winner : firstOf(proofs, orderBy(at));
}

/** The best of one puzzle's results under one set of rules. `by` is the measure to minimise first. */
export function bestOf<Item extends Rankable>(
  items: readonly Item[],
  measures: readonly Measure[],
  by?: Measure,
): Best<Item> | null {
  const first = indexOf(measures, by);
  const winner = firstOf(items, orderBy(first));
  if (!winner) return null;
  const proofs = measures.map((measure, at) => proofFor(winner, items, measure, at));
  return { winner, proven: isProven(winner), proof: proofs[first] ?? proofs.find(Boolean) ?? null };
}

/**
 * The few of one puzzle's results on which `bestOf` depends: the first by each measure, and the first proof of each
 * measure. Each is the minimum of a total order, so the others can be dropped for good while these stay.
 */
export function shortlistOf<Item extends Rankable>(items: readonly Item[], measures: readonly Measure[]): Item[] {
  if (items.length < 2) return [...items];
  const firsts = measures.flatMap((measure, at) =>
    [items, proofsOf(items, measure)].map((some) => firstOf(some, orderBy(at))),
  );
  return [...new Set([firstOf(items, orderBy(0)), ...firsts])].filter((item) => item !== undefined);
}

/** A result as users see it, with a field for each measure. */
type ShownResult = Finding & { optimal?: Measure | null; cpuMs?: number };

/** The best of results as users see them. Among equals, the first listed wins. */
export function bestResult<Result extends ShownResult>(
  results: readonly Result[],
  measures: readonly Measure[],
  by?: Measure,
): Result | undefined {
  const items = results.map((result) => {
    const { status, evidence, optimal = null, cpuMs = 0 } = result;
    const lengths = measures.map((measure) => lengthIn(result, measure) ?? Infinity);
    return { status, evidence, optimal, lengths, cpuUs: cpuMs * 1000, result };
  });
  return firstOf(items, orderBy(indexOf(measures, by)))?.result;
}

/** The best of solutions that the checker has replayed, or undefined if none is valid. */
export function bestSolution<Check extends { valid: boolean }>(
  checks: readonly Check[],
  measures: readonly Measure[],
  by?: Measure,
): Check | undefined {
  const good = checks.filter(({ valid }) => valid);
  if (good.length < 2) return good[0];
  const solved = { status: "solved", evidence: "checked" } as const;
  const results = good.map((check) => ({ ...check, ...solved, check }));
  return bestResult(results, measures, by)?.check;
}
