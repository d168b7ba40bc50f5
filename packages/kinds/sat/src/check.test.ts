import { describe, expect, it } from "vitest";
import { sat } from "./index.ts";
import { formulaOf } from "./testing/formulas.ts";

const formula = formulaOf(3, [
  [1, -2],
  [2, 3],
]);

describe("the model checker", () => {
  it.each(["1 2 -3", "3 -2 -1", "1, 2, 3", "SAT\n1 2 3 0\n", "s SATISFIABLE\nv 1 2\nv -3 0"])("accepts %j", (model) => {
    expect(sat.check(formula, model, {})).toEqual({ valid: true, message: null });
  });

  it.each([
    ["-1 2 3", "clause 1 (1 -2) is false"],
    ["1 -2 -3", "clause 2 (2 3) is false"],
    ["1 2", "variable 3 has no value"],
    ["", "variable 1 has no value"],
    ["1 2 -2 3", "variable 2 is given twice"],
    ["1 2 3 4", '"4" is past the formula\'s last variable, 3'],
    ["1 2 0 3", '"3" follows the 0 that ends the model'],
    ["1 2 three", '"three" is not a literal'],
  ])("rejects %j", (model, message) => {
    expect(sat.check(formula, model, {})).toEqual({ valid: false, message, reason: expect.any(String) });
  });

  it("gives one word for each kind of fault", () => {
    const reasons = ["1 2 x", "1 2", "-1 -2 -3"].map((model) => sat.check(formula, model, {}).reason);
    expect(reasons).toEqual(["syntax", "unfinished", "clause"]);
  });

  it("finds an empty clause false", () => {
    expect(sat.check(formulaOf(1, [[1], []]), "1", {}).message).toBe("clause 2 (empty) is false");
  });
});

describe("the kind", () => {
  it("reports a formula's size", () => {
    expect(sat.facts(formula)).toEqual({ variables: 3, clauses: 2, literals: 4, searchSpaceLog10: 0.9 });
  });

  it("draws the literals that a model makes true", () => {
    expect(sat.draw(formula, "-1 -2 3")).toBe("variables: 3, clauses: 2\nx1 ∨ [¬x2]\nx2 ∨ [x3]\n");
  });
});
