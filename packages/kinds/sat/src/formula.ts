// A formula as Solveyard holds it, the limits on its size, and its canonical text.
import { literalText } from "./decimal.ts";

/** The most variables that a formula may have. A model names each of them, so this bounds a solution's length too. */
export const MAX_VARIABLES = 10_000_000;
/** With these two, a formula takes at most 120 MB as numbers and 220 MB as text. */
export const MAX_CLAUSES = 10_000_000;
export const MAX_LITERALS = 20_000_000;

/** A formula in conjunctive normal form, with its clauses and literals in the order of the file. */
export interface Formula {
  /** Variables are numbered from 1 to this. Some may be in no clause. */
  variables: number;
  clauseCount: number;
  /** Signed variable numbers, with a 0 after each clause. */
  literals: Int32Array;
}

/** The clauses, as views of the formula's literals. */
export function* clausesOf({ literals }: Pick<Formula, "literals">): Iterable<Int32Array> {
  for (let start = 0, end = 0; end < literals.length; end++) {
    if (literals[end] !== 0) continue;
    yield literals.subarray(start, end);
    start = end + 1;
  }
}

export function highestVariable(literals: Int32Array): number {
  let highest = 0;
  for (let at = 0; at < literals.length; at++) highest = Math.max(highest, Math.abs(literals[at]));
  return highest;
}

/** One clause a line, from literals with a 0 after each clause. */
export function printClauses(literals: ArrayLike<number>): string {
  return [...literalText(literals.length, (at) => literals[at])].join("");
}

/** DIMACS with a true header and no comments. */
export function printFormula({ variables, clauseCount, literals }: Formula): string {
  return [`p cnf ${variables} ${clauseCount}\n`, ...literalText(literals.length, (at) => literals[at])].join("");
}
