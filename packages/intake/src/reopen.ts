// Reads an upload that was accepted once again, for what the store does not keep of it.
import { Refusal } from "@solveyard/contracts";
import { openCollection, type ReadEntry, type ReadOptions } from "./read.ts";
import type { Source } from "./sources.ts";
import { Spool } from "./spool.ts";

function* untilRefused(entries: Iterable<ReadEntry>): Generator<ReadEntry> {
  try {
    yield* entries;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/**
 * The limits of today do not apply to the upload. If today's reader refuses it all the same, its entries end there, and
 * the caller falls back on the puzzles that are stored.
 */
export async function reopenCollection(sources: Source[], options: ReadOptions): Promise<Iterable<ReadEntry>> {
  const limits = { ...options.limits, uploadMb: Infinity, files: Infinity, puzzles: Infinity };
  const spool = new Spool(limits, options.spool.folder);
  try {
    return untilRefused((await openCollection(sources, { ...options, limits, spool })).entries);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [];
  }
}
