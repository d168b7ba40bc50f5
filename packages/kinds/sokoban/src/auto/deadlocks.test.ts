import { Budget } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { checkSolution } from "../check.ts";
import { loadLevel, printLevel } from "../level.ts";
import { Board } from "../search/board.ts";
import { EFFORT_PER_MS, Effort } from "../search/effort.ts";
import { plainSearch } from "../testing/plain-search.ts";
import { findDeadGroups } from "./dead-groups.ts";
import { SharedTables } from "./shared-tables.ts";
import { flaggedAlong } from "./testing/replay.ts";
import { SAMPLES, scrambled } from "./testing/samples.ts";

const TABLE_EFFORT = 4 * EFFORT_PER_MS;

function flagged(level, solution) {
  const shared = new SharedTables(new Board(level), new Effort(new Budget()), 1);
  for (const space of [shared.forward, shared.backward]) {
    const end = shared.effort.spent + TABLE_EFFORT;
    for (const _ of findDeadGroups(space)) if (shared.effort.spent > end) break;
  }
  return flaggedAlong(shared, solution);
}

describe("no position along a solution is flagged dead, in either direction", () => {
  it.each(SAMPLES)("on shortest solutions of $name levels", ({ levels, circular }) => {
    for (const level of levels) {
      expect(flagged(level, plainSearch(level, "pushes", circular) ?? ""), printLevel(level)).toEqual([]);
    }
  });

  it.each([
    { width: 8, height: 8, boxes: 9, wallShare: 0.1, steps: 600 },
    { width: 9, height: 8, boxes: 7, spareGoals: 3, wallShare: 0.15, steps: 600 },
    { width: 14, height: 11, boxes: 18, wallShare: 0.22, steps: 3000 },
  ])("on long random solutions with $boxes boxes", (shape) => {
    for (let seed = 0; seed < 30; seed++) {
      const { level, solution } = scrambled(seed, shape);
      expect(checkSolution(level, solution, {}).valid).toBe(true);
      expect(flagged(level, solution), printLevel(level)).toEqual([]);
    }
  });
});

describe("a fatal push is flagged", () => {
  it.each([
    ["two boxes side by side on a wall", "########\n#  $  .#\n#   $ .#\n#   @  #\n########", "U"],
    ["a box that shuts a room", "########\n#  #   #\n#  $ $@#\n#  # ..#\n#  #   #\n########", "L"],
    ["a frozen box that hides a goal", "#########\n#.*. $@ #\n####  $ #\n####    #\n#########", "LL"],
  ])("%s", (_, board, moves) => {
    expect(flagged(loadLevel(board), moves)).toContain(`push ${moves.length}`);
  });
});
