import { Random } from "@solveyard/solver";
import { expect, it, onTestFinished, vi } from "vitest";
import { checkPlacement } from "./check.ts";
import { auto } from "./search/complete.ts";
import { canComplete, puzzleOf, randomPins } from "./testing/puzzles.ts";
import { checkNoPlacement } from "./unsolvable.ts";

it.each([
  ["gives up", { status: "gave-up" }],
  ["calls everything unsolvable", { status: "unsolvable" }],
  ["gives a wrong solution", { status: "solved", solution: "" }],
])("agrees with unpruned search, even if the solver %s", (_, claim) => {
  const solver = vi.spyOn(auto, "solve").mockReturnValue(claim);
  onTestFinished(() => solver.mockRestore());
  const random = new Random(1);
  for (let round = 0; round < 300; round++) {
    const size = 1 + random.below(10);
    const pins = randomPins(size, random.below(5), random);
    const puzzle = puzzleOf([size, ...pins].join(" "));
    const check = checkNoPlacement(puzzle);
    expect(check.finding).toBe(canComplete(size, pins) ? "refuted" : "confirmed");
    if (check.finding === "refuted") expect(checkPlacement(puzzle, check.solution).valid).toBe(true);
  }
});

it.each([
  ["3", "every way to place 3 queens leaves two that attack each other"],
  ["8 0,0 5,5", "the pinned queens at 0,0 and 5,5 attack each other"],
  ["8 2,1 2,4", "the pinned queens at 2,1 and 2,4 attack each other"],
  ["100000 70000,0 99999,29999", "the pinned queens at 70000,0 and 99999,29999 attack each other"],
  ["3 1,1", "the pinned queens attack every square of column 0"],
])("says why %s has no solution", (text, message) => {
  expect(checkNoPlacement(puzzleOf(text))).toEqual({ finding: "confirmed", message });
});

it("refutes a claim about a board that is too large for backtracking", () => {
  expect(checkNoPlacement(puzzleOf("70000 0,0")).finding).toBe("refuted");
});
