import { attempt, Budget } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { findDeadGroups } from "../../auto/dead-groups.ts";
import { SharedTables } from "../../auto/shared-tables.ts";
import { bfs } from "../../bfs.ts";
import { checkSolution } from "../../check.ts";
import { sokoban } from "../../index.ts";
import { printLevel } from "../../level.ts";
import { Board } from "../../search/board.ts";
import { Effort } from "../../search/effort.ts";
import { toLurd } from "../../search/lurd.ts";
import { fewestPushes } from "../../testing/plain-search.ts";
import { goalRoomLevel, randomLevel } from "../../testing/random-level.ts";
import { relaxedBounds } from "./relaxed-bound.ts";

function relax(level, withTables) {
  const board = new Board(level);
  const { forward } = new SharedTables(board, new Effort(new Budget()), 1);
  if (withTables) Array.from(findDeadGroups(forward));
  const progress = [...relaxedBounds(forward, withTables ? 0 : Infinity)];
  const solutions = progress.flatMap(({ pushes }) => (pushes ? [toLurd(board, pushes)] : []));
  return { bound: Math.max(...progress.map(({ bound }) => bound)), solutions };
}

/** Too slow for the plain search, so the reference is `bfs`, which prunes only boxes in corners. */
const byBfs = (level) => attempt(sokoban, bfs, level).pushes;

describe.each([
  ["a goal room", 20, (seed) => goalRoomLevel(seed, 2 + (seed % 2)), fewestPushes],
  ["a goal room and four boxes", 60, (seed) => goalRoomLevel(seed, 4), byBfs],
  ["a goal room with spare goals", 60, (seed) => goalRoomLevel(seed, 3, 2), byBfs],
  ["scattered goals", 60, (seed) => randomLevel(seed, { maxSide: 5, maxBoxes: 3 }), fewestPushes],
  ["scattered spare goals", 40, (seed) => randomLevel(seed, { maxSide: 4, maxBoxes: 5, spareGoals: 1 }), fewestPushes],
])("on levels with %s", (_, count, levelOf, optimumOf) => {
  it("the bound never passes the optimum and mostly meets it, and each completed solution is legal", () => {
    let [solvable, met] = [0, 0];
    for (let seed = 0; seed < count; seed++) {
      const level = levelOf(seed);
      const optimum = optimumOf(level);
      for (const withTables of [false, true]) {
        const { bound, solutions } = relax(level, withTables);
        expect(bound, printLevel(level)).toBeLessThanOrEqual(optimum ?? Infinity);
        for (const solution of solutions) expect(checkSolution(level, solution, {}).valid).toBe(true);
        solvable += Number(optimum !== null);
        met += Number(bound === optimum);
      }
    }
    expect(met).toBeGreaterThan(solvable / 2);
  });
});
