import { BudgetSpent, EffortBudget, proofInMemory, Random } from "@solveyard/solver";
import { expect, it, onTestFinished, vi } from "vitest";
import { checkModel } from "./check.ts";
import { checkDrat } from "./drat/check.ts";
import { cdclSolver } from "./solvers.ts";
import { formulaOf, pigeonholes, randomClauses, satisfiableByEnumeration } from "./testing/formulas.ts";
import { checkUnsatisfiable } from "./unsolvable.ts";

it("agrees with enumeration", () => {
  const random = new Random(1);
  for (let round = 0; round < 300; round++) {
    const variables = 1 + random.below(9);
    const clauses = randomClauses(random, variables, random.below(6 * variables), () => 2 + random.below(2));
    const formula = formulaOf(variables, clauses);
    const check = checkUnsatisfiable(formula);
    expect(check.finding).toBe(satisfiableByEnumeration(variables, clauses) ? "refuted" : "confirmed");
    if (check.finding === "refuted") expect(checkModel(formula, check.solution).valid).toBe(true);
  }
});

it("confirms nothing on the solver's word", () => {
  const solver = vi.spyOn(cdclSolver, "solve").mockReturnValue({ status: "unsolvable" });
  onTestFinished(() => solver.mockRestore());
  expect(checkUnsatisfiable(pigeonholes(4, 4))).toEqual({ finding: "unknown" });
});

it("stops both the search and the check of its proof at a count of work", () => {
  const formula = pigeonholes(7, 6);
  const proof = proofInMemory();
  const solve = (work) =>
    cdclSolver.solve(formula, { budget: new EffortBudget(work), options: {}, seed: 1, stats: {}, proof });
  solve(Infinity);
  expect(checkDrat(formula, proof.read(), new EffortBudget(Infinity)).valid).toBe(true);
  expect(() => checkDrat(formula, proof.read(), new EffortBudget(100))).toThrow(BudgetSpent);
  expect(() => solve(1000)).toThrow(BudgetSpent);
});
