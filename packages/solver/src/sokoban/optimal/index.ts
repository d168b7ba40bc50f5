import type { Answer, SearchContext, Solver } from "../../core/kind.ts";
import type { Level } from "../level.ts";
import { CIRCULAR } from "../options.ts";
import { Board } from "../search/board.ts";
import { toLurd } from "../search/lurd.ts";
import { ShortestSearch } from "./search.ts";

function solve(level: Level, measure: "pushes" | "moves", { budget, options, stats }: SearchContext): Answer {
  const board = new Board(level);
  if (!options.circular && board.boxes.every((square) => board.isGoal[square])) {
    return { status: "solved", solution: "", optimal: measure };
  }
  const search = new ShortestSearch(board, measure, budget);
  try {
    const pushes = search.run();
    return pushes ? { status: "solved", solution: toLurd(board, pushes), optimal: measure } : { status: "unsolvable" };
  } finally {
    stats.lowerBound = search.lowerBound;
  }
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
