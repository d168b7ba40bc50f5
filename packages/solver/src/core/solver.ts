// What a built-in solver is given, and what it may say. `attempt` in attempt.ts is its only caller.
import type { Budget } from "./budget.ts";
import type { OptionSpec, Options } from "./options.ts";
import type { ProofSink } from "./proof.ts";
import type { Json, Measure } from "./values.ts";

/** A solver's own counters. */
export type Stats = Record<string, Json>;

/** What a solver says about a puzzle, before the checker has seen it. */
export type SolverClaim =
  | { status: "solved"; solution: string; optimal?: Measure }
  /** Only after a complete search. */
  | { status: "unsolvable" }
  /** The solver stopped short of its aim. An optimal one may still have a solution, which it could not prove shortest. */
  | { status: "gave-up"; solution?: string };

export interface SearchContext {
  budget: Budget;
  /** Holds a checked value for every option that the solver declares. */
  options: Options;
  seed: number;
  /** Reported however the search ends, so keep it current or fill it in a `finally`. */
  stats: Stats;
  /** A checked solution to start from, for a solver that has `startsFrom`. */
  start?: string | undefined;
  /** Hands in the best solution so far. If a limit ends the search, the result has it, with this status (`solved` by default). */
  keep?(solution: string, status?: "solved" | "gave-up"): void;
  /** Where the proof goes, when the options ask for one. */
  proof?: ProofSink | undefined;
}

export interface Solver<Puzzle = unknown> {
  name: string;
  description: string;
  options: readonly OptionSpec[];
  /** For a solver that improves a known solution: the measure by which the best one is chosen. */
  startsFrom?(options: Options): Measure;
  /** Whether these options make it write a proof for every `unsolvable`. */
  writesProof?(options: Options): boolean;
  /** Deterministic: the clock may stop a search, through the budget, but never steers it. */
  solve(puzzle: Puzzle, context: SearchContext): SolverClaim;
}
