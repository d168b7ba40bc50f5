// A file format of a kind's own, in which results can be exported.
import type { Passage, StoredSolution } from "./reading.ts";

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
