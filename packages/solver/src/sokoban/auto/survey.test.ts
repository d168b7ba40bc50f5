import { describe, expect, it } from "vitest";
import { Budget } from "../../core/budget.ts";
import { BOX, GOAL, printLevel, WALL } from "../level.ts";
import { Board, FREE } from "../search/board.ts";
import { fewestPushes } from "../testing/plain-search.ts";
import { choose, nextChoice } from "./set-table.ts";
import { survey } from "./survey.ts";
import { scrambled } from "./testing/samples.ts";
import { Workshop } from "./workshop.ts";

function* choices(count, size) {
  const choice = Int16Array.from({ length: size }, (_, at) => at);
  do yield [...choice];
  while (nextChoice(choice, count));
}

function isSolvable(board, boxes, player) {
  const squares = board.level.squares.map((flags) => flags & (WALL | GOAL));
  for (const box of boxes) squares[board.cellOf[box]] |= BOX;
  return fewestPushes({ ...board.level, squares, player: board.cellOf[player] }, false) !== null;
}

describe("dead sets", () => {
  it("every choice is listed once", () => {
    expect(new Set([...choices(7, 3)].map(String)).size).toBe(35);
    expect([choose(7, 3), choose(2, 3), choose(5, 5)]).toEqual([35, 0, 1]);
  });

  it.each([1, 3])("a set of three holds a dead set exactly when unpruned search cannot solve it (seed %i)", (seed) => {
    const { level } = scrambled(seed, { width: 7, height: 6, boxes: 4, wallShare: 0.12, steps: 300 });
    const board = new Board(level);
    const { forward, position } = new Workshop(board, new Budget(), 1);
    Array.from(survey(forward));
    expect(forward.deadSets.size).toBe(3);
    const verdicts = new Set();
    for (const boxes of choices(board.size, 3)) {
      const player = (boxes[0] * 7 + boxes[2]) % board.size;
      if (boxes.some((box) => forward.distances.dead[box]) || board.occupancy(boxes)[player] !== FREE) continue;
      // A dead pair may lie behind the third box, so its sides are judged with that box taken away.
      const isFlagged = [boxes, ...boxes.map((gone) => boxes.filter((box) => box !== gone))].some((set) => {
        position.set(set, player);
        const sides = (box) => [0, 1, 2, 3].filter((side) => position.reach.sidesOf(box) & (1 << side));
        return set.some((box) => sides(box).some((side) => forward.deadSets.has(position.occupied, box, side)));
      });
      expect(isFlagged, `${boxes} ${player}\n${printLevel(level)}`).toBe(!isSolvable(board, boxes, player));
      verdicts.add(isFlagged);
    }
    expect(verdicts.size).toBe(2);
  });
});
