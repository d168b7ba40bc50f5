import { attempt, Budget } from "@solveyard/solver";
import { expect, it } from "vitest";
import { sokoban } from "../index.ts";
import { loadLevel, printLevel } from "../level.ts";
import { Board } from "../search/board.ts";
import { Distances } from "../search/distances.ts";
import { walled } from "../testing/extreme-level.ts";
import { fewestPushes } from "../testing/plain-search.ts";
import { sectionsOf } from "./factoring.ts";
import { auto, solveWith } from "./index.ts";
import { FACTORING } from "./portfolio.ts";
import { scrambled, TWO_ROOMS, WAREHOUSE } from "./testing/samples.ts";

const alone = { ...auto, solve: (level, context) => solveWith([FACTORING], level, context) };

function sectionCount(level) {
  return sectionsOf(new Distances(new Board(level), new Budget())).length;
}

it("a board of one section is left to the other strategies", () => {
  expect(sectionCount(WAREHOUSE)).toBe(1);
  expect(attempt(sokoban, alone, WAREHOUSE, {})).toMatchObject({ status: "gave-up", explored: 0 });
});

it.each([
  ["first", TWO_ROOMS],
  ["last", loadLevel(printLevel(TWO_ROOMS).replace(/^.+$/gm, (row) => [...row.padEnd(14)].reverse().join("")))],
])("the %s section waits for the one that it would shut the player out of", (_, level) => {
  expect(sectionCount(level)).toBe(2);
  expect(attempt(sokoban, alone, level, {})).toMatchObject({ status: "solved", stats: { strategy: "factoring" } });
});

it.each([
  ["too few goals", ["# $ . ### $. #", "#@ $  ### .$ #", "##### ###  . #"]],
  ["no solution", ["# $ . ### $$ #", "#@ $ .### $$ #", "##### ###....#"]],
])("a section with %s ends the strategy without a verdict", (_, rows) => {
  const level = loadLevel(
    printLevel(TWO_ROOMS)
      .split("\n")
      .toSpliced(2, 3, ...rows)
      .join("\n"),
  );
  expect([sectionCount(level) > 1, fewestPushes(level)]).toEqual([true, null]);
  expect(attempt(sokoban, alone, level, {}).status).toBe("gave-up");
});

it("the solutions of a hundred rooms are woven together", () => {
  const rooms = ["#     ", "# $ . ", "# . $ ", "#     ", "### ##", "##  ##", "## ###"].map((row) => row.repeat(10));
  const floor = [...rooms, " ".repeat(60)].map((row) => ` ${row}`);
  const level = walled([
    "@",
    ...Array(10)
      .fill(floor)
      .flatMap((rows) => [...rows, " "]),
  ]);
  expect(sectionCount(level)).toBe(100);
  expect(attempt(sokoban, alone, level, {}).status).toBe("solved");
});

it("most random boards of several sections are solved, each with a solution that the checker takes", () => {
  const statuses = Array.from({ length: 600 }, (_, seed) => {
    return scrambled(seed, { width: 13, height: 8, boxes: 6, spareGoals: seed % 2, wallShare: 0.3, steps: 3000 }).level;
  })
    .filter((level) => sectionCount(level) > 1)
    .map((level) => attempt(sokoban, alone, level, {}).status);
  expect(statuses.length).toBeGreaterThan(30);
  expect(statuses.filter((status) => status !== "solved" && status !== "gave-up")).toEqual([]);
  expect(statuses.filter((status) => status === "solved").length).toBeGreaterThan(statuses.length / 2);
});
