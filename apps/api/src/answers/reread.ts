// Reads a collection's upload again, on a thread, for what the store does not keep: the puzzles as they were written, and
// the lines around them. Readers improve between releases, so entries are matched by their hash and not by position alone.
import { appendFileSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { Refusal, type Result } from "@solveyard/contracts";
import { exportedPuzzle, printerOf } from "@solveyard/export";
import { kindNamed, openCollection, type ReadEntry, type ReadOptions, Spool } from "@solveyard/intake";
import type { ExportedPuzzle, OriginalEntry, ReadSettings } from "@solveyard/solver";
import type { EntryName, Files } from "./protocol.ts";

/** A batch ends at this many entries, or at this many characters. */
const BATCH_ENTRIES = 1000;
const BATCH_LENGTH = 2_000_000;

export function readOptionsOf({ kind, notation, encoding, symbols, limits, folder }: Files): ReadOptions {
  return { kind, notation, encoding, symbols, limits, spool: new Spool(limits, folder), warn: () => {} };
}

function isRefusal(error: unknown): boolean {
  return error instanceof Refusal;
}

function* untilRefused(entries: Iterable<ReadEntry>): Generator<ReadEntry> {
  try {
    yield* entries;
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
}

/**
 * The upload was accepted once, so the limits of today do not apply to it. If today's reader refuses it all the same, its
 * entries end there, and the caller falls back on the puzzles that are stored.
 */
export async function rereadUpload(files: Files, wanted: ReadSettings): Promise<Generator<ReadEntry>> {
  const limits = { ...files.limits, uploadMb: Infinity, files: Infinity, puzzles: Infinity };
  try {
    return untilRefused(
      (await openCollection(files.sources, { ...readOptionsOf({ ...files, limits }), ...wanted })).entries,
    );
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return untilRefused([]);
  }
}

type TextRecord = [hash: string | null, entry: OriginalEntry];

/** Gives the entries' texts in any order. It reads no further than it has to, and keeps what it has read on disk. */
export class UploadedTexts {
  private readonly file: number;
  /** The record of the entry at position p lies between the offsets p - 1 and p. */
  private readonly offsets = [0];
  private byHash: Map<string | null, number> | undefined;

  constructor(
    private readonly entries: Iterator<ReadEntry>,
    folder: string,
  ) {
    this.file = openSync(join(folder, "texts"), "w+");
  }

  someOf(entries: EntryName[]): (OriginalEntry | null)[] {
    const found: (OriginalEntry | null)[] = [];
    for (let length = 0; found.length < entries.length && length < BATCH_LENGTH; ) {
      found.push(this.of(entries[found.length]));
      length += JSON.stringify(found.at(-1)).length;
    }
    return found;
  }

  private of({ position, hash }: EntryName): OriginalEntry | null {
    const record = this.at(position);
    if (record?.[0] === hash) return record[1];
    if (hash === null) return null;
    this.byHash ??= this.positionsByHash();
    return this.at(this.byHash.get(hash) ?? Infinity)?.[1] ?? null;
  }

  private positionsByHash(): Map<string | null, number> {
    const positions = new Map<string | null, number>();
    for (let position = 1, record = this.at(1); record; record = this.at(++position))
      positions.set(record[0], position);
    return positions;
  }

  private at(position: number): TextRecord | undefined {
    const { offsets } = this;
    while (offsets.length <= position) {
      const next = this.entries.next();
      if (next.done) return undefined;
      const { hash, file, index, text, credits, solutions } = next.value;
      // These entries leave their files, so they come without a passage.
      const entry = { file, index, position: offsets.length, text, credits, passage: null };
      const record: TextRecord = [hash, { ...entry, solutions: credits ? solutions : [] }];
      const bytes = Buffer.from(JSON.stringify(record));
      appendFileSync(this.file, bytes);
      offsets.push(offsets[offsets.length - 1] + bytes.length);
      if (offsets.length > position) return record;
    }
    const bytes = Buffer.allocUnsafe(offsets[position] - offsets[position - 1]);
    readSync(this.file, bytes, 0, bytes.length, offsets[position - 1]);
    return JSON.parse(bytes.toString());
  }
}

/** Prints the upload's own lines, a batch of entries at a time, with the results that the caller finds for them. */
export class Passages {
  private readonly printOne: (entry: ExportedPuzzle<unknown>) => string;
  private batch: ReadEntry[] = [];

  constructor(
    private readonly entries: Iterator<ReadEntry>,
    kind: string,
    formatName: string,
  ) {
    const format = kindNamed(kind).exportFormats?.find(({ name }) => name === formatName);
    if (!format) throw new Error(`${kind} has no format ${formatName}`);
    this.printOne = printerOf(format);
  }

  next(): EntryName[] {
    this.batch = [];
    for (let length = 0; this.batch.length < BATCH_ENTRIES && length < BATCH_LENGTH; ) {
      const next = this.entries.next();
      if (next.done) break;
      this.batch.push(next.value);
      length += next.value.passage?.head.length ?? 0;
    }
    return this.batch.map(({ position, hash }) => ({ position, hash }));
  }

  print(results: (Result | undefined)[]): string {
    const printed = this.batch.map((original, at) => {
      const result = results[at];
      // An entry of a file that has no lines to keep is printed only for its result.
      if (!result && original.passage === null) return "";
      const untried = { ...original, status: "cancelled" as const, solver: "", solution: null };
      return this.printOne({ ...exportedPuzzle(result ?? untried, original.puzzle), original });
    });
    return printed.join("");
  }
}
