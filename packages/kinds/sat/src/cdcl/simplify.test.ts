import { Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { plainClauses, satisfiableByEnumeration, withGates } from "../testing/formulas.ts";
import { SteppedEngine } from "../testing/stepped.ts";

function smallFormula(random) {
  if (random.below(2) === 0) return withGates(random, 5, random.below(40));
  const variables = 6 + random.below(3);
  const size = () => (random.below(30) === 0 ? 1 : 2 + random.below(4));
  return { variables, clauses: plainClauses(random, variables, random.below(10 * variables), size) };
}

describe("variable elimination", () => {
  it("agrees with enumeration, wherever its effort runs out", () => {
    const random = new Random(1);
    const seen = { unsatisfiable: 0, eliminatedSome: 0 };
    for (let round = 0; round < 1500; round++) {
      const { variables, clauses } = smallFormula(random);
      const satisfiable = satisfiableByEnumeration(variables, clauses);
      const engine = new SteppedEngine(variables, clauses);
      for (let pass = random.below(3); pass >= 0 && engine.start(); pass--) engine.core.simplify(2 ** random.below(14));
      expect(engine.solve(), JSON.stringify(clauses)).toBe(satisfiable);
      seen.unsatisfiable += +!satisfiable;
      seen.eliminatedSome += +(engine.eliminated > 0);
      expect(engine.confirms(satisfiable), JSON.stringify(clauses)).toBe(true);
    }
    expect(Math.min(seen.unsatisfiable, seen.eliminatedSome)).toBeGreaterThan(150);
  });

  it("simplifies again and again in mid-search, with a true model or a valid proof", () => {
    const random = new Random(2);
    const seen = new Set();
    for (let round = 0; round < 40; round++) {
      const { variables, clauses } = withGates(random, 70, 200 + 3 * round);
      const engine = new SteppedEngine(variables, clauses);
      let satisfiable = engine.search([], 200);
      let passes = 0;
      for (; satisfiable === null; passes++) {
        engine.core.simplify(20_000);
        satisfiable = engine.search([], 500 * 2 ** passes);
      }
      if (engine.eliminated > 0 && passes > 1) seen.add(satisfiable);
      expect(engine.confirms(satisfiable)).toBe(true);
    }
    expect(seen.size).toBe(2);
  });
});
