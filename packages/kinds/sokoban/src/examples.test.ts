import { readFileSync } from "node:fs";
import { attempt } from "@solveyard/solver";
import { expect, it } from "vitest";
import { sokoban } from "./index.ts";
import { readAll } from "./testing/reading.ts";

it("the default solver solves every example level", () => {
  const readings = readAll(readFileSync(new URL("../../../../examples/sokoban/harbour.sok", import.meta.url)));
  expect(readings).toHaveLength(17);
  for (const reading of readings) {
    if (reading.type !== "puzzle") throw new Error(reading.message);
    expect(attempt(sokoban, sokoban.solvers[0], reading.puzzle).status, `${reading.title}`).toBe("solved");
  }
});
