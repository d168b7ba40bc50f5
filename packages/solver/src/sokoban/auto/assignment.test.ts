import { describe, expect, it } from "vitest";
import { Budget } from "../../core/budget.ts";
import { Random } from "../../core/random.ts";
import { UNREACHABLE } from "../search/distances.ts";
import { Assignment } from "./assignment.ts";
import { Effort } from "./effort.ts";

/** `rows` has each square's distance to each target. */
function assign(rows, boxes) {
  const assignment = new Assignment(Uint16Array.from(rows.flat()), rows[0].length, new Effort(new Budget()));
  assignment.update(positionOf(rows, boxes));
  return assignment;
}

function positionOf(rows, boxes): never {
  const occupied = [...rows.keys(), rows.length].map((square) => +(square === rows.length || boxes.includes(square)));
  return { boxes, occupied, count: boxes.length, board: { wall: rows.length } } as never;
}

function cheapest(rows, [box, ...others]: number[], taken: number[] = []) {
  if (box === undefined) return 0;
  const costs = rows[box].map((cost, target) =>
    taken.includes(target) ? Infinity : cost + cheapest(rows, others, [...taken, target]),
  );
  return Math.min(...costs);
}

describe("an assignment", () => {
  it.each([4, 6])("of four boxes to %i targets costs what the best of all does, as the boxes move", (targets) => {
    const random = new Random(targets);
    const rows = Array.from({ length: 12 }, () => Array.from({ length: targets }, () => random.below(30)));
    const boxes = [0, 1, 2, 3];
    const assignment = assign(rows, boxes);
    for (let turn = 0; turn < 200; turn++) {
      const [box, to] = [random.below(boxes.length), random.below(rows.length)];
      if (boxes.includes(to)) continue;
      const bound = assignment.cost + assignment.changeKeeping(boxes[box], to);
      assignment.lift(boxes[box]);
      boxes[box] = to;
      const best = cheapest(rows, boxes);
      expect(assignment.costAt(to)).toBe(best);
      expect(bound).toBeGreaterThanOrEqual(best);
      expect(assignment.update(positionOf(rows, boxes))).toBe(best);
    }
  });

  it("is hopeless when two boxes can reach only one target", () => {
    const row = [3, UNREACHABLE];
    expect(assign([row, row, [1, 1]], [0, 1]).isHopeless()).toBe(true);
  });

  it("is not hopeless when the only real matching is very long", () => {
    const rows = [
      [1500, 10],
      [UNREACHABLE, 1500],
    ];
    expect(assign(rows, [0, 1]).isHopeless()).toBe(false);
  });
});
