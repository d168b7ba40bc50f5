// The brief shortening that `auto` gives each solution: the cheap first steps of `optimize`, for a bounded effort.
import { BudgetSpent, type Random } from "@solveyard/solver";
import { EFFORT_PER_MS } from "../search/effort.ts";
import type { PushRules } from "../search/push-rules.ts";
import { lineOf } from "./line.ts";
import { Optimizer } from "./optimizer.ts";
import { reroute } from "./reroute.ts";

/** A solution of fewer pushes has little to lose, and shortening it would cost as much as finding it did. */
const FEWEST_PUSHES = 32;
const MOST_REROUTING = 30 * EFFORT_PER_MS;
/** Vicinity search gets the cube of the pushes up to this limit, and this share of what finding the solution took. */
const MOST_SEARCHING = 20 * EFFORT_PER_MS;
const SHARE_OF_FINDING = 0.13;

/** A solution with no more pushes than the given one, and mostly far fewer moves. */
export function shorten(solution: number[], rules: PushRules, random: Random): number[] {
  if (solution.length < FEWEST_PUSHES) return solution;
  const { effort, distances } = rules;
  const allowance = Math.min(solution.length ** 3, MOST_SEARCHING) + effort.spent * SHARE_OF_FINDING;
  let best = solution;
  try {
    best = reroute(distances.board, best, effort, MOST_REROUTING);
    const optimizer = new Optimizer(rules, "pushes", lineOf(distances.board, best, effort), random);
    for (const _ of optimizer.descend(allowance)) best = optimizer.best.pushes;
  } catch (error) {
    // The solution in hand is worth more than a shorter one.
    if (!(error instanceof BudgetSpent) || error.limit === "time") throw error;
  }
  return best;
}
