import { Budget, NO_LIMITS } from "@solveyard/solver";
import { expect, it } from "vitest";
import { NO_SQUARES } from "../puzzle.ts";
import { Lines } from "./lines.ts";
import { Plan } from "./plan.ts";
import { solvedWith } from "./solution.ts";

const SIZE = 1_000_000;
const columns = Int32Array.from({ length: SIZE / 2 }, (_, column) => column);
const squares = { columns, rows: columns.map((column) => 2 * column + 1) };

/** A budget whose time is up at the first look at the clock after its tables are made. */
class LateBudget extends Budget {
  constructor() {
    super({ ...NO_LIMITS, timeMs: -1 });
  }

  allocate(type, length) {
    return new type(length);
  }
}

it.each([
  ["setting up a local search", (budget) => new Plan({ size: SIZE, pins: NO_SQUARES, starts: NO_SQUARES }, budget)],
  ["placing pinned queens", (budget) => new Lines({ size: SIZE, pins: squares, starts: NO_SQUARES }, budget).reset()],
  [
    "placing starting queens",
    (budget) => new Lines({ size: SIZE, pins: NO_SQUARES, starts: squares }, budget).placeStarts(),
  ],
  ["writing the answer", (budget) => solvedWith(new Int32Array(SIZE), budget)],
])("%s counts against the time limit", (_, work) => {
  expect(() => work(new LateBudget())).toThrow("the time limit");
});
