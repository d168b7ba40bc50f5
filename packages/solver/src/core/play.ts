// The capability of a kind whose solutions are sequences of moves. A position is a puzzle of its own, so the solvers take it.
import type { Solver } from "./solver.ts";
import type { Measure } from "./values.ts";

export interface Move<Puzzle> {
  /** As the kind's solvers write it. */
  text: string;
  /** What it adds to the length in the measure that was asked for. */
  cost: 0 | 1;
  to: Puzzle;
}

/** Packs the positions of one puzzle into keys. Two positions share a key just if they differ only in their pieces' names. */
export interface PositionKeys<Puzzle> {
  words: number;
  write(position: Puzzle, key: Int32Array): void;
  read(key: Int32Array): Puzzle;
}

export interface Play<Puzzle> {
  /** What stands between two moves of a solution. */
  separator: string;
  /** Cuts an answer into its moves, legal or not. It may stop after the first `most`. */
  split(answer: string, most?: number): string[];
  /** For a lenient check: turns moves that are written as words, or with other separators, into the kind's notation. */
  reword?(answer: string): string;
  /** The position after as many of the moves as are legal, by the checker's replay. */
  after(puzzle: Puzzle, moves: string): Puzzle;
  /** Every legal move that costs at most 1. Any longer one must be a sequence of these. */
  moves(position: Puzzle, measure: Measure): Move<Puzzle>[];
  isSolved(position: Puzzle): boolean;
  /** Whether another move always leads back from this one, so that it cannot lose the puzzle. */
  isReversible(move: string): boolean;
  /** A test that costs far less than a search. It may miss a dead position, but never takes a live one for dead. */
  isPlainlyDead?(position: Puzzle): boolean;
  keys(puzzle: Puzzle): PositionKeys<Puzzle>;
  /** For each measure, the solver that proves the least length in it. */
  optimal: Readonly<Record<Measure, Solver<Puzzle>>>;
  /** The complete solver that is quickest to tell whether there is any solution. */
  decider: Solver<Puzzle>;
}
