// Small formulas for tests, and the answer for one by trying every assignment.
import type { Random } from "@solveyard/solver";
import type { Formula } from "../formula.ts";

export function formulaOf(variables: number, clauses: number[][]): Formula {
  const literals = Int32Array.from(clauses.flatMap((clause) => [...clause, 0]));
  return { variables, clauseCount: clauses.length, literals };
}

export function randomLiteral(random: Random, variables: number): number {
  return (1 + random.below(variables)) * (random.below(2) === 0 ? 1 : -1);
}

/** Literals are drawn one by one, so a clause may repeat one or hold both signs. */
export function randomClauses(random: Random, variables: number, count: number, size: () => number): number[][] {
  return Array.from({ length: count }, () => Array.from({ length: size() }, () => randomLiteral(random, variables)));
}

export function satisfiableByEnumeration(variables: number, clauses: number[][]): boolean {
  for (let bits = 0; bits < 2 ** variables; bits++) {
    const holds = (literal: number) => ((bits >> (Math.abs(literal) - 1)) & 1) === (literal > 0 ? 1 : 0);
    if (clauses.every((clause) => clause.some(holds))) return true;
  }
  return false;
}

/** Satisfiable just when there are holes enough. */
export function pigeonholes(pigeons: number, holes: number): Formula {
  const sits = (pigeon: number, hole: number) => pigeon * holes + hole + 1;
  const clauses: number[][] = [];
  for (let pigeon = 0; pigeon < pigeons; pigeon++) {
    clauses.push(Array.from({ length: holes }, (_, hole) => sits(pigeon, hole)));
    for (let hole = 0; hole < holes; hole++) {
      for (let other = 0; other < pigeon; other++) clauses.push([-sits(pigeon, hole), -sits(other, hole)]);
    }
  }
  return formulaOf(pigeons * holes, clauses);
}

/** No clause repeats a variable. */
export function plainClauses(random: Random, variables: number, count: number, size: () => number): number[][] {
  return Array.from({ length: count }, () => {
    const chosen = new Set<number>();
    for (const wanted = size(); chosen.size < wanted; ) chosen.add(1 + random.below(variables));
    return [...chosen].map((variable) => (random.below(2) === 0 ? variable : -variable));
  });
}

/** Random clauses over inputs and as many gates. Each gate is an AND, an exclusive or, or a choice, of earlier literals. */
export function withGates(random: Random, inputs: number, count: number) {
  const variables = 2 * inputs;
  const clauses = plainClauses(random, variables, count, () => 3);
  for (let gate = inputs + 1; gate <= variables; gate++) {
    const [literals] = plainClauses(random, gate - 1, 1, () => 1 + random.below(3));
    const [condition, ifTrue, ifFalse = -ifTrue] = literals;
    if (literals.length === 1 || random.below(2) === 0) {
      clauses.push([gate, ...literals.map((literal) => -literal)], ...literals.map((literal) => [-gate, literal]));
      continue;
    }
    for (const sign of [1, -1]) {
      clauses.push([-condition, sign * ifTrue, -sign * gate], [condition, sign * ifFalse, -sign * gate]);
    }
  }
  return { variables, clauses };
}
