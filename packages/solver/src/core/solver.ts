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

/**
 * The threads of one search. The solver runs once on each, with its own budget and an equal part of the memory limit. The
 * first `solved` or `unsolvable` ends them all, and the others go on if one gives up.
 */
export interface Threads {
  count: number;
  /** From 0. The seed is the same on all, so this is what sets them apart. */
  index: number;
  /**
   * Call it at marks of counted effort, a few milliseconds apart. It sends a message to all the others, and gives those that
   * they sent a fixed number of marks earlier, in the order of the threads and without the empty ones. It waits for a thread
   * that is behind, and throws if the search is over. The other threads start when thread 0 first calls it.
   *
   * Whatever was written to the proof before a message was sent precedes, in the one proof of the search, all that its
   * receivers write afterwards. So write whole lines between marks.
   */
  exchange(message: Int32Array): Int32Array[];
}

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
  /**
   * Names a function that says more than `stats` does of how far the search has come. It is called a few times a second
   * during a long search, from within the budget, so it must change nothing that the search uses.
   */
  describeWith?(describe: () => Stats): void;
  /** Where the proof goes, when the options ask for one. */
  proof?: ProofSink | undefined;
  /** For a solver with `usesThreads`, when the search has more than one. */
  threads?: Threads | undefined;
}

export interface Solver<Puzzle = unknown> {
  name: string;
  description: string;
  options: readonly OptionSpec[];
  /** For a solver that improves a known solution: the measure by which the best one is chosen. */
  startsFrom?(options: Options): Measure;
  /** Whether these options make it write a proof for every `unsolvable`. */
  writesProof?(options: Options): boolean;
  /** Whether it can share one search among `threads`. */
  usesThreads?: boolean;
  /** Deterministic: the clock may stop a search, through the budget, but never steers it. */
  solve(puzzle: Puzzle, context: SearchContext): SolverClaim;
}
