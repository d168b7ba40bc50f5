// What an ingest's thread is told, and what it answers.
import type { ServiceLimits } from "@solveyard/contracts";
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

export type IngestStep =
  { type: "opened"; kind: string } | { type: "entries"; batch: EntryBatch } | { type: "chunks"; chunks: UploadChunk[] };

/** What the thread of an upload needs of the store. */
export interface IngestHost {
  store(step: IngestStep): Promise<void>;
}
