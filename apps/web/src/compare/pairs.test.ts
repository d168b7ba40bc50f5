import { expect, test } from "vitest";
import { suggestPairs } from "./pairs.ts";

const run = (id, collectionId, rest = {}) => ({ id, collectionId, state: "finished", parentId: null, ...rest });
const ids = (runs, collections) => suggestPairs(runs, collections).map(({ base, head }) => [base.id, head.id]);

test("the latest run is set against the baseline, or else against the run before", () => {
  const runs = [run("3", "a"), run("2", "a"), run("1", "a")];
  expect(ids(runs, [{ id: "a", baselineRunId: "1" }])).toEqual([["1", "3"]]);
  expect(ids(runs, [{ id: "a", baselineRunId: "3" }])).toEqual([["2", "3"]]);
  expect(ids(runs, [])).toEqual([["2", "3"]]);
});

test("retries, unfinished runs and lone runs make no pair", () => {
  const runs = [run("4", "a", { parentId: "1" }), run("3", "a", { state: "running" }), run("2", "b"), run("1", "a")];
  expect(ids(runs, [])).toEqual([]);
});
