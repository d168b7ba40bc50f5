import { spawnSync } from "node:child_process";
import { sat } from "@solveyard/sat";
import { attempt, Budget, textSource } from "@solveyard/solver";
import { describe, expect, it, test } from "vitest";
import { sokoban } from "../index.ts";
import { loadLevel, printLevel } from "../level.ts";
import { Board } from "../search/board.ts";
import { pushOf } from "../search/lurd.ts";
import { fewestPushes } from "../testing/plain-search.ts";
import { type LevelShape, randomLevel } from "../testing/random-level.ts";
import { READ_LIMITS } from "../testing/reading.ts";
import { encodeLevel, satSolver } from "./index.ts";
import { withoutLoops } from "./loops.ts";

const SHAPES: [string, LevelShape][] = [
  ["plain", { maxSide: 6 }],
  ["crowded", { maxSide: 4, maxBoxes: 5 }],
  ["many-box", { maxSide: 6, maxBoxes: 4 }],
  ["spare-goal", { spareGoals: 2 }],
  ["circular", { circular: true }],
  ["circular spare-goal", { circular: true, spareGoals: 1 }],
];
const HORIZON_IF_UNSOLVABLE = 6;
/** Refuting the horizon below a longer plan takes seconds. */
const MOST_PUSHES = 12;
const hasMinisat = spawnSync("minisat", ["--help"]).error === undefined;

const dimacs = (level, horizon, circular) => [...encodeLevel(level, horizon, { circular })].join("");

function ourVerdict(text) {
  const [reading] = sat.parse(textSource(text), READ_LIMITS);
  expect(reading).toMatchObject({ type: "puzzle", warnings: [] });
  return attempt(sat, sat.solvers[0], reading.puzzle).status;
}

describe.each(SHAPES)("on %s levels", (_, shape) => {
  const circular = shape.circular ?? false;
  const cases = Array.from({ length: 50 }, (_, seed) => {
    const level = randomLevel(1000 + seed, shape);
    return { level, pushes: fewestPushes(level, circular) };
  }).filter(({ pushes }) => pushes <= MOST_PUSHES);
  /** The horizons on both sides of the fewest pushes, with the status that each formula must have. */
  const formulas = cases.flatMap(({ level, pushes }) => {
    const horizons = pushes === null ? [0, HORIZON_IF_UNSOLVABLE] : [Math.max(pushes - 1, 0), pushes, pushes + 3];
    return horizons.map((horizon) => ({
      level,
      horizon,
      status: horizon >= (pushes ?? Infinity) ? "solved" : "unsolvable",
    }));
  });

  it.each([
    ["cdcl", Infinity],
    ["dpll", 6],
  ])("the %s engine agrees with unpruned search, and gives up one push short", (engine, mostPushes) => {
    const run = (level, horizon) => attempt(sokoban, satSolver, level, { options: { circular, engine, horizon } });
    const seen = { solvable: 0, unsolvable: 0 };
    for (const { level, pushes } of cases) {
      if (pushes === null) {
        expect(["gave-up", "unsolvable"], printLevel(level)).toContain(run(level, HORIZON_IF_UNSOLVABLE).status);
        seen.unsolvable++;
      } else if (pushes <= mostPushes) {
        expect(run(level, pushes), printLevel(level)).toMatchObject({ status: "solved", pushes });
        expect(run(level, 1000).status, printLevel(level)).toBe("solved");
        if (pushes > 0) expect(run(level, pushes - 1)).toMatchObject({ status: "gave-up", limit: null });
        seen.solvable++;
      }
    }
    expect(Math.min(seen.solvable, seen.unsolvable)).toBeGreaterThan(2);
  });

  it("the formula is satisfiable just from the fewest pushes on", () => {
    for (const { level, horizon, status } of formulas) {
      expect(ourVerdict(dimacs(level, horizon, circular)), `${horizon}\n${printLevel(level)}`).toBe(status);
    }
  });

  test.skipIf(!hasMinisat)("MiniSat agrees with our verdict on the formula", () => {
    for (const { level, horizon } of formulas.slice(0, 25)) {
      const input = dimacs(level, horizon, circular);
      const { status } = spawnSync("minisat", ["-verb=0"], { input });
      expect({ 10: "solved", 20: "unsolvable" }[status], `${horizon}\n${printLevel(level)}`).toBe(ourVerdict(input));
    }
  });
});

describe("sat", () => {
  it("does not let a ring of floor vouch for its own reach", () => {
    // The only push that helps is from the room on the right, which the box shuts off.
    const level = loadLevel("########\n####   #\n#@.$   #\n########\n");
    expect(ourVerdict(dimacs(level, 1, false))).toBe("unsolvable");
  });

  it("cuts a plan's loops, and its pushes after the level is solved", () => {
    const board = new Board(loadLevel("########\n#      #\n#  $ . #\n#@     #\n########\n"));
    const [left, right] = [(from) => pushOf(board.boxes[0] + from, 0), (from) => pushOf(board.boxes[0] + from, 2)];
    const plan = [left(0), right(-1), right(0), left(1), right(0), right(1), left(2), right(1)];
    expect(withoutLoops(board, plan, new Budget())).toEqual([right(0), right(1)]);
  });

  it("passes over horizons that are hard to refute", () => {
    const level = loadLevel("#########\n#       #\n# $$$$  #\n# @ #   #\n### # ###\n#   ....#\n#       #\n#########\n");
    expect(attempt(sokoban, satSolver, level, { limits: { states: 200_000 } }).status).toBe("solved");
  });

  it("refuses to write a formula that the reader would refuse", () => {
    const floor = `#${" ".repeat(20)}#\n`.repeat(9);
    const level = loadLevel(`${"#".repeat(22)}\n${floor}#${"  @ $ .".padEnd(20)}#\n${floor}${"#".repeat(22)}\n`);
    expect(() => dimacs(level, 10_000, false)).toThrow("limit of 10000000 variables");
  });

  it("proves a level unsolvable when a box can reach no goal", () => {
    expect(attempt(sokoban, satSolver, loadLevel("#####\n#$@.#\n#####\n")).status).toBe("unsolvable");
  });

  it("gives up at a limit, with its horizon and counters", () => {
    const level = loadLevel("########\n#      #\n# $$$  #\n# @ ...#\n#      #\n########\n");
    expect(attempt(sokoban, satSolver, level, { limits: { states: 2 } })).toMatchObject({
      status: "gave-up",
      limit: "states",
      stats: { decisions: 2, horizon: 9 },
    });
    expect(attempt(sokoban, satSolver, level, { limits: { memoryBytes: 20_000 } }).limit).toBe("memory");
  });
});
