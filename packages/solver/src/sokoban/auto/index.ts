// The solver `auto`, which looks for any solution with a portfolio of strategies and then shortens it a little.
import type { SearchContext, Solver, SolverClaim } from "../../core/solver.ts";
import type { Level } from "../level.ts";
import { shorten } from "../optimize/shorten.ts";
import { CIRCULAR } from "../options.ts";
import { Board } from "../search/board.ts";
import { toLurd } from "../search/lurd.ts";
import { PORTFOLIO } from "./portfolio.ts";
import { runStrategies, type Strategy } from "./scheduler.ts";
import { SharedTables } from "./shared-tables.ts";
import { pushesOfSolution } from "./solution.ts";
import { UNSOLVABLE } from "./strategies.ts";

/** Runs these strategies side by side, and shortens the first solution. */
export function solveWith(strategies: readonly Strategy[], level: Level, context: SearchContext): SolverClaim {
  const { budget, options, seed, stats } = context;
  const board = new Board(level);
  if (!options.circular && board.boxes.every((square) => board.isGoal[square])) {
    return { status: "solved", solution: "" };
  }
  const shared = new SharedTables(board, budget, seed);
  const decision = runStrategies(shared, strategies);
  if (decision === null) return { status: "gave-up" };
  stats.strategy = decision.strategy;
  if (decision.result === UNSOLVABLE) return { status: "unsolvable" };
  const found = pushesOfSolution(decision.result, shared.position);
  stats.pushesFound = found.length;
  return { status: "solved", solution: toLurd(board, shorten(found, shared.forward.distances, shared.effort)) };
}

export const auto: Solver<Level> = {
  name: "auto",
  description: "Finds some solution as fast as it can, with a portfolio of searches",
  options: [CIRCULAR],
  solve: (level, context) => solveWith(PORTFOLIO, level, context),
};
