// The capabilities of making a puzzle smaller, and of making new ones.
import type { OptionSpec, Options } from "./options.ts";
import type { Random } from "./random.ts";
import type { Square } from "./values.ts";

/** One way to make a puzzle smaller, such as dropping boxes or walling up squares. */
export interface Edit<Puzzle> {
  /** Numbers for the things that could go. They hold only for this puzzle, and not for one that an edit makes of it. */
  parts(puzzle: Puzzle): number[];
  /** The puzzle without these parts, or null if that is no valid puzzle. */
  without(puzzle: Puzzle, parts: readonly number[]): Puzzle | null;
}

/** Two edits whose parts are squares, which are numbered alike. */
export interface BoardEdits<Puzzle> {
  /** Drops pieces, which never makes a puzzle harder, and leaves the squares' numbers as they are. */
  pieces: Edit<Puzzle>;
  /** Walls up empty squares, which never makes a puzzle easier. */
  floor: Edit<Puzzle>;
  squareOf(puzzle: Puzzle, part: number): Square;
}

export interface Edits<Puzzle> {
  /** What `shrink` tries, the coarsest first. No sequence of them may go on for ever. */
  shrinking: readonly Edit<Puzzle>[];
  /** What cores and spare squares are found with. */
  board?: BoardEdits<Puzzle>;
}

/** Draws puzzles by lot. They need have no solution, since each is solved before it is used. */
export interface PuzzleGenerator<Puzzle> {
  options: readonly OptionSpec[];
  /** Says why no puzzle can have these options together, or gives null. */
  checkOptions?(options: Options): string | null;
  /** A new puzzle, or null if this draw made none. */
  propose(random: Random, options: Options): Puzzle | null;
  /** A puzzle that differs a little from this one and fits the same options, or null. `most` is the longest optimum wanted. */
  vary(puzzle: Puzzle, random: Random, most: number): Puzzle | null;
  /** The text that users get, where that is not the canonical one. */
  write?(puzzle: Puzzle): string;
}
