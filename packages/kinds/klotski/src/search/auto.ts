// The solver `auto` on a board of any shape: it finds some solution, and then shortens it for a bounded effort.
import type { SearchContext } from "@solveyard/solver";
import type { Board } from "../board.ts";
import { findPath } from "./best-first.ts";
import { LayoutGraph } from "./layout-graph.ts";
import { printSlides } from "./moves.ts";
import { findPlaces, NOWHERE, TARGET } from "./places.ts";
import { shorterPaths } from "./shorten.ts";

/** Shortening may expand this many layouts, and as many more as finding the solution did. */
const LEAST_SHORTENING = 1_000_000;

/** Null if the board has no solution. */
export function searchAny(board: Board, { budget, stats, keep }: SearchContext): string | null {
  const places = findPlaces(board, budget);
  // What the target cannot reach on the empty board, it cannot reach among other pieces.
  const distance = places.distances[places.groups[TARGET].starts[0]];
  if (distance === NOWHERE) return null;
  if (distance === 0) return "";
  const printer = new LayoutGraph(places, budget);
  const held = budget.heldBytes;
  const found = findPath(new LayoutGraph(places, budget), budget);
  if (found === null) return null;
  budget.release(budget.heldBytes - held);
  stats.movesFound = found.length - 1;
  let solution = printSlides(printer.slidesOf(found), board.width);
  keep?.(solution);
  for (const path of shorterPaths(places, found, LEAST_SHORTENING + budget.explored, budget)) {
    solution = printSlides(printer.slidesOf(path), board.width);
    keep?.(solution);
  }
  return solution;
}
