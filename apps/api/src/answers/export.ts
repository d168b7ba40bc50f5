// Sends an export of stored results. One that reads the collection's upload again is made on a thread.
import { type Caller, type Collection, Refusal, type Result } from "@solveyard/contracts";
import { type Piece, type ResultFormat, resultFormat } from "@solveyard/export";
import { BATCH_ENTRIES, BATCH_LENGTH, exportStored, type StoredResults } from "@solveyard/export/stored";
import type { Spool } from "@solveyard/intake";
import { getCollection } from "@solveyard/store";
import { StoredPuzzles } from "@solveyard/store/answers";
import type { Response } from "express";
import { sendDownload, untilClosed } from "../http/download.ts";
import type { Services } from "../services.ts";
import type { Jobs } from "../threads/pool.ts";
import type { ExportOrder } from "./protocol.ts";
import { copyUpload, filesOf, spoolForUpload } from "./upload-copy.ts";

export const EXPORT_TYPES = ["application/x-ndjson", "text/csv", "application/vnd.apache.parquet", "text/plain"];

interface Export {
  services: Services;
  caller: Caller;
  collection: Collection;
  pages: AsyncIterable<Result[]>;
  /** The file's name without its extension. */
  stem: string;
  order: ExportOrder;
}

/** A thread asks for one page between its spells of reading the upload, so a page should last for such a spell. */
async function* enlarged(pages: Export["pages"]): Export["pages"] {
  let [gathered, length]: [Result[], number] = [[], 0];
  for await (const page of pages) {
    for (const { solution } of page) length += solution?.length ?? 0;
    if (gathered.push(...page) < BATCH_ENTRIES && length < BATCH_LENGTH) continue;
    yield gathered;
    [gathered, length] = [[], 0];
  }
  yield gathered;
}

function storedResults({ services: { database }, collection, pages }: Export, format: ResultFormat): StoredResults {
  const { partOf, reading } = format;
  const puzzles = new StoredPuzzles(database, collection, false);
  const reader = (reading ? enlarged(pages) : pages)[Symbol.asyncIterator]();
  return {
    at: (positions) => puzzles.at(positions),
    withHashes: (hashes) => puzzles.withHashes(hashes),
    fileStarts: () => puzzles.fileStarts(),
    async nextResults(): ReturnType<StoredResults["nextResults"]> {
      const page: Result[] | undefined = (await reader.next()).value;
      return (partOf ? page?.map(partOf) : page) ?? null;
    },
    async bodiesAt(positions): Promise<Map<number, string | null>> {
      const found = await new StoredPuzzles(database, collection, true).at(positions);
      // A text is missing only once the collection is deleted, and then this fails the export.
      if (found.filter(({ body }) => body).length < positions.length)
        await getCollection(database, Number(collection.id));
      return new Map(found.map(({ position, body }) => [position, body]));
    },
  };
}

async function* piecesFrom(jobs: Jobs, { services, collection, order }: Export, spool: Spool): AsyncIterable<Piece> {
  await jobs.openExport(filesOf(services, collection, await copyUpload(services, collection, spool), spool), order);
  for (let piece = await jobs.nextPiece(); piece !== null; piece = await jobs.nextPiece()) yield piece;
}

export async function sendExport(response: Response, wanted: Export): Promise<void> {
  const { services, collection, order, stem } = wanted;
  const kind = services.registry.find(collection.kind);
  if (!kind && order.withPuzzle) {
    const advice = "start it with --kinds, or export without the puzzles' texts";
    throw new Refusal("conflict", `this server lacks the kind ${collection.kind}: ${advice}`);
  }
  const format = resultFormat(kind, order.format, order);
  const send = (pieces: AsyncIterable<Piece>): Promise<void> =>
    sendDownload(response, `${stem}.${format.name}`, format.mediaType, pieces);
  const results = storedResults(wanted, format);
  if (!format.reading) return send(exportStored(format, results));
  const spool = spoolForUpload(services);
  await services.threads
    .use("download", wanted.caller.name, untilClosed(response), results, (jobs) =>
      send(piecesFrom(jobs, wanted, spool)),
    )
    .finally(() => spool.remove());
}
