// The brief shortening that `auto` gives each solution.
import { BudgetSpent } from "../../core/budget.ts";
import { BoxWalk } from "../search/box-walk.ts";
import type { Distances } from "../search/distances.ts";
import { EFFORT_PER_MS, type Effort } from "../search/effort.ts";
import { Layout } from "../search/layout.ts";
import { Position } from "../search/position.ts";
import { Rerouter } from "./reroute.ts";
import { Vicinity } from "./vicinity.ts";

/** A solution of fewer pushes has little to lose, and tidying it would cost as much as finding it did. */
const FEWEST_PUSHES = 32;
const MOST_REROUTING = 30 * EFFORT_PER_MS;
const MOST_EXPLORING = 15 * EFFORT_PER_MS;
/** The exploring is split, so that each part starts from the last one's gains. */
const EXPLORING_PARTS = [0.25, 0.25, 0.5];

/** A solution with no more pushes than the given one, for a bounded effort. */
export function shorten(solution: number[], distances: Distances, effort: Effort): number[] {
  if (solution.length < FEWEST_PUSHES) return solution;
  const { board } = distances;
  const position = new Position(board);
  let best = solution;
  try {
    const rerouted = new Rerouter(position, new BoxWalk(new Layout(board)), effort).improve(
      best,
      effort.spent + MOST_REROUTING,
    );
    // A circular solution must keep a push.
    if (rerouted.length > 0) best = rerouted;
    const allowance = Math.min(best.length ** 3, MOST_EXPLORING);
    // Exploring starts with every push from every position of the solution, which a big level cannot afford.
    if (best.length * position.count * board.size > 4 * MOST_EXPLORING) return best;
    const vicinity = new Vicinity(distances, position, effort);
    for (const part of EXPLORING_PARTS) {
      vicinity.explore(best, effort.spent + allowance * part);
      best = vicinity.shortest();
    }
  } catch (error) {
    if (!(error instanceof BudgetSpent) || error.limit !== "memory") throw error;
  }
  return best;
}
