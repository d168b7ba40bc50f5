import { Budget } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { type Level, loadLevel, printLevel } from "../level.ts";
import { Board, FREE, HAS_BOX, LETTERS } from "../search/board.ts";
import { plainSearch } from "../testing/plain-search.ts";
import { randomLevel } from "../testing/random-level.ts";
import { DeadGroups } from "./dead-groups.ts";

function learnAll(level: Level) {
  const board = new Board(level);
  const groups = new DeadGroups(board, board.occupancy([]).map(Math.sign), [board.player], new Budget());
  while (groups.nextCount < Infinity) groups.grow();
  return { board, groups };
}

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
        expect(groups.pushes.has(occupied, to, direction ^ 2), printLevel(level)).toBe(false);
        occupied[player] = FREE;
        occupied[to] = HAS_BOX;
        expect(groups.pulls.has(occupied, player, direction ^ 2), printLevel(level)).toBe(false);
      }
      expect([groups.canStart, groups.canEnd[player]], printLevel(level)).toEqual([true, 1]);
      // On a board full of boxes, every pattern matches.
      const full = board.occupancy([...board.cellOf.keys()]);
      const fatal = (store) =>
        [...Array(board.size * 4).keys()].filter((at) => store.has(full, at >> 2, at & 3)).length;
      patterns += Math.min(fatal(groups.pushes), fatal(groups.pulls));
    }
    expect(patterns).toBeGreaterThan(100);
  });

  it("forbids pushing a box beside another on a wall, but not onto the wall alone", () => {
    const rows = ["########", "#. $   #", "#   $  #", "# $ @..#", "#      #", "########"];
    const { board, groups } = learnAll(loadLevel(rows.join("\n")));
    const [onWall, below] = board.boxes;
    const arrival = [board.next[below * 4 + LETTERS.indexOf("u")], LETTERS.indexOf("d")];
    expect(groups.pushes.has(board.occupancy([onWall, below]), ...arrival)).toBe(true);
    expect(groups.pushes.has(board.occupancy([below]), ...arrival)).toBe(false);
  });

  it("sees that a start with a dead pair has no solution", () => {
    const rows = ["########", "#. $$ .#", "#      #", "# $ @ .#", "#      #", "########"];
    expect(learnAll(loadLevel(rows.join("\n"))).groups.canStart).toBe(false);
  });
});
