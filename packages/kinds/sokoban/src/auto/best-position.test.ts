import { attempt } from "@solveyard/solver";
import { expect, it } from "vitest";
import { sokoban } from "../index.ts";
import { auto } from "./index.ts";
import { WAREHOUSE } from "./testing/samples.ts";

it("a search tells of ever better positions, and goes just as it would unasked", () => {
  const told = [];
  function solve(level, context) {
    const { budget } = context;
    const describeWith = (describe) => {
      const explore = budget.explore.bind(budget);
      budget.explore = (count) => {
        if (budget.explored % 500 === 0) told.push(describe());
        explore(count);
      };
    };
    return auto.solve(level, { ...context, describeWith });
  }
  const { solution, explored } = attempt(sokoban, auto, WAREHOUSE);
  expect(attempt(sokoban, { ...auto, solve }, WAREHOUSE)).toMatchObject({ solution, explored });
  const drawn = told.map(({ bestPosition }) => bestPosition.split("*").length - 1);
  expect(told.map(({ best }) => best)).toEqual(drawn.map((count) => `${count} of 12 boxes on goals`));
  expect(drawn).toEqual(drawn.toSorted((a, b) => a - b));
  expect(drawn.at(-1)).toBeGreaterThan(drawn[0]);
});
