import { expect, test } from "vitest";
import { lineNames } from "./lines.ts";

const run = (rest) => ({ solver: "a", timeLimitMs: 1000, memoryLimitMb: 64, stateLimit: null, options: {}, ...rest });

test.each([
  ["other solvers' settings", [{}, {}, { solver: "b", timeLimitMs: 5 }], ["a", "a", "b"]],
  ["time limits", [{}, { timeLimitMs: 5 }], ["a · 1 s", "a · 5 ms"]],
  ["state limits", [{}, { stateLimit: 2000 }], ["a", "a · 2K states"]],
  ["options", [{ options: { x: 1, y: 1 } }, { options: { x: 2, y: 1 } }], ["a · x=1", "a · x=2"]],
  ["a new option", [{}, { options: { x: 1 } }], ["a", "a · x=1"]],
])("trend lines, given %s", (_, runs, names) => {
  expect(lineNames(runs.map(run))).toEqual(names);
});
