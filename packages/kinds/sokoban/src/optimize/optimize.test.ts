import { attempt, Budget, Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { SharedTables } from "../auto/shared-tables.ts";
import { scrambled, WAREHOUSE } from "../auto/testing/samples.ts";
import { sokoban } from "../index.ts";
import { loadLevel, printLevel } from "../level.ts";
import { Board } from "../search/board.ts";
import { Effort } from "../search/effort.ts";
import { pushesOfLurd, toLurd } from "../search/lurd.ts";
import { fewestOfBoth } from "../testing/plain-search.ts";
import { optimize } from "./index.ts";
import { lineOf } from "./line.ts";
import { Optimizer } from "./optimizer.ts";

const SMALL = { width: 7, height: 6, boxes: 3, wallShare: 0.12, steps: 400 };
const LARGE = scrambled(1, { width: 14, height: 11, boxes: 14, wallShare: 0.15, steps: 6000 });

const run = (level, settings) => attempt(sokoban, optimize, level, settings);

describe.each(["pushes", "moves"])("by %s", (by) => {
  it.each([0, 2])("takes a wasteful solution to the optimum of unpruned search, with %i spare goals", (spareGoals) => {
    for (let seed = 0; seed < 8; seed++) {
      const { level, solution } = scrambled(seed, { ...SMALL, spareGoals });
      const { pushes: startPushes, moves: startMoves } = sokoban.check(level, solution, {});
      expect(run(level, { start: solution, options: { by } }), printLevel(level)).toMatchObject({
        optimal: by,
        stats: { startPushes, startMoves },
        ...fewestOfBoth(level, by),
      });
    }
  });

  it("vicinity search alone counts both measures rightly, and reaches the optimum of small levels", () => {
    for (let seed = 0; seed < 6; seed++) {
      const { level, solution } = scrambled(seed, SMALL);
      const board = new Board(level);
      const effort = new Effort(new Budget());
      const start = lineOf(board, pushesOfLurd(board, solution), effort);
      const optimizer = new Optimizer(new SharedTables(board, effort, 1).forward, by, start, new Random(1));
      const searches = optimizer.improve();
      for (let search = 0; search < 60; search++) searches.next();
      const { pushes, moves } = optimizer.best;
      const lengths = { pushes: pushes.length, moves };
      expect(sokoban.check(level, toLurd(board, pushes), {})).toMatchObject({ valid: true, ...lengths });
      expect(lengths, printLevel(level)).toEqual(fewestOfBoth(level, by));
    }
  });

  it("is solved and no longer than it began, whichever limit ends it and however soon", () => {
    const start = sokoban.check(LARGE.level, LARGE.solution, {});
    for (const limits of [
      { states: 0 },
      { states: 3000 },
      { timeMs: 0 },
      { memoryBytes: 0 },
      { memoryBytes: 1e5, states: 2e4 },
    ]) {
      const result = run(LARGE.level, { start: LARGE.solution, options: { by }, limits });
      expect(result.status, JSON.stringify(limits)).toBe("solved");
      expect(result[by]).toBeLessThanOrEqual(start[by]);
    }
  });
});

it("hands in each gain, and repeats exactly under a state limit", () => {
  const kept = [];
  const settings = { options: { by: "moves" }, limits: { states: 40_000 } };
  const first = run(WAREHOUSE, { ...settings, onKeep: ({ solution }) => kept.push(solution.length) });
  expect(first).toMatchObject({ status: "solved", optimal: null, moves: kept.at(-1) });
  expect(kept).toEqual(kept.toSorted((a, b) => b - a));
  expect(first.moves).toBeLessThan(first.stats.startMoves);
  expect(first.stats.lowerBound).toBeLessThan(first.moves);
  const { solution, explored, stats } = first;
  expect(run(WAREHOUSE, settings)).toMatchObject({ solution, explored, stats });
});

it.each([
  ["run lengths, layout and no capitals", "#######\n#@ $ .#\n#######", "r l\n3r", {}, "rRR", 5],
  ["a level that starts solved", "######\n#@ * #\n######", "rl", {}, "", 2],
  ["a circular level", "#######\n#     #\n#@ *  #\n#######", "rlrRurrdL", { circular: true }, "rRurrdL", 9],
])("starts from a solution with %s", (_, board, start, options, solution, startMoves) => {
  const result = run(loadLevel(board), { start, options });
  expect(result).toMatchObject({ solution, optimal: "pushes", stats: { startMoves } });
});
