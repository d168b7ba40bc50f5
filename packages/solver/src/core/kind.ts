// A kind is one family of puzzles, such as Sokoban. This file states all that the rest of Solveyard may know of one.
import type { CheckRules, SolutionCheck } from "./check.ts";
import type { Edits, PuzzleGenerator } from "./edits.ts";
import type { Core, UnsolvableCheck } from "./evidence.ts";
import type { ExportFormat } from "./export-format.ts";
import type { Options } from "./options.ts";
import type { Play } from "./play.ts";
import type { ProofCheck } from "./proof.ts";
import type { Fit, Reading, ReadLimits, ReadSettings } from "./reading.ts";
import type { Solver } from "./solver.ts";
import type { TextSource } from "./text.ts";
import type { Json, Measure, Square } from "./values.ts";

export type * from "./edits.ts";
export type * from "./play.ts";
export type { CheckRules, Json, Measure, SolutionCheck, Square };

/** What `check` reports about a puzzle, such as its number of boxes. */
export type Facts = Record<string, number | string | boolean>;

export interface Kind<Puzzle = unknown> {
  name: string;
  /** The name as people write it. */
  label: string;
  /** The extension of a file that holds what `print` gives. */
  extension: string;
  /** The lengths that `check` counts, in whole numbers. The first ranks solutions by default. */
  measures?: readonly Measure[];
  /** The options that change what counts as a solution. Results under different values of them are not comparable. */
  ruleOptions?: readonly string[];
  /** Whether the rule options make any difference to this puzzle. Without this function they are taken to. */
  rulesAffect?(puzzle: Puzzle): boolean;
  /** The names of the notations that `parse` reads. No two kinds share one, so a notation settles the kind. */
  notations?: readonly string[];
  /**
   * Names the format of a file that looks like this kind's and is not read, given its opening. The file's name may count
   * here, since this can only refuse a file.
   */
  foreignFormat?(opening: string, fileName: string): string | null;
  /** Judges a sample of whole lines, which is the start of the file unless no kind fitted that. */
  detect(sample: string): Fit;
  /** Reads lazily, holding one puzzle at a time. Never throws on bad input. */
  parse(source: TextSource, limits: ReadLimits, settings?: ReadSettings): Iterable<Reading<Puzzle>>;
  /** Says what is wrong with a value for `ReadSettings.symbols`, or gives null. A kind without this has fixed symbols. */
  checkSymbols?(symbols: string): string | null;
  /**
   * The canonical text, which `parse` reads too. It is hashed, stored and given to external solvers, so a puzzle has
   * one such text in every notation and in every release.
   */
  print(puzzle: Puzzle): string;
  /** The inverse of `print`, for trusted text. */
  load(canonical: string): Puzzle;
  /** A text that is the same for puzzles that look alike, such as mirror images, and for no others. */
  shape?(puzzle: Puzzle): string;
  facts(puzzle: Puzzle): Facts;
  /** Replays anybody's solution. Shares no code with the solvers, and never throws. */
  check(puzzle: Puzzle, solution: string, options: Options, rules?: CheckRules): SolutionCheck;
  /** Checks anybody's proof that the puzzle has no solution. Shares no code with the solvers, and never throws. */
  checkProof?(puzzle: Puzzle, proof: Iterable<Uint8Array>): ProofCheck;
  /**
   * Tests anybody's claim that the puzzle has no solution. A solver may suggest where to look, but only plain code that
   * shares nothing with the solvers may confirm. It counts its effort and stops at a fixed amount, so it never reads a
   * clock and always says the same of a puzzle. It never throws. A long check calls `onProgress` every few milliseconds.
   * A `brief` one stops after a small part of that effort. Whatever it finds, the full check finds too.
   */
  checkUnsolvable?(puzzle: Puzzle, options: Options, onProgress?: () => void, brief?: boolean): UnsolvableCheck;
  /** A picture for a terminal: of the start, or of the position that a checked solution reaches. It marks a `core`. */
  draw(puzzle: Puzzle, solution: string | null, core?: Core | null): string;
  /** The first is the default. */
  solvers: readonly Solver<Puzzle>[];
  /** The name of the plain solver that the others are measured against, where there is one. */
  baselineSolver?: string;
  /** Its moves, which `analyze` and partial credit need. */
  play?: Play<Puzzle>;
  /** The ways to make a puzzle smaller, which `shrink` needs. */
  edits?: Edits<Puzzle>;
  /** What `generate` needs, besides `play`. */
  generator?: PuzzleGenerator<Puzzle>;
  exportFormats?: readonly ExportFormat<Puzzle>[];
  /**
   * The DIMACS text of a formula that is satisfiable just when the puzzle can be solved within `horizon` steps. Throws
   * a `RangeError`, before any text, if it would be too large.
   */
  encode?(puzzle: Puzzle, horizon: number, options: Options): Iterable<string>;
}
