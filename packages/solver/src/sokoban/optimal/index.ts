// The solvers `optimal-pushes` and `optimal-moves`.
import type { SearchContext, Solver, SolverClaim } from "../../core/solver.ts";
import { BOX, type Level } from "../level.ts";
import { CIRCULAR } from "../options.ts";
import { Board } from "../search/board.ts";
import { toLurd } from "../search/lurd.ts";
import { ShortestSearch } from "./search.ts";
import { solveSmall } from "./small/index.ts";

function searchShortest(level: Level, measure: "pushes" | "moves", { budget, stats }: SearchContext): SolverClaim {
  const board = new Board(level);
  const search = new ShortestSearch(board, measure, budget);
  stats.strategy = "a-star";
  try {
    const pushes = search.run();
    return pushes ? { status: "solved", solution: toLurd(board, pushes), optimal: measure } : { status: "unsolvable" };
  } finally {
    stats.lowerBound = Math.max(search.lowerBound, Number(stats.lowerBound));
  }
}

function solve(level: Level, measure: "pushes" | "moves", context: SearchContext): SolverClaim {
  const { options, stats } = context;
  const startsSolved = !level.squares.includes(BOX);
  if (startsSolved && !options.circular) return { status: "solved", solution: "", optimal: measure };
  stats.lowerBound = 1;
  const quick = measure === "moves" && !startsSolved ? solveSmall(level, context) : null;
  const answer = quick ?? searchShortest(level, measure, context);
  // A bound tells something only while the answer is open.
  delete stats.lowerBound;
  return answer;
}

export const optimalPushes: Solver<Level> = {
  name: "optimal-pushes",
  description: "Proves the fewest pushes, by A* from both ends with a matching bound",
  options: [CIRCULAR],
  solve: (level, context) => solve(level, "pushes", context),
};

export const optimalMoves: Solver<Level> = {
  name: "optimal-moves",
  description: "Proves the fewest moves, by A* from both ends with a matching bound",
  options: [CIRCULAR],
  solve: (level, context) => solve(level, "moves", context),
};
