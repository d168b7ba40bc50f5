// The fast path of `optimal-moves` for small levels, such as those of Boxoban.
import type { SearchContext, SolverClaim } from "@solveyard/solver";
import type { Level } from "../../level.ts";
import { BitboardSearch, TOO_LARGE } from "./bitboard-search.ts";
import { fitsGrid, Grid } from "./grid.ts";

/** With more boxes, the bounds and deadlock tests of A* save more than they cost. */
const MAX_BOXES = 5;

/** The answer for a small level that does not start solved, or null if the level is not one for this search. */
export function solveSmall(level: Level, { budget, stats }: SearchContext): SolverClaim | null {
  if (!fitsGrid(level)) return null;
  const grid = new Grid(level);
  if (grid.boxes.length > MAX_BOXES || grid.goals.length > grid.boxes.length) return null;
  const search = new BitboardSearch(grid, budget);
  stats.strategy = "bitboards";
  try {
    const solution = search.run();
    if (solution === TOO_LARGE) return null;
    return solution === null ? { status: "unsolvable" } : { status: "solved", solution, optimal: "moves" };
  } finally {
    stats.lowerBound = search.lowerBound;
  }
}
