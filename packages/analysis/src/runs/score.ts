// A score is what analysis keeps of one run's work on one puzzle: a single result, or several reduced to one.
import type { ComparedSide } from "@solveyard/contracts";
import { hasSolution, isProven } from "@solveyard/solver";

/** What a score is made from. Lengths are in the order of the kind's measures. */
export interface Measurement extends Pick<ComparedSide, "limit" | "evidence" | "explored" | "cpuMs"> {
  /**
   * `unmeasured` is a search that the wall-clock backstop ended before it had used its CPU time. `refuted` is a claim that
   * there is no solution, to which the checker found one. `failed` is any other wrong answer, or a crash. That leaves
   * `error` for a solver that could not be run.
   */
  status: ComparedSide["status"] | "unmeasured" | "refuted" | "failed";
  lengths: (number | null)[];
  /** The index of the length that the solver claims to be minimal. */
  optimal: number | null;
}

/** How many attempts were made at a puzzle, and how many of them gave its answer. */
export interface Tally {
  attempts: number;
  valid: number;
}

export interface PuzzleScore extends Measurement {
  /** Only a table of samples gives it. */
  tally?: Tally;
  /** Some of its results answered and some gave up. */
  repeatsDisagree: boolean;
  /** At least one result has a checked solution, whatever the median is. */
  everSolved: boolean;
  everUnsolvable: boolean;
}

/** A result as the store or a file has it. */
export interface RawResult extends Omit<Measurement, "optimal"> {
  /** The name of a measure. */
  optimal: string | null;
  backstop: boolean;
}

function statusOf(result: RawResult): PuzzleScore["status"] {
  if (result.status === "error" && hasSolution(result)) return "refuted";
  // An error is the solver's own if the solver ran, and then it has a time.
  if (result.status === "error" && result.cpuMs !== 0) return "failed";
  return result.backstop && result.status === "gave-up" ? "unmeasured" : result.status;
}

export function scoreOf(result: RawResult, measures: readonly string[]): PuzzleScore {
  const { limit, evidence, lengths, explored, cpuMs } = result;
  const status = statusOf(result);
  const claimed = result.optimal === null ? -1 : measures.indexOf(result.optimal);
  return {
    status,
    limit,
    evidence,
    lengths,
    optimal: claimed < 0 ? null : claimed,
    explored,
    cpuMs,
    repeatsDisagree: false,
    everSolved: status === "solved" || hasSolution(result),
    everUnsolvable: status === "unsolvable" || status === "refuted",
  };
}

export function withoutResult(status: "pending" | "cancelled"): PuzzleScore {
  const nothing = { limit: null, evidence: null, optimal: null, explored: null, cpuMs: null };
  return scoreOf({ status, ...nothing, lengths: [], backstop: false }, []);
}

export function isAnswered({ status }: Pick<PuzzleScore, "status">): boolean {
  return status === "solved" || status === "unsolvable";
}

/** An `unsolvable` on another program's word, or from a file that does not say what it rests on. */
export function isBareClaim(score: PuzzleScore): boolean {
  return score.status === "unsolvable" && !isProven(score);
}

/** A hole says nothing of the solver: it neither answered nor had a fair try and failed. */
export function isHole(score: PuzzleScore): boolean {
  return !isAnswered(score) && !["gave-up", "rejected", "refuted", "failed"].includes(score.status);
}

/** Only then do two scores' lengths, states and times measure the same task. */
export function bothAnswered(base: PuzzleScore, head: PuzzleScore): boolean {
  return isAnswered(base) && base.status === head.status;
}

/**
 * The median of `values` and of `beyond` more values that are known only to be larger, as the time of a search that
 * gave up is. Where it falls between the two groups, the largest known value stands in.
 */
function median(values: (number | null | undefined)[], beyond = 0): number | null {
  const known = values.filter((value) => typeof value === "number").sort((a, b) => a - b);
  if (known.length === 0) return null;
  const middle = (known.length + beyond - 1) / 2;
  const at = (rank: number): number => known[Math.min(rank, known.length - 1)];
  return (at(Math.floor(middle)) + at(Math.ceil(middle))) / 2;
}

/**
 * The results that speak for all: an error, a refuted claim or a failure if there is one, else the answers unless most gave up.
 * Rejected answers and results that were not measured speak only where there is nothing else.
 */
function typical(results: PuzzleScore[]): PuzzleScore[] {
  const having = (status: PuzzleScore["status"]): PuzzleScore[] => results.filter((one) => one.status === status);
  const [errors, solved, unsolvable, gaveUp] = (["error", "solved", "unsolvable", "gave-up"] as const).map(having);
  const faults = [errors, having("refuted"), having("failed")].find((group) => group.length > 0);
  if (faults) return faults;
  if (gaveUp.length > solved.length + unsolvable.length) return gaveUp;
  return [solved, unsolvable, having("rejected"), having("unmeasured")].find((group) => group.length > 0) ?? results;
}

/** Reduces a puzzle's repeats, its duplicates or its imported answers by their median. */
export function reduceScores(results: PuzzleScore[]): PuzzleScore {
  if (results.length === 1) return results[0];
  const chosen = typical(results);
  const [first] = chosen;
  const gaveUp = results.filter((one) => one.status === "gave-up").length;
  const lengths = first.lengths.map((_, measure) => median(chosen.map((one) => one.lengths[measure])));
  const times = chosen.map((one) => one.cpuMs);
  // A claim is about one length, and holds for the median only if that is the same.
  const claimant = chosen.find(({ optimal, lengths: own }) => optimal !== null && own[optimal] === lengths[optimal]);
  return {
    ...first,
    evidence: (chosen.find(isProven) ?? first).evidence,
    lengths,
    optimal: claimant?.optimal ?? null,
    cpuMs: median(times, isAnswered(first) ? gaveUp : 0),
    explored: median(chosen.map((one) => one.explored)),
    repeatsDisagree: results.some((one) => one.repeatsDisagree) || (gaveUp > 0 && results.some(isAnswered)),
    everSolved: results.some((one) => one.everSolved),
    everUnsolvable: results.some((one) => one.everUnsolvable),
  };
}
