import type { Stats } from "../core/kind.ts";

/** Takes a formula as it is made. Literals are signed variable numbers, as in DIMACS. */
export interface ClauseSink {
  /** Makes `count` more variables, and returns the number of the first. Numbers start at 1. */
  addVariables(count: number): number;
  addClause(literals: ArrayLike<number>): void;
}

/** A complete, incremental SAT solver. Variables and clauses may be added between calls of `solve`. */
export interface Engine extends ClauseSink {
  /** Whether the clauses have a model in which the assumed literals are true. Throws when the budget is spent. */
  solve(assumptions?: readonly number[]): boolean;
  /** The variable's value in the model that `solve` has just found. */
  isTrue(variable: number): boolean;
  /** Totals over all calls: `decisions`, `propagations`, `conflicts`, and the engine's own. */
  counters(): Stats;
}

/** Inside the engines, variable `v` is the literal `2v` and its negation is `2v + 1`, so literals index tables. */
export function packLiteral(signed: number): number {
  return signed > 0 ? 2 * signed : 1 - 2 * signed;
}

export const TRUE = 1;
export const FALSE = -1;
export const UNSET = 0;
