import { sokoban } from "@solveyard/sokoban";
import { attempt } from "@solveyard/solver";
import { expect, test } from "vitest";

const LEVEL = sokoban.load("######\n#@ $.#\n######\n");

function tryWith(search, settings = {}) {
  const solver = { name: "test", description: "", options: [], solve: (_level, context) => search(context) };
  return attempt(sokoban, solver, LEVEL, settings);
}

test("lengths come from the checker", () => {
  const result = tryWith(() => ({ status: "solved", solution: "rR", optimal: "moves" }));
  expect(result).toMatchObject({ status: "solved", moves: 2, pushes: 1, optimal: "moves" });
});

test("a wrong solution is an error, which keeps its text and has no evidence", () => {
  const result = tryWith(() => ({ status: "solved", solution: "r", optimal: "moves" }));
  const message = expect.stringContaining("the checker rejected");
  expect(result).toMatchObject({
    status: "error",
    solution: "r",
    evidence: null,
    reason: "unfinished",
    optimal: null,
    message,
  });
});

test("a solver that throws is an error, and keeps its counters", () => {
  const result = tryWith(({ stats }) => {
    stats.rounds = 3;
    throw new Error("out of ideas");
  });
  expect(result).toMatchObject({ status: "error", message: "the solver failed: out of ideas", stats: { rounds: 3 } });
});

test.each(["solved", "unsolvable"])("%s after the time limit is gave-up", (status) => {
  let now = 0;
  const late = () => {
    now = 11;
    return { status, solution: "rR" };
  };
  const result = tryWith(late, { limits: { timeMs: 10 }, clockMs: () => now });
  expect(result).toMatchObject({ status: "gave-up", limit: "time", solution: null, cpuMs: 11 });
});

test.each([
  ["states", { states: 100 }, (budget) => budget.explore(), { explored: 100 }],
  ["memory", { memoryBytes: 1000 }, (budget) => budget.allocate(Int32Array, 100), { peakBytes: 800 }],
  ["time", { timeMs: 5 }, (budget) => budget.work(1), { explored: 0 }],
])("the %s limit stops an endless search", (limit, limits, step, counters) => {
  const endless = ({ budget }) => {
    for (;;) step(budget);
  };
  expect(tryWith(endless, { limits })).toMatchObject({ status: "gave-up", limit, ...counters });
});

test("a growing table counts both copies while it grows, and then one", () => {
  const result = tryWith(({ budget, stats }) => {
    budget.grow(budget.allocate(Uint8Array, 100), 200);
    stats.held = budget.heldBytes;
    return { status: "gave-up" };
  });
  expect(result).toMatchObject({ status: "gave-up", limit: null, peakBytes: 300, stats: { held: 200 } });
});
