// What an ingest's thread is told, and what it answers.
import type { RefusalReason, ServiceLimits } from "@solveyard/contracts";
import type { Source } from "@solveyard/intake";
import type { IngestTotals, UploadChunk } from "@solveyard/store";
import type { EntryBatch } from "@solveyard/store/entry-batch";

export interface IngestOrder {
  sources: Source[];
  kind: string | undefined;
  encoding?: string | undefined;
  symbols?: string | undefined;
  notation?: string | undefined;
  limits: ServiceLimits;
  /** Where the thread may unpack. Its owner removes it, however the thread ends. */
  folder: string;
}

export interface ReadTotals extends IngestTotals {
  /** How many solutions the files store beside their puzzles. */
  solutions: number;
}

/** The thread sends these, and gets a message back for each that is stored, so it never runs far ahead of the database. */
export type IngestStep =
  | { type: "opened"; kind: string }
  | { type: "entries"; batch: EntryBatch }
  | { type: "chunks"; chunks: UploadChunk[] }
  | { type: "finished"; totals: ReadTotals }
  | { type: "refused"; reason: RefusalReason; message: string };
