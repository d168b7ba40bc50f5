// Finds what an upload says of each puzzle, for an export that leaves out or reorders its entries.
import { appendFileSync, closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import type { ReadEntry } from "@solveyard/intake";
import { extended, type OriginalEntry } from "@solveyard/solver";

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

  /** Nothing, if the upload no longer gives this puzzle. */
  of({ position, hash }: Pick<ReadEntry, "position" | "hash">): OriginalEntry | undefined {
    const record = this.at(position);
    if (record?.[0] === hash) return record[1];
    if (hash === null) return undefined;
    this.byHash ??= this.positionsByHash();
    return this.at(this.byHash.get(hash) ?? Infinity)?.[1];
  }

  close(): void {
    closeSync(this.file);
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
      const record: TextRecord = [hash, extended(entry, { solutions: credits ? solutions : [] })];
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
