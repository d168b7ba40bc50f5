import { describe, expect, it } from "vitest";
import { pairUp } from "../compare/pairs.ts";
import { finish } from "../steps.ts";
import { failed, gaveUp, many, rejected, solved, tableOf, unsolvable } from "../testing/runs.ts";
import { reduceScores, withoutResult } from "./score.ts";

const timed = (...times: number[]) => times.map((cpuMs) => solved({ cpuMs }));

describe("repeats", () => {
  it("are reduced by their median", () => {
    expect(reduceScores(timed(100, 2, 10)).cpuMs).toBe(10);
    expect(reduceScores(timed(100, 2, 10, 20))).toMatchObject({ cpuMs: 15, repeatsDisagree: false });
  });

  it("count giving up as slower than any answer", () => {
    expect(reduceScores([...timed(1, 9), gaveUp()])).toMatchObject({
      status: "solved",
      cpuMs: 9,
      repeatsDisagree: true,
    });
    expect(reduceScores([gaveUp(), ...timed(5)])).toMatchObject({ status: "solved", cpuMs: 5, explored: 1000 });
    expect(reduceScores([...timed(5), gaveUp(), gaveUp()])).toMatchObject({ status: "gave-up", lengths: [null, null] });
  });

  it("never hide an error, and use what an unfinished run has", () => {
    expect(reduceScores([solved(), failed(), solved()]).status).toBe("failed");
    expect(reduceScores([withoutResult("pending"), solved()]).status).toBe("solved");
  });

  it("pass over rejected answers and unmeasured results, unless there is nothing else", () => {
    const unmeasured = gaveUp("time", { backstop: true });
    expect(reduceScores([rejected(), rejected(), solved()]).status).toBe("solved");
    expect(reduceScores([unmeasured, unmeasured, ...timed(5)])).toMatchObject({ status: "solved", cpuMs: 5 });
    expect(reduceScores([unmeasured, gaveUp()]).status).toBe("gave-up");
    expect(reduceScores([withoutResult("pending"), rejected()]).status).toBe("rejected");
  });

  it("claim no optimum for a length that nobody called optimal", () => {
    const repeats = [solved({ pushes: 8, optimal: "pushes" }), solved(), solved()];
    expect(reduceScores(repeats)).toMatchObject({ lengths: [10, 40], optimal: null });
  });
});

describe("a run's table", () => {
  it("gives back what it was given", () => {
    const scores = [
      solved({ cpuMs: 86_399_999.999, explored: 2 ** 45 + 1, optimal: "moves" }),
      null,
      reduceScores([unsolvable(), gaveUp("states"), gaveUp("states")]),
      gaveUp("time", { backstop: true }),
    ];
    const table = tableOf(scores);
    expect(many(5, (position) => table.get(position))).toEqual([null, ...scores]);
  });

  it("folds duplicates into the first, even if the run lacks that one", () => {
    const table = tableOf([null, solved({ cpuMs: 7 }), ...timed(1, 9, 2)]);
    finish(table.foldDuplicates(Int32Array.of(0, 3, 0, 4, 5, 0)));
    expect(many(5, (index) => table.get(index + 1)?.cpuMs)).toEqual([2, 7, undefined, undefined, undefined]);
  });

  it("finds one odd result among very many duplicates", () => {
    const table = tableOf([...many(4999, () => solved()), unsolvable()]);
    finish(table.foldDuplicates(Int32Array.from({ length: 5001 }, (_, position) => (position + 1) % 5001)));
    expect(table.get(1)).toMatchObject({ status: "solved", everUnsolvable: true });
  });
});

it("pairs two collections in the head's order", () => {
  const pairs = pairUp(tableOf([solved(), solved(), null]), tableOf(timed(1, 1, 1)), Int32Array.of(0, 3, 0, 1));
  expect([...pairs.headPositions]).toEqual([1, 2, 3, 0]);
  expect([...pairs.basePositions]).toEqual([0, 0, 1, 2]);
});
