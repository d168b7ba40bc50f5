// What the SAT engines offer to their callers, and how they number literals inside.
import type { Stats } from "@solveyard/solver";

/** Takes a formula as it is made. Literals are signed variable numbers, as in DIMACS. */
export interface ClauseSink {
  /** Makes `count` more variables, and returns the number of the first. Numbers start at 1. */
  addVariables(count: number): number;
  addClause(literals: ArrayLike<number>): void;
}

/** A complete SAT solver that takes a formula and decides it once. */
export interface OneShotEngine extends ClauseSink {
  /** Takes clauses as a `Formula` holds them, with a 0 after each. */
  addClauses(literals: Int32Array): void;
  /** Whether the clauses have a model. Throws when the budget is spent. */
  solve(): boolean;
  /** The variable's value in the model that `solve` has just found. */
  isTrue(variable: number): boolean;
  /** Totals over all calls: `decisions`, `propagations`, `conflicts`, and the engine's own. */
  counters(): Stats;
  /** The counters, and whatever else shows how far the search has come. It may be called in mid-search. */
  describe(): Stats;
  /** Gives the engine's memory back. Call it once, after the last use. */
  close(): void;
}

/** An incremental solver: variables and clauses may be added between calls of `solve`. */
export interface Engine extends OneShotEngine {
  /** Whether the clauses have a model in which the assumed literals are true. */
  solve(assumptions?: readonly number[]): boolean;
  /** As `solve`, but an engine that can resume gives null after about `effort` ticks, which are clauses visited. */
  search(assumptions: readonly number[], effort: number): boolean | null;
}

/** Inside the engines, variable `v` is the literal `2v` and its negation is `2v + 1`, so literals index tables. */
export function packLiteral(signed: number): number {
  return signed > 0 ? 2 * signed : 1 - 2 * signed;
}

export function signLiteral(packed: number): number {
  return packed & 1 ? -(packed >> 1) : packed >> 1;
}

export const TRUE = 1;
export const FALSE = -1;
export const UNSET = 0;
