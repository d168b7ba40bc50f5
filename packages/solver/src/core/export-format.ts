// A file format of a kind's own, in which results can be exported.
import type { Credits, Passage, StoredSolution } from "./reading.ts";

/** An entry as it was read again from the uploaded file, with `withPassage`. */
export interface OriginalEntry {
  file: string;
  /** Its place in its file, from 1. `print` gets 1 wherever the export turns to this file. */
  index: number;
  /** Its place in the collection, from 1. `print` gets its place in the export. */
  position: number;
  solutions: readonly StoredSolution[];
  /** Null also where the export leaves out or reorders entries of the file. */
  passage: Passage | null;
  credits?: Credits | null;
  /** The puzzle as the file writes it. */
  text?: string | null;
}

/** What an export format of a kind gets to print for one result. */
export interface ExportedPuzzle<Puzzle> {
  /** Null for an invalid entry. */
  puzzle: Puzzle | null;
  /** Users' text, as is `message`: it may hold anything. */
  title: string;
  status: string;
  message: string | null;
  /** Empty for a solution that a file stored. */
  solver: string;
  solution: string | null;
  /** For a solution that was made elsewhere: where it comes from, and the title and the lines of notes that it had. */
  source?: string | undefined;
  solutionTitle?: string | undefined;
  solutionNotes?: string | undefined;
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
  /** The whole lines, if any, that go between the head and the tail of the entry's passage to give it its solution. */
  addition?(entry: ExportedPuzzle<Puzzle>): string;
}
