import { BudgetSpent } from "../../core/budget.ts";
import { MILLI } from "./effort.ts";
import { Rerouter } from "./reroute.ts";
import { Vicinity } from "./vicinity.ts";
import type { Workshop } from "./workshop.ts";

/** A solution of fewer pushes has little to lose, and tidying it would cost as much as finding it did. */
const FEWEST_PUSHES = 32;
const MOST_REROUTING = 30 * MILLI;
const MOST_EXPLORING = 15 * MILLI;
/** The exploring is split, so that each part starts from the last one's gains. */
const EXPLORING_PARTS = [0.25, 0.25, 0.5];

/** A solution with no more pushes than the given one, for a bounded effort. */
export function shorten(solution: number[], shop: Workshop): number[] {
  if (solution.length < FEWEST_PUSHES) return solution;
  const { effort, position } = shop;
  let best = solution;
  try {
    const rerouted = new Rerouter(position, shop.walk, effort).improve(best, effort.spent + MOST_REROUTING);
    // A circular solution must keep a push.
    if (rerouted.length > 0) best = rerouted;
    const allowance = Math.min(best.length ** 3, MOST_EXPLORING);
    // Exploring starts with every push from every position of the solution, which a big level cannot afford.
    if (best.length * position.count * shop.board.size > 4 * MOST_EXPLORING) return best;
    const vicinity = new Vicinity(shop.forward.distances, position, effort);
    for (const part of EXPLORING_PARTS) {
      vicinity.explore(best, effort.spent + allowance * part);
      best = vicinity.shortest();
    }
  } catch (error) {
    if (!(error instanceof BudgetSpent) || error.limit !== "memory") throw error;
  }
  return best;
}
