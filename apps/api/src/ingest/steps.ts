import { deflateRawSync } from "node:zlib";
import { cleanText, MEGABYTE } from "@solveyard/contracts";
import {
  DuplicateFinder,
  type OpenCollection,
  openCollection,
  readChunks,
  type Source,
  Spool,
} from "@solveyard/intake";
import type { Registry } from "@solveyard/solver";
import type { UploadChunk } from "@solveyard/store";
import { type EntryRecord, type PuzzleRecord, packEntries } from "@solveyard/store/entry-batch";
import type { IngestHost, IngestOrder, IngestStep, ReadTotals } from "./protocol.ts";

/** Large enough to insert quickly, and small enough that the embedded database is soon free for others. */
const ENTRIES_PER_BATCH = 2000;
const BYTES_PER_BATCH = 2 * MEGABYTE;
const CHUNKS_PER_BATCH = 200;
/** Parsing may be this far ahead of storing, so that a pause in either does not stop the other. */
const BYTES_AHEAD = 8 * MEGABYTE;
const MAX_WARNINGS = 100;
const LONGEST_TEXT = 1000;

/** The facts of a puzzle whose text is no longer than this take microseconds to work out, so they are not stored. */
const LONGEST_WITHOUT_FACTS = 1000;

function* entrySteps({ kind, entries }: OpenCollection, totals: ReadTotals): Iterable<IngestStep> {
  const finder = new DuplicateFinder();
  let [puzzles, records, bytes]: [PuzzleRecord[], EntryRecord[], number] = [[], [], 0];
  function flush(): IngestStep {
    const batch = packEntries(puzzles, records);
    [puzzles, records, bytes] = [[], [], 0];
    return { type: "entries", batch };
  }
  for (const entry of entries) {
    const { position, file, index, line, title, notation, hash, message, warnings, body, puzzle, solutions } = entry;
    const duplicateOf = hash === null ? null : finder.firstOf(hash, position);
    totals.total++;
    totals.solutions += solutions.length;
    if (hash === null || body === null) totals.invalid++;
    else if (duplicateOf !== null) totals.duplicates++;
    else puzzles.push({ hash, body, facts: body.length > LONGEST_WITHOUT_FACTS ? kind.facts(puzzle) : null });
    records.push({ position, file, index, line, title, notation, hash, message, warnings, duplicateOf });
    bytes += body?.length ?? 0;
    if (records.length === ENTRIES_PER_BATCH || bytes > BYTES_PER_BATCH) yield flush();
  }
  if (records.length > 0) yield flush();
}

function* chunkSteps(sources: readonly Source[]): Iterable<IngestStep> {
  let [chunks, bytes]: [UploadChunk[], number] = [[], 0];
  for (const [at, source] of sources.entries()) {
    const name = cleanText(source.name, LONGEST_TEXT);
    let chunkNumber = 0;
    for (const content of readChunks(source.path, MEGABYTE)) {
      const deflated = new Uint8Array(deflateRawSync(content, { level: 1 }));
      chunks.push({ fileNumber: at + 1, chunkNumber: chunkNumber++, name, size: content.length, deflated });
      bytes += deflated.length;
      if (chunks.length < CHUNKS_PER_BATCH && bytes < MEGABYTE) continue;
      yield { type: "chunks", chunks };
      [chunks, bytes] = [[], 0];
    }
  }
  if (chunks.length > 0) yield { type: "chunks", chunks };
}

function bytesOf(step: IngestStep): number {
  if (step.type === "entries") return step.batch.bytes;
  return step.type === "chunks" ? step.chunks.reduce((total, chunk) => total + chunk.deflated.length, 0) : 0;
}

/** All the computing of an upload. It ends once the host has stored every step. */
export async function readUpload(
  registry: Registry,
  { sources, folder, ...options }: IngestOrder,
  host: IngestHost,
): Promise<ReadTotals> {
  const totals: ReadTotals = { solutions: 0, total: 0, invalid: 0, duplicates: 0, warnings: [] };
  let warned = 0;
  const warn = (message: string): void => {
    if (++warned <= MAX_WARNINGS) totals.warnings.push(cleanText(message, LONGEST_TEXT));
  };
  const spool = new Spool(options.limits, folder);
  const collection = await openCollection(sources, { ...options, registry, spool, warn });
  const opened: IngestStep = { type: "opened", kind: collection.kind.name };
  const sent: { bytes: number; stored: Promise<void> }[] = [];
  for (const steps of [[opened], entrySteps(collection, totals), chunkSteps(sources)]) {
    for (const step of steps) {
      while (sent.reduce((total, { bytes }) => total + bytes, 0) > BYTES_AHEAD) await sent.shift()?.stored;
      sent.push({ bytes: bytesOf(step), stored: host.store(step) });
    }
  }
  await sent.at(-1)?.stored;
  if (warned > MAX_WARNINGS) totals.warnings.push(`and ${warned - MAX_WARNINGS} more warnings`);
  return totals;
}
