import { attempt, Budget, NO_LIMITS, proofInMemory, Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { Cdcl } from "./cdcl/cdcl.ts";
import { Dpll } from "./dpll.ts";
import { sat } from "./index.ts";
import { cdclSolver, dpllSolver } from "./solvers.ts";
import { formulaOf, pigeonholes, randomClauses, randomLiteral, satisfiableByEnumeration } from "./testing/formulas.ts";

const PROVING = { options: { proof: true } };

describe.each([cdclSolver, dpllSolver])("$name", (solver) => {
  it("agrees with enumeration on random formulas", () => {
    const random = new Random(1);
    const seen = { solved: 0, unsolvable: 0 };
    for (let round = 0; round < 1500; round++) {
      const variables = 1 + random.below(10);
      const clauses = randomClauses(random, variables, random.below(6 * variables), () =>
        random.below(12) === 0 ? 1 : 2 + random.below(3),
      );
      const expected = satisfiableByEnumeration(variables, clauses) ? "solved" : "unsolvable";
      const { status, proofChecked = false } = attempt(sat, solver, formulaOf(variables, clauses), PROVING);
      expect([status, proofChecked], JSON.stringify(clauses)).toEqual([expected, expected === "unsolvable"]);
      seen[expected]++;
    }
    expect(Math.min(seen.solved, seen.unsolvable)).toBeGreaterThan(300);
  });

  it("decides formulas with no variables, no clauses or an empty clause", () => {
    expect(attempt(sat, solver, formulaOf(0, []))).toMatchObject({ status: "solved", solution: "" });
    expect(attempt(sat, solver, formulaOf(2, []))).toMatchObject({ status: "solved", solution: "-1 -2" });
    expect(attempt(sat, solver, formulaOf(0, [[]])).status).toBe("unsolvable");
    expect(attempt(sat, solver, formulaOf(2, [[1, 2], []])).status).toBe("unsolvable");
  });

  it("counts decisions, propagations and conflicts", () => {
    const { status, stats, explored } = attempt(sat, solver, pigeonholes(7, 6));
    expect(status).toBe("unsolvable");
    expect(stats.decisions).toBe(explored);
    for (const name of ["decisions", "propagations", "conflicts"]) expect(stats[name]).toBeGreaterThan(10);
  });

  it("takes a formula that needs 20,000 nested decisions", () => {
    const pairs = Array.from({ length: 20_000 }, (_, at) => [2 * at + 1, 2 * at + 2]);
    const clauses = pairs.flatMap(([a, b]) => [
      [a, b],
      [-a, -b],
    ]);
    expect(attempt(sat, solver, formulaOf(40_000, clauses)).status).toBe("solved");
  });

  it("takes a chain of 100,000 implications", () => {
    const chain = Array.from({ length: 99_999 }, (_, at) => [-at - 1, at + 2]);
    const ends = [
      [1, 100_000],
      [-100_000, -1],
      [-100_000, 1],
    ];
    expect(attempt(sat, solver, formulaOf(100_000, [...chain, ...ends])).status).toBe("unsolvable");
  });

  it("gives up at each limit, with its counters", () => {
    const hard = pigeonholes(30, 29);
    expect(attempt(sat, solver, hard, { limits: { states: 100 } })).toMatchObject({
      status: "gave-up",
      limit: "states",
      stats: { decisions: 100 },
    });
    expect(attempt(sat, solver, hard, { limits: { timeMs: 20 } }).limit).toBe("time");
    expect(attempt(sat, solver, hard, { limits: { memoryBytes: 20_000 } }).limit).toBe("memory");
  });

  it("streams a proof with deletions, and searches just as it does without one", () => {
    const formula = pigeonholes(9, 8);
    const proof = proofInMemory();
    const { stats, proofChecked } = attempt(sat, solver, formula);
    expect(proofChecked).toBeUndefined();
    expect(attempt(sat, solver, formula, { ...PROVING, proof })).toMatchObject({ proofChecked: true, stats });
    const chunks = [...proof.read()];
    expect(chunks.length).toBeGreaterThan(1);
    expect(Buffer.concat(chunks).toString()).toMatch(/\nd -?\d.*\n0\n$/s);
  });

  it.each([1, 10_000_000])("stops in time among ten million variables, of which %i is in a clause", (variable) => {
    const budget = new Budget({ ...NO_LIMITS, timeMs: 5 });
    const context = { budget, options: { assist: true }, seed: 1, stats: {} };
    expect(() => solver.solve(formulaOf(10_000_000, [[variable]]), context)).toThrow("the time limit");
  });

  it("gives its memory back, and a search that a limit has stopped leaves nothing behind for the next", () => {
    const formula = pigeonholes(8, 7);
    const { stats, peakBytes } = attempt(sat, solver, formula);
    for (let memoryBytes = 100; memoryBytes < peakBytes; memoryBytes *= 1.5) {
      expect(attempt(sat, solver, formula, { limits: { memoryBytes } }).limit).toBe("memory");
    }
    const context = { budget: new Budget(), options: { assist: true }, seed: 1, stats: {} };
    solver.solve(formula, context);
    expect(context).toMatchObject({ stats, budget: { heldBytes: 0, peakBytes } });
  });

  it("takes no memory for variables that only the header names", () => {
    const { status, peakBytes } = attempt(sat, solver, formulaOf(100_000, [[1, 2]]));
    expect(status).toBe("solved");
    expect(peakBytes).toBeLessThan(50_000);
  });
});

describe("dpll", () => {
  it("needs no decision where literals become pure in turn", () => {
    const { stats } = attempt(
      sat,
      dpllSolver,
      formulaOf(4, [
        [1, -2],
        [2, -3],
        [3, 4],
        [3, -4],
      ]),
    );
    expect(stats).toMatchObject({ decisions: 0, pureLiterals: 3 });
  });

  it("branches on the most frequent variable", () => {
    const formula = formulaOf(3, [
      [3, 1],
      [3, -1, 2],
      [3, -2],
      [-3, 1, 2],
      [-3, -1, -2],
    ]);
    expect(attempt(sat, dpllSolver, formula)).toMatchObject({ solution: "1 -2 3", stats: { conflicts: 0 } });
  });
});

describe("cdcl", () => {
  it("agrees with dpll on formulas that take thousands of conflicts", () => {
    const random = new Random(2);
    const statuses = new Set<string>();
    let mostConflicts = 0;
    for (let round = 0; round < 30; round++) {
      const formula = formulaOf(
        40,
        randomClauses(random, 40, 925, () => 5),
      );
      const { status, stats } = attempt(sat, cdclSolver, formula, { options: { assist: false } });
      expect(status).toBe(attempt(sat, dpllSolver, formula).status);
      statuses.add(status);
      mostConflicts = Math.max(mostConflicts, stats.conflicts as number);
      if (statuses.size === 2 && round >= 5) break;
    }
    expect([...statuses].sort()).toEqual(["solved", "unsolvable"]);
    expect(mostConflicts).toBeGreaterThan(1500);
  });

  it("shows how far it has come, which changes nothing", () => {
    const formula = pigeonholes(9, 8);
    const seen = [];
    let peek = () => null;
    const onStart = (given) => {
      peek = given;
    };
    const clockMs = () => seen.push(peek()?.stats) * 0;
    expect(attempt(sat, cdclSolver, formula, { onStart, clockMs }).stats).toEqual(
      attempt(sat, cdclSolver, formula).stats,
    );
    expect(seen.findLast((stats) => stats?.best).conflicts).toBeGreaterThan(1000);
    expect(seen.map((stats) => stats?.best)).toContain("0 of 72 variables fixed or eliminated");
  });

  it("repeats its search exactly", () => {
    const formula = formulaOf(
      150,
      randomClauses(new Random(3), 150, 630, () => 3),
    );
    const { status, solution, stats } = attempt(sat, cdclSolver, formula);
    expect(attempt(sat, cdclSolver, formula)).toMatchObject({ status, solution, stats });
  });
});

describe.each([
  ["cdcl", () => new Cdcl(new Budget())],
  ["dpll", () => new Dpll(new Budget())],
])("the %s engine", (_, create) => {
  it("answers under assumptions while variables and clauses are added", () => {
    const random = new Random(4);
    for (let round = 0; round < 200; round++) {
      const engine = create();
      const clauses: number[][] = [];
      for (let variables = 2; variables <= 10; variables += 2) {
        expect(engine.addVariables(2)).toBe(variables - 1);
        for (const clause of randomClauses(random, variables, variables, () => 2 + random.below(3))) {
          engine.addClause(clause);
          clauses.push(clause);
        }
        for (let call = 0; call < 3; call++) {
          const assumed = Array.from({ length: random.below(4) }, () => randomLiteral(random, variables));
          const all = [...clauses, ...assumed.map((literal) => [literal])];
          const satisfiable = engine.solve(assumed);
          expect(satisfiable).toBe(satisfiableByEnumeration(variables, all));
          const holds = (literal: number) => engine.isTrue(Math.abs(literal)) === literal > 0;
          if (satisfiable) expect(all.every((clause) => clause.some(holds))).toBe(true);
        }
      }
      engine.close();
    }
  });
});
