import { attempt, Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { sat } from "../index.ts";
import { cdclSolver } from "../solvers.ts";
import { formulaOf, plainClauses, satisfiableByEnumeration } from "../testing/formulas.ts";
import { SteppedEngine } from "../testing/stepped.ts";

/** An engine that has taken its snapshot, or null if the units alone refute the formula. */
function assisted(variables, clauses) {
  const engine = new SteppedEngine(variables, clauses);
  if (engine.start()) {
    engine.core.takeSnapshot();
    return engine;
  }
  expect(engine.confirms(false)).toBe(true);
  return null;
}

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
      const engine = assisted(variables, clauses);
      if (engine === null) continue;
      engine.core.startLookahead();
      expect(engine.core.lookAhead(Infinity), JSON.stringify(clauses)).toBe(satisfiable ? 1 : -1);
      expect(engine.confirms(satisfiable, engine.core.isTrueInLookahead)).toBe(true);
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
        const engine = assisted(variables, clauses);
        engine.core.startLookahead();
        expect(engine.core.sampleCost(Infinity)).toBeGreaterThan(0);
        let answer = 0;
        while (answer === 0) answer = engine.core.lookAhead(1);
        expect(answer).toBe(status === "solved" ? 1 : -1);
        expect(engine.confirms(answer === 1, engine.core.isTrueInLookahead)).toBe(true);
        seen.add(answer);
      }
      expect(seen.size).toBe(2);
    },
  );
});

describe("the walk", () => {
  it("finds a model just where there is one", () => {
    for (const { variables, clauses, satisfiable } of smallFormulas(3)) {
      const engine = assisted(variables, clauses);
      if (engine === null) continue;
      engine.core.startWalk();
      expect(engine.core.walk(satisfiable ? 1e7 : 1e4), JSON.stringify(clauses)).toBe(+satisfiable);
      expect(engine.confirms(true, engine.core.isTrueInWalk)).toBe(satisfiable);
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
    const formula = threeSat(240, 1075);
    const alone = attempt(sat, cdclSolver, formula, { options: { assist: false } });
    const helped = attempt(sat, cdclSolver, formula, { options: { proof: true } });
    expect(helped.proofChecked).toBe(true);
    expect([alone.status, helped.status]).toEqual(["unsolvable", "unsolvable"]);
    expect(helped.stats.splits).toBeGreaterThan(0);
    expect(helped.stats.decisions).toBe(helped.explored);
    expect(helped.explored).toBeLessThan(alone.explored / 2);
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
    expect(assisted(name === "random 5-SAT" ? 100 : 300, clauses).core.isStructured()).toBe(+structured);
  });
});
