import { attempt } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { sokoban } from "./index.ts";
import { printLevel } from "./level.ts";
import { fewestMoves, fewestPushes } from "./testing/plain-search.ts";
import { type LevelShape, randomLevel } from "./testing/random-level.ts";

const SHAPES: [string, LevelShape][] = [
  ["plain", { maxSide: 6 }],
  ["crowded", { maxSide: 4, maxBoxes: 5 }],
  ["spare-goal", { spareGoals: 2 }],
  ["circular", { circular: true }],
  ["circular spare-goal", { circular: true, spareGoals: 1 }],
];
const LEVELS_OF_A_SHAPE = 60;
/** Only `sat` may stop without an answer: it cannot always prove that there is no solution. */
const SAT_STATE_LIMIT = 2000;

describe.each(SHAPES)("on %s levels", (_, shape) => {
  const circular = shape.circular ?? false;
  const cases = Array.from({ length: LEVELS_OF_A_SHAPE }, (_, seed) => {
    const level = randomLevel(seed, shape);
    return { level, pushes: fewestPushes(level, circular), moves: fewestMoves(level, circular) };
  });

  it("the sample has both solvable and unsolvable ones", () => {
    expect(new Set(cases.map(({ pushes }) => pushes === null)).size).toBe(2);
  });

  it.each(sokoban.solvers.map((solver) => [solver.name, solver] as const))(
    "%s agrees with unpruned search",
    (name, solver) => {
      for (const { level, ...fewest } of cases) {
        const mayGiveUp = name === "sat" && fewest.pushes === null;
        const limits = mayGiveUp ? { states: SAT_STATE_LIMIT } : {};
        const result = attempt(sokoban, solver, level, { options: { circular }, limits });
        if (mayGiveUp && result.status === "gave-up") continue;
        expect(result.status, printLevel(level)).toBe(fewest.pushes === null ? "unsolvable" : "solved");
        if (result.status !== "solved") continue;
        if (name.startsWith("optimal-")) expect(`optimal-${result.optimal}`).toBe(name);
        if (result.optimal === "pushes") expect(result.pushes, printLevel(level)).toBe(fewest.pushes);
        if (result.optimal === "moves") expect(result.moves, printLevel(level)).toBe(fewest.moves);
      }
    },
  );
});
