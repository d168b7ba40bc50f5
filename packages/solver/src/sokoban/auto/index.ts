import type { Answer, Solver } from "../../core/kind.ts";
import type { Level } from "../level.ts";
import { CIRCULAR } from "../options.ts";
import { Board } from "../search/board.ts";
import { Distances } from "../search/distances.ts";
import { toLurd } from "../search/lurd.ts";
import { quickSearch } from "./quick.ts";

export const auto: Solver<Level> = {
  name: "auto",
  description: "Finds some solution as fast as it can, with a portfolio of searches",
  options: [CIRCULAR],
  solve(level, { budget, options, stats }): Answer {
    const board = new Board(level);
    if (!options.circular && board.boxes.every((square) => board.isGoal[square])) {
      return { status: "solved", solution: "" };
    }
    const pushes = quickSearch(board, new Distances(board, budget), budget);
    stats.strategy = "quick";
    return pushes === null ? { status: "unsolvable" } : { status: "solved", solution: toLurd(board, pushes) };
  },
};
