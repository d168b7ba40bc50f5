import { type AttemptSettings, attempt } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { sokoban } from "../index.ts";
import { loadLevel } from "../level.ts";
import { auto } from "./index.ts";
import { PORTFOLIO } from "./portfolio.ts";
import { CHEQUERS, scrambled, WAREHOUSE } from "./testing/samples.ts";

const HUGE = { width: 49, height: 44, boxes: 480, wallShare: 0.02 };
const TANGLED = scrambled(2, { ...HUGE, steps: 3000 }).level;

function run(level, settings: AttemptSettings = {}) {
  return attempt(sokoban, auto, level, { ...settings, limits: { states: 200_000, ...settings.limits } });
}

describe("auto", () => {
  it("fills a goal room, and names the strategy", () => {
    const { status, stats, pushes, optimal } = run(WAREHOUSE);
    expect({ status, optimal }).toEqual({ status: "solved", optimal: null });
    expect(PORTFOLIO.map(({ name }) => name)).toContain(stats.strategy);
    expect(pushes).toBeLessThanOrEqual(stats.pushesFound);
  });

  it("repeats exactly, whatever the clock says", () => {
    let now = 0;
    const first = run(WAREHOUSE);
    const second = run(WAREHOUSE, { clockMs: () => (now += 1000), limits: { timeMs: 1e12 } });
    for (const field of ["solution", "explored", "stats", "peakBytes"]) expect(second[field]).toEqual(first[field]);
  });

  it.each([0, 40])("solves a 49 by 44 board with 480 boxes and %i spare goals", (spareGoals) => {
    const { level } = scrambled(2, { ...HUGE, spareGoals, steps: 40 });
    expect(run(level, { limits: { states: 1000 } }).status).toBe("solved");
  });

  it("gives up at the limit on effort, and finds the same solution within it", () => {
    const { level } = scrambled(0, { width: 14, height: 12, boxes: 36, wallShare: 0.1, steps: 60_000 });
    const { solution, stats } = run(level);
    expect(run(level, { options: { effort: stats.effort } }).solution).toBe(solution);
    expect(run(level, { options: { effort: stats.effort >> 1 } })).toMatchObject({
      status: "gave-up",
      limit: null,
    });
  });

  it("stops at the limit on states", () => {
    expect(run(TANGLED, { limits: { states: 200 } })).toMatchObject({ limit: "states", explored: 200 });
  });

  it("stops at a limit on memory that is too small for the level", () => {
    const { limit, peakBytes } = run(TANGLED, { limits: { memoryBytes: 2 ** 19 } });
    expect(limit).toBe("memory");
    expect(peakBytes).toBeLessThanOrEqual(2 ** 19);
  });

  it("starts again when its memory is full, and stays within the limit", () => {
    const options = { effort: 900 };
    const memoryBytes = Math.floor(run(CHEQUERS, { options, limits: { states: Infinity } }).peakBytes * 0.7);
    const { limit, peakBytes } = run(CHEQUERS, { options, limits: { memoryBytes, states: Infinity } });
    expect(limit).toBeNull();
    expect(peakBytes).toBeLessThanOrEqual(memoryBytes);
  });

  it("stops at the limit on time", () => {
    let now = 0;
    expect(run(TANGLED, { clockMs: () => now++, limits: { timeMs: 50 } }).limit).toBe("time");
  });
});

it("the complete search proves at once that two boxes cannot share the one goal that they reach", () => {
  const level = loadLevel("#########\n# $ . $ #\n#       #\n#  . @  #\n#########");
  expect(run(level)).toMatchObject({ status: "unsolvable", explored: 1 });
});
