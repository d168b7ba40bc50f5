import { expect, test } from "vitest";
import { bestOf, resultOf } from "./choose-result.ts";

test("the best result is the shortest solution, then a proof, then the newest", () => {
  const [gaveUp, proof] = [{ status: "gave-up" }, { status: "unsolvable" }];
  const solved = (pushes, moves) => ({ status: "solved", pushes, moves });
  expect(bestOf([gaveUp, solved(5, 9), solved(4, 30), solved(4, 20)], ["pushes", "moves"])).toEqual(solved(4, 20));
  expect(bestOf([gaveUp, proof], [])).toBe(proof);
  expect(bestOf([gaveUp, { status: "error" }], [])).toBe(gaveUp);
});

test("a run's result is never taken from another run or repeat", () => {
  const results = [
    { runId: "1", position: 1, repeat: 1 },
    { runId: "1", position: 7, repeat: 1 },
  ];
  expect(resultOf(results, { runId: "1", position: 7, repeat: 1 })).toBe(results[1]);
  expect(resultOf(results, { runId: "2", position: 7, repeat: 1 })).toBeUndefined();
  expect(resultOf(results, { runId: "1", position: 7, repeat: 2 })).toBeUndefined();
});
