import type { Answer, Solver } from "../../core/kind.ts";
import type { Level } from "../level.ts";
import { CIRCULAR } from "../options.ts";
import { Board } from "../search/board.ts";
import { toLurd } from "../search/lurd.ts";
import { LINEUP } from "./lineup.ts";
import { race } from "./portfolio.ts";
import { shorten } from "./shorten.ts";
import { UNSOLVABLE } from "./strategies.ts";
import { unfold } from "./unfold.ts";
import { Workshop } from "./workshop.ts";

export const auto: Solver<Level> = {
  name: "auto",
  description: "Finds some solution as fast as it can, with a portfolio of searches",
  options: [CIRCULAR],
  solve(level, { budget, options, seed, stats }): Answer {
    const board = new Board(level);
    if (!options.circular && board.boxes.every((square) => board.isGoal[square])) {
      return { status: "solved", solution: "" };
    }
    const shop = new Workshop(board, budget, seed);
    const verdict = race(shop, LINEUP);
    if (verdict === null) return { status: "gave-up" };
    stats.strategy = verdict.strategy;
    if (verdict.result === UNSOLVABLE) return { status: "unsolvable" };
    const found = unfold(verdict.result, shop.position);
    stats.pushesFound = found.length;
    return { status: "solved", solution: toLurd(board, shorten(found, shop)) };
  },
};
