import { describe, expect, it } from "vitest";
import { WAREHOUSE } from "../auto/testing/samples.ts";
import { sokoban } from "../index.ts";
import { BOX, printLevel } from "../level.ts";
import { hall, walled } from "../testing/extreme-level.ts";
import { fewestPushes } from "../testing/plain-search.ts";
import { goalRoomLevel, randomLevel } from "../testing/random-level.ts";
import { checkUnsolvable } from "./index.ts";

function withOnly(level, core) {
  const squares = level.squares.map((flags) => flags & ~BOX);
  for (const [row, column] of core) squares[row * level.width + column] |= level.squares[row * level.width + column];
  return { ...level, squares };
}

function expectRefuted(level, options = {}) {
  const check = checkUnsolvable(level, options);
  expect(check.finding, printLevel(level)).toBe("refuted");
  expect(sokoban.check(level, check.solution, options).valid, printLevel(level)).toBe(true);
}

describe.each([
  ["plain", (seed) => randomLevel(seed, { maxSide: 6 }), false],
  ["crowded", (seed) => randomLevel(seed, { maxSide: 4, maxBoxes: 6 }), false],
  ["spare-goal", (seed) => randomLevel(seed, { spareGoals: 2 }), false],
  ["goal-room", (seed) => goalRoomLevel(seed, 2, seed % 2), false],
  ["unsolved circular", (seed) => randomLevel(seed), true],
  ["circular", (seed) => randomLevel(seed, { circular: true, spareGoals: seed % 2 }), true],
])("on %s levels", (_, make, circular) => {
  it("the finding is that of unpruned search, and no box can be left out of a core", () => {
    const findings = new Set();
    for (let seed = 0; seed < 100; seed++) {
      const level = make(seed);
      const text = printLevel(level);
      const check = checkUnsolvable(level, { circular });
      findings.add(check.finding);
      if (fewestPushes(level, circular) !== null) {
        expectRefuted(level, { circular });
        continue;
      }
      expect(check, text).toMatchObject({ finding: "confirmed", message: expect.stringContaining("box") });
      expect(fewestPushes(withOnly(level, check.core), circular), text).toBeNull();
      for (const box of check.core) {
        const rest = check.core.filter((other) => other !== box);
        expect(fewestPushes(withOnly(level, rest)), text).not.toBeNull();
      }
    }
    expect(findings.size).toBe(2);
  });
});

it.each([
  [["$   .", "  $ .", "  @  "], "the box in row 2, column 2 can reach no goal"],
  [[" $$ .", "    .", "  @  "], "the boxes in row 2, column 3 and row 2, column 4 block each other, so"],
  [[" $ $ .", "      ", "  @ . "], "row 2, column 3 and row 2, column 5 can reach only 1 goal between them"],
  [["@$ $ .."], "the whole level was searched"],
  [["@$ $ ..", " ", " $."], "block each other: they cannot all reach goals"],
])("the message names the cause in %j", (rows, message) => {
  const level = walled(rows);
  expect(checkUnsolvable(level, {}).message).toContain(message);
});

it("a level that starts solved has the empty solution, unless a push is demanded", () => {
  expect(checkUnsolvable(walled(["@* "]), {})).toEqual({ finding: "refuted", solution: "" });
  expect(checkUnsolvable(walled(["@* "]), { circular: true })).toMatchObject({ finding: "confirmed", core: [[1, 2]] });
});

it("a false claim about a level that is too large for the plain search is refuted", () => {
  expectRefuted(WAREHOUSE);
});

it("a goal that the player cannot get behind a box to fill is no goal for it", () => {
  const level = walled([" @ . ", "#.## ", " $   ", "  $$.", ".# $ ", "# .$.", " $$  ", "  .  "]);
  expect(checkUnsolvable(level, {}).message).toContain("can reach only");
});

it("goals that no order of pushes can fill are found on a board that is too large to search", () => {
  const rows = [".**   ", "#**   ", ...hall(30, 1), ...hall(10, 8, " $."), `@ $${" ".repeat(27)}`, ...hall(30, 1)];
  const check = checkUnsolvable(walled(rows), {});
  expect(check).toMatchObject({ finding: "confirmed", message: expect.stringContaining("no order") });
});

it("a small core is found among many boxes", () => {
  const rows = [...hall(30, 1), ...hall(10, 8, " $."), `@${" ".repeat(29)}`, " ", " $ $ .."];
  expect(checkUnsolvable(walled(rows), {}).core).toEqual([
    [12, 2],
    [12, 4],
  ]);
});

it("on the largest board the effort runs out, and progress is reported on the way", () => {
  const rows = [
    `@${" ".repeat(125)}`,
    ...Array.from({ length: 62 }, (_, at) => [hall(42, 1, at < 31 ? " $ " : " . ")[0], " ".repeat(126)]).flat(),
  ];
  let reports = 0;
  expect(checkUnsolvable(walled(rows), {}, () => reports++)).toEqual({ finding: "unknown" });
  expect(reports).toBeGreaterThan(100);
});

it("a drawing marks the boxes of a core", () => {
  const level = walled(["@$*. $."]);
  expect(sokoban.draw(level, null, checkUnsolvable(level, {}).core).split("\n")[1]).toBe("#@Xx. $.#");
});
