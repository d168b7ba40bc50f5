// What an author must act on when `improve` has ended.
import type { Measure } from "@solveyard/contracts";
import { hasSolution, isProven, lengthIn } from "@solveyard/solver";
import type { Failure } from "./known.ts";
import type { Best, Goal } from "./passes.ts";

export interface Summary {
  total: number;
  solved: number;
  /** Of the solved puzzles, those that had no solution before. */
  newlySolved: number;
  unsolvable: Best[];
  invalid: Best[];
  failures: Failure[];
  unsolved: Best[];
  /** The puzzles whose best solution is shorter than it was. */
  shortened: { before: Best; after: Best }[];
  /** The sums of the lengths, over the puzzles that had a solution before. */
  lengths: { measure: Measure; before: number; after: number }[];
}

/** `earlier` and `later` list the same entries. */
export function summaryOf({ kind }: Goal, earlier: Best[], later: Best[], failures: Failure[]): Summary {
  const measures = kind.measures ?? [];
  const pairs = later
    .map((after, at) => ({ before: earlier[at], after }))
    .filter(({ before, after }) => hasSolution(before) && hasSolution(after));
  const sum = (side: "before" | "after", measure: Measure): number =>
    pairs.reduce((total, pair) => total + (lengthIn(pair[side], measure) ?? 0), 0);
  const solved = later.filter(hasSolution).length;
  return {
    total: later.length,
    solved,
    newlySolved: solved - pairs.length,
    unsolvable: later.filter((best) => isProven(best) && !hasSolution(best)),
    invalid: later.filter(({ hash }) => hash === null),
    failures,
    unsolved: later.filter((best) => best.hash !== null && !isProven(best)),
    shortened: pairs.filter(({ before, after }) =>
      measures.some((measure) => lengthIn(before, measure) !== lengthIn(after, measure)),
    ),
    lengths: (pairs.length > 0 ? measures : []).map((measure) => ({
      measure,
      before: sum("before", measure),
      after: sum("after", measure),
    })),
  };
}
