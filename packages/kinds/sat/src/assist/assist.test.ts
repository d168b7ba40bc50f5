import { attempt, Budget, Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { sat } from "../index.ts";
import { cdclSolver } from "../solvers.ts";
import { formulaOf, plainClauses, satisfiableByEnumeration } from "../testing/formulas.ts";
import { Lookahead } from "./lookahead.ts";
import { Occurrences } from "./occurrences.ts";
import { isStructured } from "./structure.ts";
import { Walker } from "./walker.ts";

const index = (variables, clauses) => new Occurrences(formulaOf(variables, clauses), new Budget());
const satisfies = (model, clauses) =>
  clauses.every((clause) => clause.some((literal) => model.isTrue(Math.abs(literal)) === literal > 0));

function* smallFormulas(seed) {
  const random = new Random(seed);
  for (let round = 0; round < 600; round++) {
    const variables = 5 + random.below(6);
    const size = () => (random.below(20) === 0 ? 1 : 2 + random.below(4));
    const clauses = plainClauses(random, variables, random.below(9 * variables), size);
    yield { variables, clauses, satisfiable: satisfiableByEnumeration(variables, clauses) };
  }
}

describe("lookahead", () => {
  it("agrees with enumeration", () => {
    const seen = new Set();
    for (const { variables, clauses, satisfiable } of smallFormulas(1)) {
      const lookahead = new Lookahead(index(variables, clauses), new Budget());
      expect(lookahead.search(Infinity), JSON.stringify(clauses)).toBe(satisfiable);
      expect(satisfies(lookahead, clauses)).toBe(satisfiable);
      seen.add(satisfiable);
    }
    expect(seen.size).toBe(2);
  });

  it.each([
    [3, 100, 430],
    [4, 40, 400],
  ])(
    "agrees with clause learning on %i-SAT, when it samples first and pauses at each node",
    (size, variables, count) => {
      const random = new Random(2);
      const seen = new Set();
      for (let round = 0; round < 25; round++) {
        const clauses = plainClauses(random, variables, count, () => size);
        const { status } = attempt(sat, cdclSolver, formulaOf(variables, clauses), { options: { assist: false } });
        const lookahead = new Lookahead(index(variables, clauses), new Budget());
        expect(lookahead.sampleCost(random, Infinity)).toBeGreaterThan(0);
        let answer = null;
        while (answer === null) answer = lookahead.search(1);
        expect(answer).toBe(status === "solved");
        expect(satisfies(lookahead, clauses)).toBe(answer);
        seen.add(answer);
      }
      expect(seen.size).toBe(2);
    },
  );
});

describe("the walk", () => {
  it("finds a model just where there is one", () => {
    for (const { variables, clauses, satisfiable } of smallFormulas(3)) {
      const walker = new Walker(index(variables, clauses), new Budget(), new Random(1));
      expect(walker.search(satisfiable ? 1e7 : 1e4), JSON.stringify(clauses)).toBe(satisfiable || null);
      expect(satisfies(walker, clauses)).toBe(satisfiable);
    }
  });
});

describe("cdcl with its assistants", () => {
  const threeSat = (variables, count) =>
    formulaOf(variables, [[1], [-2], ...plainClauses(new Random(4), variables, count, () => 3)]);

  it("solves a large random formula by local search, and repeats the search for the same seed", () => {
    const formula = threeSat(500, 2000);
    const { status, solution, stats } = attempt(sat, cdclSolver, formula, { limits: { states: 100_000 } });
    expect(status).toBe("solved");
    expect(stats.flips).toBeGreaterThan(0);
    expect(attempt(sat, cdclSolver, formula)).toMatchObject({ solution, stats });
  });

  it("simplifies a structured formula, and completes its model", () => {
    // A gate stands for two literals of every third clause.
    let variables = 200;
    const clauses = plainClauses(new Random(11), variables, 850, () => 3).flatMap(([a, b, c], at) => {
      if (at % 3 > 0) return [[a, b, c]];
      const gate = ++variables;
      return [
        [gate, c],
        [-gate, a, b],
        [gate, -a],
        [gate, -b],
      ];
    });
    const { status, stats } = attempt(sat, cdclSolver, formulaOf(variables, clauses));
    expect(status).toBe("solved");
    expect(stats.eliminated).toBeGreaterThan(200);
  });

  it("refutes a random formula in fewer decisions than clause learning alone", () => {
    const formula = threeSat(210, 940);
    const alone = attempt(sat, cdclSolver, formula, { options: { assist: false } });
    const assisted = attempt(sat, cdclSolver, formula, { options: { proof: true } });
    expect(assisted.proofChecked).toBe(true);
    expect([alone.status, assisted.status]).toEqual(["unsolvable", "unsolvable"]);
    expect(assisted.stats.splits).toBeGreaterThan(0);
    expect(assisted.stats.decisions).toBe(assisted.explored);
    expect(assisted.explored).toBeLessThan(alone.explored / 2);
  });
});

describe("the test for structure", () => {
  const random = new Random(5);
  const signs = [0, 3, 5, 6].map((bits) => [1, 2, 4].map((bit) => (bits & bit ? -1 : 1)));
  const parities = plainClauses(random, 300, 300, () => 3).flatMap((clause) =>
    signs.map((sign) => clause.map((literal, at) => literal * sign[at])),
  );
  const withHubs = plainClauses(random, 290, 1200, () => 2).map((clause) => [...clause, 291 + random.below(10)]);

  it.each([
    ["random 3-SAT", plainClauses(random, 300, 1280, () => 3), false],
    ["random 5-SAT", plainClauses(random, 100, 2100, () => 5), false],
    ["many binary clauses", plainClauses(random, 300, 900, () => 2 + random.below(3)), true],
    ["parity constraints", parities, true],
    ["a few variables that are in most clauses", withHubs, true],
  ])("judges %s", (name, clauses, structured) => {
    expect(isStructured(index(name === "random 5-SAT" ? 100 : 300, clauses))).toBe(structured);
  });
});
