import { describe, expect, it } from "vitest";
import { Budget } from "../../core/budget.ts";
import { Random } from "../../core/random.ts";
import { clausesOf } from "../formula.ts";
import { formulaOf, plainClauses, satisfiableByEnumeration } from "../testing/formulas.ts";
import { Eliminator } from "./eliminator.ts";
import { Learner } from "./learner.ts";

const holds = (isTrue, clauses) =>
  clauses.every((clause) => clause.some((literal) => isTrue(Math.abs(literal)) === literal > 0));

describe("variable elimination", () => {
  it("keeps satisfiability, and completes every model of what is left", () => {
    const random = new Random(1);
    const seen = { unsatisfiable: 0, eliminatedSome: 0 };
    for (let round = 0; round < 500; round++) {
      const variables = 6 + random.below(3);
      const size = () => (random.below(30) === 0 ? 1 : 2 + random.below(4));
      const clauses = plainClauses(random, variables, random.below(8 * variables), size);
      const eliminator = new Eliminator();
      const simplified = eliminator.simplify(formulaOf(variables, clauses), new Budget());
      const left = [...clausesOf(simplified)].map((clause) => [...clause]);
      const satisfiable = satisfiableByEnumeration(variables, clauses);
      expect(satisfiableByEnumeration(variables, left), JSON.stringify(clauses)).toBe(satisfiable);
      expect(left.length).toBeLessThanOrEqual(clauses.length);
      for (let bits = 0; bits < 2 ** variables; bits += 1 + random.below(5)) {
        const model = Uint8Array.from({ length: variables + 1 }, (_, variable) => ((2 * bits) >> variable) & 1);
        const isTrue = (variable) => model[variable] === 1;
        if (!holds(isTrue, left)) continue;
        eliminator.complete(model);
        if (!holds(isTrue, clauses)) expect.fail(`a false model of ${JSON.stringify(clauses)}`);
      }
      seen.unsatisfiable += +!satisfiable;
      seen.eliminatedSome += +(eliminator.eliminated > 0);
    }
    expect(Math.min(seen.unsatisfiable, seen.eliminatedSome)).toBeGreaterThan(50);
  });

  it("lets a search move to the simplified formula midway, with the same answer", () => {
    const random = new Random(2);
    const seen = new Set();
    for (let round = 0; round < 60; round++) {
      const clauses = plainClauses(random, 300, 640, () => (random.below(5) < 2 ? 2 : 3));
      const [plain, moved] = [new Learner(new Budget()), new Learner(new Budget())];
      for (const { engine } of [plain, moved]) {
        engine.addVariables(300);
        for (const clause of clauses) engine.addClause(clause);
      }
      if (moved.search(200) !== null) continue;
      moved.simplify();
      const satisfiable = plain.search(Infinity);
      expect(moved.search(Infinity)).toBe(satisfiable);
      expect(holds((variable) => moved.isTrue(variable), clauses)).toBe(satisfiable);
      if (moved.eliminated > 0) seen.add(satisfiable);
    }
    expect(seen.size).toBe(2);
  });
});
