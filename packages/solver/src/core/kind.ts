// A kind is one family of puzzles, such as Sokoban. This file states all that the rest of Solveyard may know of one.
import type { CheckRules, SolutionCheck } from "./check.ts";
import type { Options } from "./options.ts";
import type { ProofCheck } from "./proof.ts";
import type { Solver } from "./solver.ts";
import type { TextSource } from "./text.ts";
import type { Json, Measure } from "./values.ts";

export type { CheckRules, Json, Measure, SolutionCheck };

/** What `check` reports about a puzzle, such as its number of boxes. */
export type Facts = Record<string, number | string | boolean>;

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

/** What the user says about the files, and what a caller wants from them besides the puzzles. */
export interface ReadSettings {
  /** The file's own symbols, as in `wall=X,box=*`. Only text that `Kind.checkSymbols` accepts may be given. */
  symbols?: string | undefined;
  /** Asks for each reading's `text`. */
  withText?: boolean | undefined;
  /** Asks for each reading's `passage`. */
  withPassage?: boolean | undefined;
}

/** A solution that a file holds beside its puzzle. Nobody has checked it, so it may be wrong or unfinished. */
export interface StoredSolution {
  line: number;
  solution: string;
}

/**
 * The lines of a file that go with one puzzle, cut in two where a further solution can be written. The passages of a
 * file, joined in order, are the whole file.
 */
export interface Passage {
  head: string;
  tail: string;
}

/** What a reader can tell of a valid puzzle and of an invalid one alike. */
interface Written {
  title: string | null;
  line: number;
  solutions?: readonly StoredSolution[];
  /** The puzzle as the file writes it, uncropped. It is there only on request. */
  text?: string;
  /** It is there only on request, and only for a format that can hold solutions. */
  passage?: Passage;
}

/** One thing found in a file. Lines count from 1, and every message names its own line. */
export type Reading<Puzzle> =
  | (Written & { type: "puzzle"; warnings: string[]; puzzle: Puzzle })
  | (Written & { type: "invalid"; message: string })
  /** The input is past one of the `ReadLimits`, so the whole collection is refused. */
  | { type: "refused"; message: string };

/** An entry as it was read again from the uploaded file, with `withPassage`. */
export interface OriginalEntry {
  file: string;
  /** Its place in its file, from 1. */
  index: number;
  /** Its place in the collection, from 1. */
  position: number;
  solutions: readonly StoredSolution[];
  passage: Passage | null;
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
  /** For a format that `keepsOriginal`. */
  original?: OriginalEntry | undefined;
}

export interface ExportFormat<Puzzle = unknown> {
  /** The value of `format=`, and the file's extension. */
  name: string;
  /**
   * The format can give back every line of the uploaded files. For that, `print` must be called once for each entry of
   * the collection, in order, with its `original`, whether or not the entry has a result.
   */
  keepsOriginal?: boolean;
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
  /** Whether the rule options make any difference to this puzzle. Without this function they are taken to. */
  rulesAffect?(puzzle: Puzzle): boolean;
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
