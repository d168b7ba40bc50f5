import { Budget, proofInMemory, Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { checkDrat } from "../drat/check.ts";
import { clausesOf } from "../formula.ts";
import { ProofWriter } from "../proof.ts";
import { formulaOf, plainClauses, satisfiableByEnumeration } from "../testing/formulas.ts";
import { Eliminator } from "./eliminator.ts";
import { SimplifyingCdcl } from "./simplifying-cdcl.ts";

const holds = (isTrue, clauses) =>
  clauses.every((clause) => clause.some((literal) => isTrue(Math.abs(literal)) === literal > 0));

/** Random clauses over inputs and AND gates, each of which takes one to three earlier literals. */
function withGates(random, inputs, count) {
  const variables = 2 * inputs;
  const clauses = plainClauses(random, variables, count, () => 3);
  for (let gate = inputs + 1; gate <= variables; gate++) {
    const [literals] = plainClauses(random, gate - 1, 1, () => 1 + random.below(3));
    clauses.push([gate, ...literals.map((literal) => -literal)], ...literals.map((literal) => [-gate, literal]));
  }
  return { variables, clauses };
}

describe("variable elimination", () => {
  it("keeps satisfiability, and completes every model of what is left", () => {
    const random = new Random(1);
    const seen = { unsatisfiable: 0, eliminatedSome: 0 };
    for (let round = 0; round < 500; round++) {
      const variables = 6 + random.below(3);
      const size = () => (random.below(30) === 0 ? 1 : 2 + random.below(4));
      const clauses = plainClauses(random, variables, random.below(8 * variables), size);
      const eliminator = new Eliminator(new Budget());
      const simplified = eliminator.simplify(formulaOf(variables, clauses), Infinity);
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

  it("simplifies again and again in mid-search, with a true model or a valid proof", () => {
    const random = new Random(2);
    const seen = new Set();
    for (let round = 0; round < 40; round++) {
      const { variables, clauses } = withGates(random, 70, 200 + 3 * round);
      const proof = proofInMemory();
      const writer = new ProofWriter(proof);
      const search = new SimplifyingCdcl(new Budget(), writer);
      search.engine.addVariables(variables);
      for (const clause of clauses) search.engine.addClause(clause);
      let satisfiable = search.search(200);
      let passes = 0;
      for (; satisfiable === null; passes++) {
        search.simplify(20_000);
        satisfiable = search.search(500 * 2 ** passes);
      }
      writer.conclude();
      expect(holds((variable) => search.isTrue(variable), clauses)).toBe(satisfiable);
      expect(checkDrat(formulaOf(variables, clauses), proof.read()).valid).toBe(!satisfiable);
      if (search.eliminated > 0 && passes > 1) seen.add(satisfiable);
    }
    expect(seen.size).toBe(2);
  });
});
