// A kind is one family of puzzles, such as Sokoban. This file states all that the rest of Solveyard may know of one.
import type { Options } from "./options.ts";
import type { ProofCheck } from "./proof.ts";
import type { Solver } from "./solver.ts";
import type { TextSource } from "./text.ts";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** What `check` reports about a puzzle, such as its number of boxes. */
export type Facts = Record<string, number | string | boolean>;

/** The name of a length that a checker counts. A kind with a length of its own adds the name here. */
export type Measure = "moves" | "pushes" | "steps";

/** How well a text fits a kind. The kind with the highest value reads the file. */
export const Fit = { none: 0, possible: 1, likely: 2, certain: 3 } as const;
export type Fit = (typeof Fit)[keyof typeof Fit];

export interface ReadLimits {
  /** How many more puzzles the collection may take. A reader that expands ranges counts them against this first. */
  puzzlesLeft: number;
  /** The whole collection's limit, for the message. */
  maxPuzzles: number;
  maxXmlDepth: number;
}

/** One thing found in a file. Lines count from 1, and every message names its own line. */
export type Reading<Puzzle> =
  | { type: "puzzle"; title: string | null; line: number; warnings: string[]; puzzle: Puzzle }
  | { type: "invalid"; title: string | null; line: number; message: string }
  /** The input is past one of the `ReadLimits`, so the whole collection is refused. */
  | { type: "refused"; message: string };

/** The checker's judgement of a solution. */
export interface SolutionCheck extends Partial<Record<Measure, number>> {
  valid: boolean;
  /** Where and why an invalid solution fails. */
  message: string | null;
  /** Further fields that `verify` prints. */
  details?: Record<string, Json>;
}

/** What an export format of a kind gets to print for one result. */
export interface ExportedPuzzle<Puzzle> {
  /** Null for an invalid entry. */
  puzzle: Puzzle | null;
  /** Users' text, as is `message`: it may hold anything. */
  title: string;
  status: string;
  message: string | null;
  solver: string;
  solution: string | null;
}

export interface ExportFormat<Puzzle = unknown> {
  /** The value of `format=`, and the file's extension. */
  name: string;
  print(entry: ExportedPuzzle<Puzzle>): string;
}

export interface Kind<Puzzle = unknown> {
  name: string;
  /** The name as people write it. */
  label: string;
  /** The extension of a file that holds what `print` gives. */
  extension: string;
  /**
   * The lengths that `check` counts, of which the first ranks solutions by default. The store keeps a result's lengths
   * in this order, so a released list may grow at its end but must never be reordered.
   */
  measures?: readonly Measure[];
  /** The options that change what counts as a solution. Results under different values of them are not comparable. */
  ruleOptions?: readonly string[];
  /** Judges a sample of whole lines, which is the start of the file unless no kind fitted that. */
  detect(sample: string): Fit;
  /** Reads lazily, holding one puzzle at a time. Never throws on bad input. */
  parse(source: TextSource, limits: ReadLimits): Iterable<Reading<Puzzle>>;
  /**
   * The canonical text, which `parse` reads too. It is hashed, stored and given to external solvers, so a puzzle has
   * one such text in every notation and in every release.
   */
  print(puzzle: Puzzle): string;
  /** The inverse of `print`, for trusted text. */
  load(canonical: string): Puzzle;
  facts(puzzle: Puzzle): Facts;
  /** Replays anybody's solution. Shares no code with the solvers, and never throws. */
  check(puzzle: Puzzle, solution: string, options: Options): SolutionCheck;
  /** Checks anybody's proof that the puzzle has no solution. Shares no code with the solvers, and never throws. */
  checkProof?(puzzle: Puzzle, proof: Iterable<Uint8Array>): ProofCheck;
  /** A picture for a terminal: of the start, or of the position that a checked solution reaches. */
  draw(puzzle: Puzzle, solution: string | null): string;
  /** The first is the default. */
  solvers: readonly Solver<Puzzle>[];
  /** The name of the plain solver that the others are measured against, where there is one. */
  baselineSolver?: string;
  exportFormats?: readonly ExportFormat<Puzzle>[];
  /**
   * The DIMACS text of a formula that is satisfiable just when the puzzle can be solved within `horizon` steps. Throws
   * a `RangeError`, before any text, if it would be too large.
   */
  encode?(puzzle: Puzzle, horizon: number, options: Options): Iterable<string>;
}
