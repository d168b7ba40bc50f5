import { describe, expect, it } from "vitest";
import { Budget } from "../../../core/budget.ts";
import { type Level, loadLevel, printLevel } from "../../level.ts";
import { Board, FREE, HAS_BOX, LETTERS } from "../../search/board.ts";
import { plainSearch } from "../../testing/plain-search.ts";
import { randomLevel } from "../../testing/random-level.ts";
import { DeadGroups } from "./dead-groups.ts";
import { choose, Numbering } from "./numbering.ts";

function learnAll(level: Level) {
  const board = new Board(level);
  const groups = new DeadGroups(board, Int16Array.from(board.cellOf.keys()), [board.player], new Budget());
  while (groups.nextCount < Infinity) groups.grow();
  return { board, groups };
}

describe("Numbering", () => {
  it("gives each group its own number, and finds it again after any move", () => {
    const squares = Int16Array.of(0, 2, 3, 5, 8, 9, 11);
    const numbering = new Numbering(squares, 3, 12);
    const groups = Array.from({ length: numbering.count }, (_, number) => {
      const group = new Int16Array(3);
      numbering.read(number, group);
      return group;
    });
    expect(new Set(groups.map(String)).size).toBe(35);
    for (const group of groups) {
      for (const to of squares.filter((square) => square === group[1] || !group.includes(square))) {
        expect(groups[numbering.numberAfter(group, 1, to)]).toEqual(Int16Array.of(group[0], to, group[2]).sort());
      }
    }
    expect(choose(2, 3)).toBe(0);
  });
});

describe("DeadGroups", () => {
  it.each([0, 1])("forbids no push of a solution, nor the pull that undoes it, with %i spare goals", (spareGoals) => {
    let patterns = 0;
    for (let seed = 0; seed < 120; seed++) {
      const level = randomLevel(seed, { maxSide: 4, maxBoxes: 6, spareGoals });
      const solution = plainSearch(level, "moves");
      if (solution === null) continue;
      const { board, groups } = learnAll(level);
      const occupied = board.occupancy();
      let { player } = board;
      for (const letter of solution) {
        const direction = LETTERS.indexOf(letter.toLowerCase());
        player = board.next[player * 4 + direction];
        if (occupied[player] === FREE) continue;
        const to = board.next[player * 4 + direction];
        expect(groups.pushes.forbid(player * 4 + direction, occupied), printLevel(level)).toBe(false);
        occupied[player] = FREE;
        occupied[to] = HAS_BOX;
        expect(groups.pulls.forbid(to * 4 + (direction ^ 2), occupied), printLevel(level)).toBe(false);
      }
      expect([groups.canStart, groups.canEnd[player]], printLevel(level)).toEqual([true, 1]);
      patterns += Math.min(groups.pushes.count, groups.pulls.count);
    }
    expect(patterns).toBeGreaterThan(100);
  });

  it("forbids pushing a box beside another on a wall, but not onto the wall alone", () => {
    const rows = ["########", "#. $   #", "#   $  #", "# $ @..#", "#      #", "########"];
    const { board, groups } = learnAll(loadLevel(rows.join("\n")));
    const [onWall, below] = board.boxes;
    const up = below * 4 + LETTERS.indexOf("u");
    expect(groups.pushes.forbid(up, board.occupancy([onWall, below]))).toBe(true);
    expect(groups.pushes.forbid(up, board.occupancy([below]))).toBe(false);
  });

  it("sees that a start with a dead pair has no solution", () => {
    const rows = ["########", "#. $$ .#", "#      #", "# $ @ .#", "#      #", "########"];
    expect(learnAll(loadLevel(rows.join("\n"))).groups.canStart).toBe(false);
  });
});
