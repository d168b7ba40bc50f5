import type { Answer, SearchContext, Solver } from "../../core/kind.ts";
import { Cdcl } from "../../sat/cdcl/cdcl.ts";
import { Dpll } from "../../sat/dpll.ts";
import type { Engine } from "../../sat/engine.ts";
import type { Level } from "../level.ts";
import { CIRCULAR } from "../options.ts";
import { Board } from "../search/board.ts";
import { Distances } from "../search/distances.ts";
import { toLurd } from "../search/lurd.ts";
import { Matching, NO_MATCHING } from "../search/matching.ts";
import { PlanEncoding } from "./encoding.ts";

const HORIZON_GROWTH = 1.5;

function plan(level: Level, engine: Engine, { budget, options, stats }: SearchContext): Answer {
  const board = new Board(level);
  const distances = new Distances(board, budget);
  const fewestPushes = new Matching(distances, budget).solve(board.boxes);
  // The boxes cannot reach goals of their own even one at a time, so no horizon would do.
  if (fewestPushes === NO_MATCHING) return { status: "unsolvable" };
  const encoding = new PlanEncoding(distances, options.circular === true, engine, budget);
  const last = options.horizon as number;
  for (let horizon = fewestPushes; horizon <= last; horizon = Math.min(Math.ceil(HORIZON_GROWTH * horizon) + 1, last)) {
    stats.horizon = horizon;
    const solved = encoding.solvedWithin(horizon);
    if (engine.solve([solved])) {
      const pushes = encoding.decode((variable) => engine.isTrue(variable));
      return { status: "solved", solution: toLurd(board, pushes) };
    }
    if (horizon === last) break;
    engine.addClause([-solved]);
  }
  return { status: "gave-up" };
}

export const satSolver: Solver<Level> = {
  name: "sat",
  description: "Bounded planning by reduction to SAT, one push a step",
  options: [
    { name: "engine", type: "choice", default: "cdcl", choices: ["cdcl", "dpll"], description: "The SAT solver" },
    { name: "horizon", type: "integer", default: 1000, min: 0, max: 10_000, description: "The most pushes to try" },
    CIRCULAR,
  ],
  solve(level: Level, context: SearchContext): Answer {
    const { budget, options, seed, stats } = context;
    const engine = options.engine === "dpll" ? new Dpll(budget) : new Cdcl(budget, seed);
    try {
      return plan(level, engine, context);
    } finally {
      Object.assign(stats, engine.counters());
    }
  },
};
