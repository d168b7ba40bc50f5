import { attempt } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { WAREHOUSE } from "../auto/testing/samples.ts";
import { sokoban } from "../index.ts";
import { type Level, loadLevel, printLevel } from "../level.ts";
import { fewestMoves, fewestOfBoth, fewestPushes } from "../testing/plain-search.ts";
import { type LevelShape, randomLevel } from "../testing/random-level.ts";
import { optimalMoves, optimalPushes } from "./index.ts";

const MEASURES = [
  ["pushes", optimalPushes, fewestPushes],
  ["moves", optimalMoves, fewestMoves],
] as const;

const SHAPES: [string, LevelShape][] = [
  ["plain", { maxSide: 6 }],
  ["wide", { maxSide: 11, maxBoxes: 2 }],
  ["crowded", { maxSide: 4, maxBoxes: 6 }],
  ["spare-goal", { spareGoals: 2 }],
  ["circular", { circular: true }],
  ["circular spare-goal", { circular: true, spareGoals: 1 }],
];
const FIRST_SEED = 1000;
const LEVELS_OF_A_SHAPE = 40;

const level = (...rows: string[]): Level => loadLevel(rows.join("\n"));

describe.each(MEASURES)("the search for fewest %s", (measure, solver, fewest) => {
  describe.each(SHAPES)("on %s levels", (_, shape) => {
    const options = { circular: shape.circular ?? false };
    const cases = Array.from({ length: LEVELS_OF_A_SHAPE }, (_, at) => {
      const puzzle = randomLevel(FIRST_SEED + at, shape);
      return { puzzle, text: printLevel(puzzle), optimum: fewest(puzzle, options.circular) };
    });

    it("finds the length that unpruned search finds", () => {
      expect(new Set(cases.map(({ optimum }) => optimum === null)).size).toBe(2);
      for (const { puzzle, text, optimum } of cases) {
        const result = attempt(sokoban, solver, puzzle, { options });
        const solved = { status: "solved", optimal: measure, [measure]: optimum };
        expect(result, text).toMatchObject(optimum === null ? { status: "unsolvable", optimal: null } : solved);
        expect(result.stats.lowerBound).toBeUndefined();
      }
    });

    it("with `secondary`, finds the least of the other measure among the optimal solutions", () => {
      for (const { puzzle, text, optimum } of cases.slice(0, LEVELS_OF_A_SHAPE / 2)) {
        if (optimum === null) continue;
        const result = attempt(sokoban, solver, puzzle, { options: { ...options, secondary: true } });
        expect(result, text).toMatchObject({ optimal: measure, ...fewestOfBoth(puzzle, measure, options.circular) });
      }
    });

    it("with `secondary`, keeps the optimal solution if the second search gives up", () => {
      for (const { puzzle, text, optimum } of cases) {
        if (optimum === null) continue;
        const limits = { states: attempt(sokoban, solver, puzzle, { options }).explored };
        const result = attempt(sokoban, solver, puzzle, { options: { ...options, secondary: true }, limits });
        expect(result, text).toMatchObject({ status: "gave-up", evidence: "checked", [measure]: optimum });
      }
    });

    it("gives up with a lower bound that rises with effort and never passes the optimum", () => {
      let rises = 0;
      for (const { puzzle, text, optimum } of cases) {
        for (let states = 0, before = 0; ; states = 2 * states + 1) {
          const result = attempt(sokoban, solver, puzzle, { options, limits: { states } });
          if (result.status !== "gave-up") break;
          const bound = Number(result.stats.lowerBound);
          expect(result).toMatchObject({ limit: "states", optimal: null });
          expect(result[measure]).toBe(result.stats.upperBound ?? null);
          expect(bound, text).toBeGreaterThanOrEqual(Math.max(before, 1));
          expect(bound, text).toBeLessThanOrEqual(optimum ?? Infinity);
          if (states > 0 && bound > before) rises++;
          before = bound;
        }
      }
      expect(rises).toBeGreaterThan(0);
    });
  });

  it("has the empty solution for a level that starts solved", () => {
    const result = attempt(sokoban, solver, level("######", "#@ * #", "######"));
    expect(result).toMatchObject({ status: "solved", solution: "", optimal: measure });
  });

  it("stops at the memory limit", () => {
    const open = level("#".repeat(12), "#@         #", "# $$$$$$   #", "#          #", "#   ...... #", "#".repeat(12));
    const result = attempt(sokoban, solver, open, { limits: { memoryBytes: 2000 } });
    expect(result).toMatchObject({ status: "gave-up", limit: "memory" });
    expect(result.peakBytes).toBeLessThanOrEqual(2000);
  });
});

describe("on a level with a goal room", () => {
  it("the fewest pushes of sixteen boxes are proved within few states", () => {
    const hall = level(
      "#####################",
      "#....  #            #",
      "#....  # $ $ $ $ $  #",
      "#....    $  # #     #",
      "#....  # $ $ $ $ $  #",
      "######## $ $$  $ $@ #",
      "       #            #",
      "       ##############",
    );
    const result = attempt(sokoban, optimalPushes, hall, { limits: { states: 100_000 } });
    expect(result).toMatchObject({ status: "solved", optimal: "pushes", stats: { strategy: "relaxation" } });
  });

  it("the search for fewest moves gives up with both bounds, and the solution behind the upper one", () => {
    const { status, stats, moves, evidence } = attempt(sokoban, optimalMoves, WAREHOUSE, {
      limits: { states: 40_000 },
    });
    expect([status, stats.boundMeasure]).toEqual(["gave-up", "moves"]);
    expect(stats.upperBound).toBeGreaterThan(stats.lowerBound);
    expect([moves, evidence]).toEqual([stats.upperBound, "checked"]);
  });
});
