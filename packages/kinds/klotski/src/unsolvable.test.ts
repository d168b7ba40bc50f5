import { attempt } from "@solveyard/solver";
import { expect, it } from "vitest";
import { klotski } from "./index.ts";
import { boardOf, CLASSIC, randomClassic, randomWalled } from "./testing/boards.ts";
import { plainSearch } from "./testing/plain-search.ts";
import { checkNoSolution } from "./unsolvable.ts";

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

it("agrees with unpruned search, and refutes with a solution of the fewest steps", () => {
  const findings = seeds(200).map((seed) => {
    const board = randomWalled(seed, { width: 3 + (seed % 3), height: 4, pieces: 4 });
    const check = checkNoSolution(board);
    const steps = check.finding === "refuted" ? klotski.check(board, check.solution, {}) : null;
    const { length } = plainSearch(board, "steps");
    expect([check.finding, steps]).toMatchObject(
      length === null ? ["confirmed", null] : ["refuted", { valid: true, steps: length }],
    );
    return check.finding;
  });
  expect(new Set(findings).size).toBe(2);
});

it("confirms every classic layout that the solver calls unsolvable", () => {
  const results = seeds(100).map((seed) => attempt(klotski, klotski.solvers[0], randomClassic(seed, 1 + (seed % 4))));
  expect(new Set(results.map(({ status, evidence }) => `${status} ${evidence}`))).toEqual(
    new Set(["solved checked", "unsolvable checked"]),
  );
});

it("reports its progress through a long search", () => {
  let reports = 0;
  expect(checkNoSolution(boardOf(CLASSIC), {}, () => reports++).finding).toBe("refuted");
  expect(reports).toBeGreaterThan(10);
});

it.each([
  ["#####\n#*#.#\n#####", "even with no other piece"],
  ["#####\n#*a.#\n#####", "none of the 3 layouts"],
])("says why %j has no solution", (text, words) => {
  expect(checkNoSolution(boardOf(text))).toEqual({ finding: "confirmed", message: expect.stringContaining(words) });
});

it("tells cells apart at the far end of the largest board, as every solver does", () => {
  const row = (text) => text.padStart(256, "#");
  const board = boardOf([...Array(254).fill(row("")), row("#  ##"), row("#*a .")].join("\n"));
  expect(checkNoSolution(board).finding).toBe("refuted");
  const results = klotski.solvers.map((solver) => attempt(klotski, solver, board));
  expect(results.map(({ status }) => status)).toEqual(results.map(() => "solved"));
  expect(results.find(({ optimal }) => optimal === "steps").steps).toBe(4);
});
