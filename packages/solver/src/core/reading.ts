// What a kind's reader is given, and what it finds in a file.
import type { Square } from "./values.ts";

/** How well a text fits a kind. The kind with the highest value reads the file. */
export const Fit = { none: 0, possible: 1, likely: 2, certain: 3 } as const;
export type Fit = (typeof Fit)[keyof typeof Fit];

export interface ReadLimits {
  /** How many more puzzles the collection may take. A reader that expands ranges counts them against this first. */
  puzzlesLeft: number;
  /** The whole collection's limit, for the message. */
  maxPuzzles: number;
  /** How deep XML may nest. There is a default. */
  maxXmlDepth?: number;
}

/** What the user says about the files, and what a caller wants from them besides the puzzles. */
export interface ReadSettings {
  /** The file's own symbols, as in `wall=X,box=*`. Only text that `Kind.checkSymbols` accepts may be given. */
  symbols?: string | undefined;
  /** One of the kind's `notations`. The text is read in that one, whatever it looks like. */
  notation?: string | undefined;
  /** Asks for each reading's `text`. */
  withText?: boolean | undefined;
  /** Asks for each reading's `passage` and `credits`. */
  withPassage?: boolean | undefined;
}

/** A solution that a file holds beside its puzzle. Nobody has checked it, so it may be wrong or unfinished. */
export interface StoredSolution {
  line: number;
  solution: string;
  title?: string;
  /** The lines of text that follow it. */
  notes?: string;
}

/** Users' text. With no name, it is whole lines in the notation of the kind's own format. */
export interface Note {
  name: string | null;
  text: string;
}

/** What a file says of a puzzle besides its board and title, such as its author. It goes wherever the puzzle goes. */
export interface Credits {
  /** What holds for all the puzzles of the file. */
  header: readonly Note[];
  notes: readonly Note[];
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
  /** Which of the kind's `notations` it was read in. */
  notation?: string;
  solutions?: readonly StoredSolution[];
  /** Where the first square of the cropped board lies on the board as the file draws it, if it is not the first there. */
  origin?: Square;
  /** The puzzle as the file writes it, uncropped. It is there only on request. */
  text?: string;
  /** It is there only on request, and only for a format that can hold solutions. */
  passage?: Passage;
  /** They are there only on request. */
  credits?: Credits;
}

/** One thing found in a file. Lines count from 1, and every message names its own line. */
export type Reading<Puzzle> =
  | (Written & { type: "puzzle"; warnings: string[]; puzzle: Puzzle })
  | (Written & { type: "invalid"; message: string })
  /** The input is past one of the `ReadLimits`, so the whole collection is refused. */
  | { type: "refused"; message: string };
