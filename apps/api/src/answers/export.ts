// Sends an export of stored results. One that reads the collection's upload again is made on a thread.
import type { Collection, Result } from "@solveyard/contracts";
import { type Piece, resultFormat } from "@solveyard/export";
import { exportStored, type StoredResults } from "@solveyard/export/stored";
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
  collection: Collection;
  pages: AsyncIterable<Result[]>;
  /** The file's name without its extension. */
  stem: string;
  order: ExportOrder;
}

function storedResults({ services: { database }, collection, pages }: Export): StoredResults {
  const puzzles = new StoredPuzzles(database, collection, false);
  const reader = pages[Symbol.asyncIterator]();
  return {
    at: (positions) => puzzles.at(positions),
    withHashes: (hashes) => puzzles.withHashes(hashes),
    fileStarts: () => puzzles.fileStarts(),
    nextResults: async () => (await reader.next()).value ?? null,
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
  const format = resultFormat(services.registry.find(collection.kind), order.format, order);
  const send = (pieces: AsyncIterable<Piece>): Promise<void> =>
    sendDownload(response, `${stem}.${format.name}`, format.mediaType, pieces);
  const results = storedResults(wanted);
  if (!format.reading) return send(exportStored(format, results));
  const spool = spoolForUpload(services);
  await services.threads
    .use("download", untilClosed(response), results, (jobs) => send(piecesFrom(jobs, wanted, spool)))
    .finally(() => spool.remove());
}
