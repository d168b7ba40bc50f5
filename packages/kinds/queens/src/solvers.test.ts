import { readFileSync } from "node:fs";
import { attempt, Budget, Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { queens } from "./index.ts";
import { Lines } from "./search/lines.ts";
import { MAX_TRACE_POINTS } from "./search/trace.ts";
import { canComplete, puzzleOf, randomPins, readAll } from "./testing/puzzles.ts";

const solve = (name, text, settings = {}) =>
  attempt(
    queens,
    queens.solvers.find((solver) => solver.name === name),
    puzzleOf(String(text)),
    settings,
  );
const pinned = (size, pins) => `${size} ${pins.join(" ")}`;

describe.each(["auto", "backtracking"])("%s", (name) => {
  it("solves every size to 100 but 2 and 3", () => {
    for (let size = 1; size <= 100; size++) {
      expect(solve(name, size).status, `${size}`).toBe(size === 2 || size === 3 ? "unsolvable" : "solved");
    }
  });

  it.each(["8 0,0 5,5", "8 0,3 5,3", "8 2,1 2,4", "8 0,7 7,0", "4 0,0", "6 0,0"])("proves %s unsolvable", (text) => {
    expect(solve(name, text).status).toBe("unsolvable");
  });

  it.each([
    [4, 12, 3, 400],
    [13, 40, 8, 200],
  ])("agrees with plain search on sizes %i to %i with pins", (low, high, leastFree, count) => {
    const random = new Random(low);
    const statuses = new Set();
    for (let seed = 0; seed < count; seed++) {
      const size = low + random.below(high - low + 1);
      const pins = randomPins(size, size - leastFree - random.below(6), random);
      const { status } = solve(name, pinned(size, pins), { seed });
      expect(status, pinned(size, pins)).toBe(canComplete(size, pins) ? "solved" : "unsolvable");
      statuses.add(status);
    }
    expect(statuses.size).toBe(2);
  });

  it("completes a solution from which queens are taken, on both sides of a mask's word", () => {
    const rows = solve("auto", 300).solution.split(" ");
    for (const free of [0, 1, 31, 32, 33, 64, 65]) {
      const pins = rows.map((row, column) => [column, row]).filter(([column]) => (column * 7) % 300 >= free);
      expect(solve(name, pinned(300, pins)).status, `${free}`).toBe("solved");
    }
  });

  it("is not bound by starting rows", () => {
    expect(solve(name, "4 start 0,0 1,0 2,0 3,0").status).toBe("solved");
  });
});

describe("auto", () => {
  it("writes rows of up to seven digits", () => {
    expect(solve("auto", 1_000_003).status).toBe("solved");
  });

  it.each(["column", "row"])("proves at once that pins leave no room in a %s of a large board", (line) => {
    const size = 30_000;
    const random = new Random(1);
    const lines = new Lines(puzzleOf(String(size)), new Budget());
    const pins = [];
    lines.reset();
    for (let row = 0; row < size; row++) {
      while (lines.isFree(0, row)) {
        const column = 1 + random.below(size - 1);
        if (lines.tryPlace(column, row)) pins.push(line === "column" ? [column, row] : [row, column]);
      }
    }
    expect(solve("auto", pinned(size, pins), { limits: { memoryBytes: 2 ** 20 } }).status).toBe("unsolvable");
  });

  it("agrees with backtracking where so many columns are free that it starts greedily", () => {
    const random = new Random(1);
    const statuses = new Set();
    for (let seed = 0; seed < 60; seed++) {
      const text = pinned(120, randomPins(120, 103 - random.below(12), random));
      const { status } = solve("auto", text, { seed });
      expect(status, text).toBe(solve("backtracking", text).status);
      statuses.add(status);
    }
    expect(statuses).toEqual(new Set(["solved", "unsolvable"]));
  });

  it("keeps starting rows that are a solution", () => {
    expect(solve("auto", "4 start 0,1 1,3 2,0 3,2").solution).toBe("1 3 0 2");
    expect(solve("auto", "4 start 0,2 1,0 2,3 3,1").solution).toBe("2 0 3 1");
  });

  it("solves every example but those that have no solution", () => {
    const examples = readAll(readFileSync(new URL("../../../../examples/queens/boards.txt", import.meta.url)));
    const others = examples.filter(({ puzzle }) => attempt(queens, queens.solvers[0], puzzle).status !== "solved");
    expect(others.map(({ title }) => title)).toEqual([
      "2 queens",
      "3 queens",
      "A corner queen that leaves no solution",
    ]);
  });
});

describe.each(["min-conflicts", "tabu", "late-acceptance"])("%s", (name) => {
  it.each(["greedy", "first-fit", "random"])("solves after the %s construction", (construction) => {
    for (const text of [1, 4, 5, 6, 7, 8, 9, 10, 32, 256, "8 3,1 4,3", "30 0,0 7,20 start 1,1 2,1"]) {
      expect(solve(name, text, { options: { construction } }).status, `${text}`).toBe("solved");
    }
  });

  it("solves 5,000 queens", () => {
    expect(solve(name, 5000).status).toBe("solved");
  });

  it.each([2, 3, "4 0,0", "8 0,0 5,5", "8 2,1 2,4"])("gives up on %s, and proves nothing", (text) => {
    expect(solve(name, text, { options: { restarts: 3 } })).toMatchObject({ status: "gave-up", limit: null });
  });

  it("starts from the given rows, and traces its best score from theirs", () => {
    const starts = Array.from({ length: 256 }, (_, column) => [column, 0]);
    const { stats, explored } = solve(name, `256 start ${starts.join(" ")}`);
    expect(stats).toMatchObject({ movesEvaluated: explored, bestScore: 0 });
    expect(stats.trace[0]).toEqual([0, -(256 * 255) / 2]);
    expect(stats.trace.at(-1)).toEqual([explored, 0]);
    expect(stats.trace.length).toBeLessThanOrEqual(MAX_TRACE_POINTS);
    for (const [at, [moves, score]] of stats.trace.slice(1).entries()) {
      expect(moves).toBeGreaterThan(stats.trace[at][0]);
      expect(score).toBeGreaterThan(stats.trace[at][1]);
    }
  });

  it("reports its best score when a limit stops it", () => {
    const result = solve(name, 3, { limits: { states: 1000 } });
    expect(result).toMatchObject({ status: "gave-up", limit: "states", stats: { bestScore: -1 } });
  });
});

it.each([
  ["min-conflicts", { noise: 0.5 }],
  ["min-conflicts", { patience: 2 }],
  ["tabu", { tenure: 30 }],
  ["tabu", { sample: 2 }],
  ["late-acceptance", { history: 100 }],
])("%s heeds %j", (name, options) => {
  const effort = (more) => solve(name, 64, { options: { construction: "random", ...more } }).explored;
  expect(effort(options)).not.toBe(effort({}));
});

describe.each(queens.solvers.map(({ name }) => name))("%s", (name) => {
  it("repeats itself with one seed, and searches anew with another", () => {
    const [first, again, other] = [1, 1, 2].map((seed) => solve(name, 50, { seed }));
    expect(again).toMatchObject({ solution: first.solution, explored: first.explored, stats: first.stats });
    expect(other.solution).not.toBe(first.solution);
  });

  it.each([
    ["states", { states: 100 }],
    ["memory", { memoryBytes: 10_000 }],
    ["time", { timeMs: 0 }],
  ])("gives up at the %s limit", (limit, limits) => {
    expect(solve(name, 3000, { limits })).toMatchObject({ status: "gave-up", limit });
  });
});
