import { Budget } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { printLevel } from "../level.ts";
import { Board, FREE } from "../search/board.ts";
import { Effort, finish } from "../search/effort.ts";
import { eachGroup } from "../search/groups/numbering.ts";
import { isSolvable } from "../testing/plain-search.ts";
import { findDeadGroups } from "./dead-groups.ts";
import { SharedTables } from "./shared-tables.ts";
import { scrambled } from "./testing/samples.ts";

function choices(count, size) {
  const groups = [];
  finish(eachGroup(Int16Array.from(Array(count).keys()), size, (group) => groups.push([...group])));
  return groups;
}

describe("dead groups", () => {
  it.each([1, 3])(
    "a set of three holds a dead group exactly when unpruned search cannot solve it (seed %i)",
    (seed) => {
      const { level } = scrambled(seed, { width: 7, height: 6, boxes: 4, wallShare: 0.12, steps: 300 });
      const board = new Board(level);
      const { forward, position } = new SharedTables(board, new Effort(new Budget()), 1);
      Array.from(findDeadGroups(forward));
      expect(forward.deadGroupSize).toBe(3);
      const statuses = new Set();
      for (const boxes of choices(board.size, 3)) {
        const player = (boxes[0] * 7 + boxes[2]) % board.size;
        if (boxes.some((box) => forward.distances.dead[box]) || board.occupancy(boxes)[player] !== FREE) continue;
        // A dead pair may lie behind the third box, so its sides are judged with that box taken away.
        const isFlagged = [boxes, ...boxes.map((gone) => boxes.filter((box) => box !== gone))].some((set) => {
          position.set(set, player);
          const sides = (box) => [0, 1, 2, 3].filter((side) => position.reach.sidesOf(box) & (1 << side));
          return set.some((box) => sides(box).some((side) => forward.deadGroups.has(position.occupied, box, side)));
        });
        expect(isFlagged, `${boxes} ${player}\n${printLevel(level)}`).toBe(!isSolvable(board, boxes, player));
        statuses.add(isFlagged);
      }
      expect(statuses.size).toBe(2);
    },
  );
});
