import { Budget, proofInMemory, Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { checkDrat } from "../drat/check.ts";
import { ProofWriter } from "../proof.ts";
import { formulaOf, plainClauses, satisfiableByEnumeration, withGates } from "../testing/formulas.ts";
import { Cdcl, verdictOf } from "./cdcl.ts";
import { cubeOf } from "./cubes.ts";

function engineOn(formula, settings) {
  const engine = new Cdcl(new Budget(), settings);
  engine.addVariables(formula.variables);
  engine.addClauses(formula.literals);
  return engine;
}

/** Engines that take turns on this thread. A message reaches the others at their next marks. */
function team(count, formula) {
  const proof = proofInMemory();
  const inboxes = Array.from({ length: count }, () => []);
  const members = inboxes.map((inbox, index) => {
    const exchange = (message) => {
      for (const other of inboxes) if (other !== inbox && message.length > 0) other.push(message);
      return inbox.splice(0);
    };
    const [writer, threads] = [new ProofWriter(proof), { count, index, exchange }];
    return { engine: engineOn(formula, { proof: writer, threads }), writer, threads };
  });
  /** Gives each a turn, and then a mark, until one has an answer. It checks that answer. */
  function decide(clauses, turn) {
    for (let round = 0; ; round++) {
      const member = members[round % count];
      const { engine, writer } = member;
      const { answer, isTrue = engine.core.isTrue } = turn(member, Math.floor(round / count));
      engine.running.exchange.work(Infinity);
      if (answer === null) continue;
      writer.conclude();
      if (answer) {
        const holds = (literal) => (isTrue(Math.abs(literal)) === 1) === literal > 0;
        expect(clauses.every((clause) => clause.some(holds))).toBe(true);
      } else expect(checkDrat(formula, proof.read())).toMatchObject({ valid: true });
      const conflicts = engine.counters().conflicts;
      for (const each of members) each.engine.close();
      return { answer, conflicts };
    }
  }
  return decide;
}

describe("engines that share clauses", () => {
  it("have a true model or one valid proof, though each simplifies and deletes in its own way", () => {
    const random = new Random(1);
    const seen = new Set();
    for (let round = 0; round < 30; round++) {
      const { variables, clauses } = withGates(random, 110, 340 + 4 * round);
      const decide = team(2 + (round % 3), formulaOf(variables, clauses));
      const { answer } = decide(clauses, ({ engine }) => {
        const answer = engine.search([], 3000);
        if (answer === null && random.below(4) === 0) engine.core.simplify(2 ** random.below(16));
        return { answer };
      });
      seen.add(answer);
    }
    expect(seen.size).toBe(2);
  });

  it("each need fewer conflicts than one alone", () => {
    const clauses = plainClauses(new Random(2), 180, 810, () => 3);
    const [alone, shared] = [1, 4].map((count) =>
      team(count, formulaOf(180, clauses))(clauses, ({ engine }) => ({ answer: engine.search([], 20_000) })),
    );
    expect([alone.answer, shared.answer]).toEqual([false, false]);
    expect(shared.conflicts).toBeLessThan(0.7 * alone.conflicts);
  });

  it("search just as one alone does while no clause comes in", () => {
    const formula = formulaOf(
      180,
      plainClauses(new Random(2), 180, 810, () => 3),
    );
    const [alone, joined] = [undefined, { count: 2, index: 0, exchange: () => [] }].map((threads) => {
      const engine = engineOn(formula, { threads });
      engine.solve();
      const counters = engine.counters();
      engine.close();
      return counters;
    });
    expect(alone.conflicts).toBeGreaterThan(1000);
    expect(joined).toEqual(alone);
  });

  it("divide lookahead's tree, and agree with enumeration", () => {
    const random = new Random(3);
    for (let round = 0; round < 100; round++) {
      const clauses = plainClauses(random, 12, 40 + random.below(60), () => 3 + random.below(2));
      const formula = formulaOf(12, clauses);
      const { answer } = team(2 + (round % 5), formula)(clauses, ({ engine, threads }, turn) => {
        const { core } = engine;
        const answer = engine.search([], 0);
        if (answer !== null) return { answer };
        if (turn === 0) {
          core.takeSnapshot();
          core.startLookahead();
          for (const literal of cubeOf(formula.literals, 12, threads)) core.branchOn(literal);
        }
        return { answer: verdictOf(core.lookAhead(1)), isTrue: core.isTrueInLookahead };
      });
      expect(answer, JSON.stringify(clauses)).toBe(satisfiableByEnumeration(12, clauses));
    }
  });
});

it.each([2, 3, 5, 8])("each assignment lies in just one of the cubes of %i threads", (count) => {
  const cubes = Array.from({ length: count }, (_, index) => cubeOf(Int32Array.of(1, 2, -3, 0), 3, { index, count }));
  for (let bits = 0; bits < 8; bits++) {
    const holds = (literal) => ((bits >> (Math.abs(literal) - 1)) & 1) === +(literal > 0);
    expect(cubes.filter((cube) => cube.every(holds))).toHaveLength(1);
  }
});
