// Construction heuristics, which give every queen a first row for a local search to improve.
import type { Budget, Random } from "@solveyard/solver";
import { UNASSIGNED } from "../puzzle.ts";
import type { Plan } from "./plan.ts";

/** How many empty rows the greedy construction tries for a queen before it settles for the best of them. */
const GREEDY_TRIES = 64;

/** Chooses a row for an unassigned queen. There is an empty row, since there are as many rows as queens. */
type Construction = (plan: Plan, column: number, random: Random, budget: Budget) => number;

/** The first of the candidates that nothing attacks, or else the least attacked. */
function bestOf(plan: Plan, column: number, count: number, candidate: (at: number) => number, budget: Budget): number {
  let best = 0;
  let fewest = Number.MAX_SAFE_INTEGER;
  let tried = 0;
  while (tried < count && fewest > 0) {
    const row = candidate(tried++);
    const attackers = plan.queensThrough(column, row);
    if (attackers >= fewest) continue;
    best = row;
    fewest = attackers;
  }
  budget.explore(tried);
  return best;
}

export const CONSTRUCTIONS: Record<string, Construction> = {
  greedy: (plan, column, random, budget) =>
    bestOf(plan, column, Math.min(GREEDY_TRIES, plan.size), () => plan.emptyRows.draw(random), budget),
  "first-fit": (plan, column, _, budget) => bestOf(plan, column, plan.size, (row) => row, budget),
  random: (plan, column, random, budget) => bestOf(plan, column, 1, () => plan.emptyRows.draw(random), budget),
};

/** Gives a row to every queen that has none, from left to right. */
export function construct(plan: Plan, name: string, random: Random, budget: Budget): void {
  for (const column of plan.movable) {
    if (plan.rows[column] === UNASSIGNED) plan.assign(column, CONSTRUCTIONS[name](plan, column, random, budget));
  }
}
