// What the API and a thread may ask of each other.
import type { AskedRules, PuzzleList } from "@solveyard/answers";
import type { ServiceLimits } from "@solveyard/contracts";
import type { FormatChoice, Piece } from "@solveyard/export";
import type { Upload } from "@solveyard/export/stored";
import { type ReadOptions, type Source, Spool } from "@solveyard/intake";
import type { Registry } from "@solveyard/solver";
import type { AddResults } from "@solveyard/store/answers";
import type { IngestOrder, ReadTotals } from "../ingest/protocol.ts";

/** Files on this machine, and how to read them. */
export interface Files {
  sources: Source[];
  kind: string;
  notation?: string | undefined;
  encoding: string | undefined;
  symbols: string | undefined;
  limits: ServiceLimits;
  /** Where the thread may write. Its owner removes it, however the thread ends. */
  folder: string;
}

export function readOptionsOf(
  registry: Registry,
  { kind, notation, encoding, symbols, limits, folder }: Omit<Files, "kind"> & Pick<ReadOptions, "kind">,
): ReadOptions {
  return { registry, kind, notation, encoding, symbols, limits, spool: new Spool(limits, folder), warn: () => {} };
}

export interface ImportOrder extends AskedRules {
  files: Files;
  /** The files are a collection's own, and the answers are the solutions that they store. */
  stored: boolean;
  solverVersion: string | null;
}

/** Rows that bring their own puzzles, and the path at which their grades are wanted. */
export interface GradeOrder {
  files: Omit<Files, "kind"> & Pick<ReadOptions, "kind">;
  rules: AskedRules;
  output: string;
}

/** The rows that became no result, because they cannot be read or name no puzzle. */
export interface Skipped {
  skipped: number;
  /** The faults of the first few. */
  warnings: string[];
}

export interface ExportOrder extends FormatChoice, Pick<Upload, "isWhole"> {
  format: string;
}

export interface ThreadJobs {
  readUpload(order: IngestOrder): Promise<ReadTotals>;
  importAnswers(order: ImportOrder): Promise<Skipped>;
  /** Starts an export in a format that reads the upload again. */
  openExport(files: Files, order: ExportOrder): Promise<void>;
  /** Null after the last. */
  nextPiece(): Promise<Piece | null>;
}

/** What the thread of an import needs of the store. */
export interface Host extends PuzzleList {
  add: AddResults;
}
