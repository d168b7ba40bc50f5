import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MAX_CONFLICTS_LISTED } from "./check.ts";
import { queens } from "./index.ts";
import { attackingPairs, puzzleOf } from "./testing/puzzles.ts";

const SETTINGS = { seed: 1, numRuns: 500 };
const check = (text, solution) => queens.check(puzzleOf(String(text)), solution, {});

describe("the checker", () => {
  it.each(["1 3 0 2", " 1  3\n0\t2\n", "[1, 3, 0, 2]", "1,3,0,2"])("accepts %j", (solution) => {
    expect(check(4, solution)).toMatchObject({ valid: true, message: null, details: { score: 0, conflicts: [] } });
  });

  it("lists each attacking pair under its constraint", () => {
    expect(check(4, "1 0 1 -")).toEqual({
      valid: false,
      reason: "unfinished",
      message: "column 3 has no row; 3 pairs of queens attack, first columns 0 and 2 (horizontal)",
      details: {
        score: -3,
        unassigned: 1,
        constraints: { horizontal: 1, "ascending diagonal": 1, "descending diagonal": 1 },
        conflicts: [
          { constraint: "horizontal", columns: [0, 2], rows: [1, 1] },
          { constraint: "ascending diagonal", columns: [0, 1], rows: [1, 0] },
          { constraint: "descending diagonal", columns: [1, 2], rows: [0, 1] },
        ],
        conflictsOmitted: 0,
      },
    });
  });

  it("finds the pairs that a full recount finds, each once", () => {
    const placements = fc
      .integer({ min: 1, max: 40 })
      .chain((size) => fc.array(fc.integer({ min: -1, max: size - 1 }), { minLength: size, maxLength: size }));
    const property = fc.property(placements, (rows) => {
      const pairs = attackingPairs(rows);
      const { valid, details } = check(rows.length, rows.join(" "));
      expect(details.conflicts.map(({ columns }) => columns).sort()).toEqual(pairs.sort());
      expect(details.score).toBe(0 - pairs.length);
      expect(valid).toBe(pairs.length === 0 && !rows.includes(-1));
    });
    fc.assert(property, SETTINGS);
  });

  it("accepts just the 4 solutions among the 46,656 placements of 6 queens", () => {
    const puzzle = puzzleOf("6");
    const placements = Array.from({ length: 6 ** 6 }, (_, at) => [...at.toString(6).padStart(6, "0")].join(" "));
    expect(placements.filter((placement) => queens.check(puzzle, placement, {}).valid)).toHaveLength(4);
  });

  it("scores more pairs than it lists", () => {
    const { score, conflicts, conflictsOmitted } = check(100_000, "0 ".repeat(100_000)).details;
    expect(score).toBe(-4_999_950_000);
    expect([conflicts.length, conflictsOmitted]).toEqual([MAX_CONFLICTS_LISTED, 4_999_950_000 - MAX_CONFLICTS_LISTED]);
  });

  it.each([
    ["4 0,2", "1 3 0 2", "the queen in column 0 is pinned to row 2"],
    [4, "1 3 0", "the placement has 3 rows, but the board has 4 columns"],
    [4, "1 3 0 2 1", "the placement has 5 rows, but the board has 4 columns"],
    [4, "2 4 1 3", "row 4 in column 1 is off the board"],
    [4, "1 3 0 4294967298", "row 4294967298 in column 3 is off the board"],
    [4, "1 3 0 -2", "row -2 in column 3 is off the board"],
    [4, "1 3.0 0 2", '"3.0" in column 1 is not a row'],
  ])("says why %s is not solved by %s", (text, solution, message) => {
    expect(check(text, solution)).toMatchObject({ valid: false, message: expect.stringContaining(message) });
  });

  it("gives a reason for any text that it rejects", () => {
    const property = fc.property(fc.string({ unit: fc.constantFrom(..."01239 ,-[]\né😀") }), (solution) => {
      const { valid, message } = check(4, solution);
      expect(valid).toBe(message === null);
    });
    fc.assert(property, SETTINGS);
  });
});

it.each([
  ["4", "256", 2.408],
  ["8", "16777216", 7.225],
  ["256", "10^616", 616.509],
  ["4 0,1", "64", 1.806],
  ["10000000", "10^70000000", 7e7],
])("the search space of %s is %s", (text, searchSpace, log10) => {
  expect(queens.facts(puzzleOf(text))).toMatchObject({ searchSpace, searchSpaceLog10: expect.closeTo(log10) });
});

it("draws pinned queens apart from the others", () => {
  expect(queens.draw(puzzleOf("4 0,1"), "1 3 0 2")).toBe(". . Q .\nP . . .\n. . . Q\n. Q . .");
});
