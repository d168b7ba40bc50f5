import type { SearchContext, Solver, SolverClaim } from "../../core/solver.ts";
import type { Level } from "../level.ts";
import { CIRCULAR } from "../options.ts";
import { Board } from "../search/board.ts";
import { toLurd } from "../search/lurd.ts";
import { LINEUP } from "./lineup.ts";
import { race, type Strategy } from "./portfolio.ts";
import { shorten } from "./shorten.ts";
import { UNSOLVABLE } from "./strategies.ts";
import { unfold } from "./unfold.ts";
import { Workshop } from "./workshop.ts";

/** Races these strategies, and tidies the first solution. */
export function solveWith(strategies: readonly Strategy[], level: Level, context: SearchContext): SolverClaim {
  const { budget, options, seed, stats } = context;
  const board = new Board(level);
  if (!options.circular && board.boxes.every((square) => board.isGoal[square])) {
    return { status: "solved", solution: "" };
  }
  const shop = new Workshop(board, budget, seed);
  const verdict = race(shop, strategies);
  if (verdict === null) return { status: "gave-up" };
  stats.strategy = verdict.strategy;
  if (verdict.result === UNSOLVABLE) return { status: "unsolvable" };
  const found = unfold(verdict.result, shop.position);
  stats.pushesFound = found.length;
  return { status: "solved", solution: toLurd(board, shorten(found, shop)) };
}

export const auto: Solver<Level> = {
  name: "auto",
  description: "Finds some solution as fast as it can, with a portfolio of searches",
  options: [CIRCULAR],
  solve: (level, context) => solveWith(LINEUP, level, context),
};
