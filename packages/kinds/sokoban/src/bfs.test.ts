import { attempt } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { bfs } from "./bfs.ts";
import { sokoban } from "./index.ts";
import { levelOf } from "./testing/reading.ts";

const solve = (board, settings = {}) => attempt(sokoban, bfs, levelOf(board), settings);

describe("bfs", () => {
  it.each([
    ["along a row between two walls", "8#|#@$3-.#|8#", "RRRR"],
    ["down a column between two walls", "3#|#@#|#$#|#-#|#.#|3#", "DD"],
    ["into a corner that is a goal", "5#|#@$.#|5#", "R"],
  ])("pushes a box %s", (_, board, solution) => {
    expect(solve(board)).toMatchObject({ status: "solved", solution, optimal: "pushes" });
  });

  it("never expands a position with a box in a dead corner", () => {
    expect(solve("6#|#.@$-#|6#")).toMatchObject({ status: "unsolvable", explored: 1 });
  });

  it("counts each arrangement once, wherever the player stands in its region", () => {
    // The box can reach the three squares of its wall that are no corners.
    expect(solve("7#|#2-$2-#|#@4-#|#2-.2-#|7#")).toMatchObject({ status: "unsolvable", explored: 3 });
  });

  it("gives up at a limit, and claims nothing", () => {
    const result = solve("8#|#@$3-.#|8#", { limits: { states: 2 } });
    expect(result).toMatchObject({ status: "gave-up", limit: "states", explored: 2, optimal: null });
  });
});
