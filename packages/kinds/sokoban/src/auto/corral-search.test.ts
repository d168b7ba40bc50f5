import { Budget, Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { printLevel } from "../level.ts";
import { Board } from "../search/board.ts";
import { Effort } from "../search/effort.ts";
import { Freeze } from "../search/freeze.ts";
import { isSolvable } from "../testing/plain-search.ts";
import { CorralSearch } from "./corral-search.ts";
import { SharedTables } from "./shared-tables.ts";
import { scrambled } from "./testing/samples.ts";

const POSITIONS = 150;

/** Puts the boxes on live squares at random, and the player on any other square. Returns whether none is frozen. */
function scatter({ board, position, forward }, random) {
  const { dead } = forward.distances;
  const live = [...Array(board.size).keys()].filter((square) => !dead[square]);
  const boxes = Array.from(board.boxes, () => live.splice(random.below(live.length), 1)[0]);
  const free = [...Array(board.size).keys()].filter((square) => !boxes.includes(square));
  position.set(boxes, free[random.below(free.length)]);
  return !new Freeze(board, dead).checkAll(position.occupied, position.boxes, position.count);
}

describe.each([
  [0, 4],
  [2, 4],
  [0, 3],
])("with %i spare goals and cores of up to %i boxes", (spareGoals, largestCore) => {
  it("the corral search and the patterns that it learns flag only what unpruned search cannot solve", () => {
    const flags = { searched: 0, recalled: 0 };
    for (let seed = 0; seed < 6; seed++) {
      const { level } = scrambled(seed, { width: 7, height: 6, boxes: 4, spareGoals, wallShare: 0.15, steps: 300 });
      const shared = new SharedTables(new Board(level), new Effort(new Budget()), 1);
      const { board, position, forward, effort } = shared;
      const corrals = new CorralSearch(board, forward.distances.dead, effort, forward.deadGroups, true, largestCore);
      const random = new Random(seed);
      for (let count = 0; count < POSITIONS; count++) {
        if (!scatter(shared, random)) continue;
        const boxes = [...position.boxes];
        const isRecalled = boxes.some((box) =>
          [0, 1, 2, 3].some(
            (side) => position.reach.sidesOf(box) & (1 << side) && forward.deadGroups.has(position.occupied, box, side),
          ),
        );
        if (!isRecalled && !boxes.some((box) => corrals.isDead(position, box))) continue;
        flags[isRecalled ? "recalled" : "searched"]++;
        const where = `${boxes} ${position.player}\n${printLevel(level)}`;
        expect(isSolvable(board, boxes, position.player), where).toBe(false);
      }
    }
    expect(flags.searched).toBeGreaterThan(20);
    expect(flags.recalled).toBeGreaterThan(20);
  });
});
