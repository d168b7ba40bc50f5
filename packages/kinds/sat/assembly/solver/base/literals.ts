// Variable `v` is the literal `2v` and its negation is `2v + 1`, so literals index tables. Variables count from 1.

export type Variable = i32;
export type Literal = i32;

export const NO_VARIABLE: Variable = 0;
export const NO_LITERAL: Literal = 0;

/** The value of a literal, and the answer of a search. */
export const TRUE: i8 = 1;
export const FALSE: i8 = -1;
export const UNSET: i8 = 0;

export function positive(variable: Variable): Literal {
  return variable << 1;
}

export function negative(variable: Variable): Literal {
  return (variable << 1) | 1;
}

export function not(literal: Literal): Literal {
  return literal ^ 1;
}

export function variableOf(literal: Literal): Variable {
  return literal >> 1;
}

export function isNegative(literal: Literal): bool {
  return (literal & 1) !== 0;
}

/** From a signed variable number, as in DIMACS. */
export function fromSigned(signed: i32): Literal {
  return signed > 0 ? positive(signed) : negative(-signed);
}
