import { type ComparedSide, MEASURES } from "@solveyard/contracts";

/** How one run did on one puzzle: a single result, or several reduced to one. */
export interface Standing extends Omit<ComparedSide, "collectionId" | "position"> {
  /** Some of its results answered and some gave up. */
  wavers: boolean;
  /** At least one result is `solved`, whatever the median is. */
  everSolved: boolean;
  everUnsolvable: boolean;
}

export type Measured = Omit<Standing, "wavers" | "everSolved" | "everUnsolvable">;

export function standingOf(result: Measured): Standing {
  const { status, limit, moves, pushes, steps, optimal, explored, cpuMs } = result;
  const everSolved = status === "solved";
  const everUnsolvable = status === "unsolvable";
  return { status, limit, moves, pushes, steps, optimal, explored, cpuMs, wavers: false, everSolved, everUnsolvable };
}

export function withoutResult(status: "pending" | "cancelled"): Standing {
  const lengths = { moves: null, pushes: null, steps: null };
  return standingOf({ status, limit: null, ...lengths, optimal: null, explored: null, cpuMs: null });
}

export function isAnswered({ status }: Pick<Standing, "status">): boolean {
  return status === "solved" || status === "unsolvable";
}

export function isHole(standing: Standing): boolean {
  return !isAnswered(standing) && standing.status !== "gave-up";
}

/**
 * The median of `values` and of `beyond` more values that are known only to be larger, as the time of a search that
 * gave up is. Where it falls between the two groups, the largest known value stands in.
 */
function median(values: (number | null)[], beyond = 0): number | null {
  const known = values.filter((value) => value !== null).sort((a, b) => a - b);
  if (known.length === 0) return null;
  const middle = (known.length + beyond - 1) / 2;
  const at = (rank: number): number => known[Math.min(rank, known.length - 1)];
  return (at(Math.floor(middle)) + at(Math.ceil(middle))) / 2;
}

/** The results that speak for all: an error if there is one, else the answers unless most gave up. */
function typical(results: Standing[]): Standing[] {
  const having = (status: Standing["status"]): Standing[] => results.filter((result) => result.status === status);
  const [errors, solved, unsolvable, gaveUp] = (["error", "solved", "unsolvable", "gave-up"] as const).map(having);
  if (errors.length > 0) return errors;
  if (gaveUp.length > solved.length + unsolvable.length) return gaveUp;
  return [solved, unsolvable].find((group) => group.length > 0) ?? results;
}

/** Reduces a puzzle's repeats, or its duplicates, by their median. */
export function reduceStandings(results: Standing[]): Standing {
  if (results.length === 1) return results[0];
  const chosen = typical(results);
  const gaveUp = results.filter((result) => result.status === "gave-up").length;
  const middle = (field: "cpuMs" | "explored" | "moves" | "pushes" | "steps", beyond = 0): number | null =>
    median(
      chosen.map((result) => result[field]),
      beyond,
    );
  const reduced: Standing = {
    ...chosen[0],
    cpuMs: middle("cpuMs", isAnswered(chosen[0]) ? gaveUp : 0),
    explored: middle("explored"),
    wavers: results.some((result) => result.wavers) || (gaveUp > 0 && results.some(isAnswered)),
    everSolved: results.some((result) => result.everSolved),
    everUnsolvable: results.some((result) => result.everUnsolvable),
  };
  for (const measure of MEASURES) reduced[measure] = middle(measure);
  // A claim is about one length, and holds for the median only if that is the same.
  reduced.optimal =
    chosen.find((result) => result.optimal && result[result.optimal] === reduced[result.optimal])?.optimal ?? null;
  return reduced;
}
