import { expect, test } from "vitest";
import { exitStatusOf, hasLevelledOff, isWrong } from "../../bench/judging.ts";

test.each([
  ["a steady leak that triples memory", [125, 175, 225, 275], false],
  ["a leak that begins late", [100, 100, 100, 130], false],
  ["a quarter with no sample", [100, undefined, 100, 100], false],
  ["memory that wavers", [324, 312, 319, 328], true],
  ["a database that fills and settles", [15, 17, 19, 20], true],
])("%s: %j has levelled off: %s", (_, levels, expected) => {
  expect(hasLevelledOff(levels)).toBe(expected);
});

test.each([
  [[{}, { met: true, wrong: false }], 0],
  [[{ met: true }, { met: false }], 3],
  [[{ met: false }, { met: true, wrong: true }], 1],
])("the figures %j end the benchmark with status %i", (figures, status) => {
  expect(exitStatusOf(figures)).toBe(status);
});

test("giving up is no wrong answer, and a false verdict or an error is", () => {
  const answers = ["solved", "gave-up", "unsolvable", "error"];
  expect(answers.filter((answer) => isWrong(answer, "solved"))).toEqual(["unsolvable", "error"]);
});
