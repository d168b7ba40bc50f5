// The ways to make a formula smaller. Many programs refuse an empty clause or a formula with none, which would pass for
// their fault, so no edit makes either.
import type { Edit, Edits } from "@solveyard/solver";
import type { Formula } from "./formula.ts";

function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, at) => at);
}

/** The formula with only some of its literals. A clause that loses all of them goes too. */
function keeping(formula: Formula, isKept: (at: number, clause: number) => boolean): Formula | null {
  const literals = new Int32Array(formula.literals.length);
  let [end, clauseCount, clause] = [0, 0, 0];
  for (let at = 0; at < literals.length; at++) {
    if (formula.literals[at] !== 0) {
      if (isKept(at, clause)) literals[end++] = formula.literals[at];
      continue;
    }
    // An empty clause of the formula itself stays for as long as its closing 0 is kept.
    const wasEmpty = !formula.literals[at - 1];
    if (wasEmpty ? isKept(at, clause) : literals[end - 1]) [end, clauseCount] = [end + 1, clauseCount + 1];
    clause++;
  }
  return clauseCount === 0 ? null : { variables: formula.variables, clauseCount, literals: literals.slice(0, end) };
}

function marksOf(parts: readonly number[], length: number): Uint8Array {
  const marks = new Uint8Array(length);
  for (const part of parts) marks[part] = 1;
  return marks;
}

const CLAUSES: Edit<Formula> = {
  parts: ({ clauseCount }) => upTo(clauseCount),
  without(formula: Formula, parts: readonly number[]): Formula | null {
    const isDropped = marksOf(parts, formula.clauseCount);
    return keeping(formula, (_, clause) => !isDropped[clause]);
  },
};

/** Takes variables out of every clause, and numbers the rest from 1 again. */
const VARIABLES: Edit<Formula> = {
  parts: ({ variables }) => upTo(variables).map((at) => at + 1),
  without(formula: Formula, parts: readonly number[]): Formula | null {
    const isDropped = marksOf(parts, formula.variables + 1);
    const numbers = new Int32Array(formula.variables + 1);
    let variables = 0;
    for (let old = 1; old <= formula.variables; old++) if (!isDropped[old]) numbers[old] = ++variables;
    const kept = keeping(formula, (at) => !isDropped[Math.abs(formula.literals[at])]);
    if (kept === null || variables === 0) return null;
    const literals = kept.literals.map((literal) => Math.sign(literal) * numbers[Math.abs(literal)]);
    return { variables, clauseCount: kept.clauseCount, literals };
  },
};

const LITERALS: Edit<Formula> = {
  parts: ({ literals }) => upTo(literals.length).filter((at) => literals[at] !== 0),
  without(formula: Formula, parts: readonly number[]): Formula | null {
    const isDropped = marksOf(parts, formula.literals.length);
    return keeping(formula, (at) => !isDropped[at]);
  },
};

export const SAT_EDITS: Edits<Formula> = { shrinking: [CLAUSES, VARIABLES, LITERALS] };
