import { expect, it } from "vitest";
import { finish } from "../effort.ts";
import { choose, eachGroup, moveMember, Numbering } from "./numbering.ts";

it("each group has its own number, which is found again after any move", () => {
  const squares = Int16Array.of(0, 2, 3, 5, 8, 9, 11);
  const numbering = new Numbering(squares, 3, 12);
  const groups = [];
  finish(eachGroup(squares, 3, (group) => groups.push(group.slice())));
  expect(new Set(groups.map(String)).size).toBe(35);
  const moved = new Int16Array(3);
  for (const group of groups) {
    for (const to of squares.filter((square) => square === group[1] || !group.includes(square))) {
      expect(moved[moveMember(group, 1, to, moved)]).toBe(to);
      expect(groups[numbering.numberOf(moved)]).toEqual(Int16Array.of(group[0], to, group[2]).sort());
    }
  }
  expect([choose(7, 3), choose(2, 3), choose(5, 5)]).toEqual([35, 0, 1]);
});
