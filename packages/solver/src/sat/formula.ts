/** The most variables that a formula may have. A model names each of them, so this bounds a solution's length too. */
export const MAX_VARIABLES = 10_000_000;

/** A formula in conjunctive normal form, with its clauses and literals in the order of the file. */
export interface Formula {
  /** Variables are numbered from 1 to this. Some may be in no clause. */
  variables: number;
  clauseCount: number;
  /** Signed variable numbers, with a 0 after each clause. */
  literals: Int32Array;
}

/** The clauses, as views of the formula's literals. */
export function* clausesOf({ literals }: Formula): Iterable<Int32Array> {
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

const WORDS_PER_PIECE = 16_384;

/** Joins in pieces, so that millions of short strings are never alive at once. */
export function joinWords(count: number, wordAt: (index: number) => string): string {
  const pieces: string[] = [];
  for (let start = 0; start < count; start += WORDS_PER_PIECE) {
    const length = Math.min(WORDS_PER_PIECE, count - start);
    pieces.push(Array.from({ length }, (_, offset) => wordAt(start + offset)).join(""));
  }
  return pieces.join("");
}

/** One clause a line, from literals with a 0 after each clause. */
export function printClauses(literals: ArrayLike<number>): string {
  return joinWords(literals.length, (at) => (literals[at] === 0 ? "0\n" : `${literals[at]} `));
}

/** DIMACS with a true header and no comments. */
export function printFormula({ variables, clauseCount, literals }: Formula): string {
  return `p cnf ${variables} ${clauseCount}\n${printClauses(literals)}`;
}
