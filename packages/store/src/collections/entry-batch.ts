// Packs a stretch of a collection's entries for the store. The thread that reads an upload does this, so it loads no driver.
import { bytesOfColumns, type ColumnPlan, type PackedColumn, packColumns } from "../database/columns.ts";

export interface PuzzleRecord {
  hash: string;
  body: string;
  facts: Record<string, unknown> | null;
}

export interface EntryRecord {
  position: number;
  file: string;
  index: number;
  line: number;
  title: string | null;
  notation: string | null;
  hash: string | null;
  message: string | null;
  warnings: string[];
  duplicateOf: number | null;
}

export interface EntryBatch {
  puzzles: PackedColumn[];
  entries: PackedColumn[];
  bytes: number;
}

const PUZZLE_COLUMNS: ColumnPlan<PuzzleRecord> = {
  hash: ["text", ({ hash }) => hash],
  body: ["text", ({ body }) => body],
  facts: ["json", ({ facts }) => facts && JSON.stringify(facts)],
};

const ENTRY_COLUMNS: ColumnPlan<EntryRecord> = {
  position: ["int", ({ position }) => position],
  file: ["text", ({ file }) => file],
  index: ["int", ({ index }) => index],
  line: ["int", ({ line }) => line],
  title: ["text", ({ title }) => title],
  notation: ["text", ({ notation }) => notation],
  hash: ["text", ({ hash }) => hash],
  message: ["text", ({ message }) => message],
  warnings: ["json", ({ warnings }) => (warnings.length > 0 ? JSON.stringify(warnings) : null)],
  duplicate_of: ["int", ({ duplicateOf }) => duplicateOf],
};

/** The puzzles are put in the order of their hashes, so that two uploads with puzzles in common cannot deadlock. */
export function packEntries(puzzleRecords: readonly PuzzleRecord[], records: readonly EntryRecord[]): EntryBatch {
  const sorted = puzzleRecords.toSorted((a, b) => (a.hash < b.hash ? -1 : 1));
  const [puzzles, entries] = [packColumns(sorted, PUZZLE_COLUMNS), packColumns(records, ENTRY_COLUMNS)];
  return { puzzles, entries, bytes: bytesOfColumns([...puzzles, ...entries]) };
}
