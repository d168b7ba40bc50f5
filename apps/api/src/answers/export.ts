// Sends an export of stored results. One that reads the collection's upload again is made on a thread.
import type { Collection, Result } from "@solveyard/contracts";
import { type Piece, resultFormat } from "@solveyard/export";
import { exportStored, type StoredResults } from "@solveyard/export/stored";
import { kindNamed, type Spool } from "@solveyard/intake";
import { getCollection } from "@solveyard/store";
import { StoredPuzzles } from "@solveyard/store/answers";
import type { Response } from "express";
import pLimit from "p-limit";
import { sendDownload, untilClosed } from "../http/download.ts";
import type { Services } from "../services.ts";
import type { ExportOrder } from "./protocol.ts";
import { type AnswersThread, startThread } from "./thread.ts";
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

/** A thread lasts as long as its client takes to download, so there is room for many. Further exports wait. */
const threads = pLimit(16);

/** Waits for a turn, and gives the function that ends it. */
function takeTurn(): Promise<() => void> {
  return new Promise((begin) => threads(() => new Promise<void>((end) => begin(end))));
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

async function* onThread(wanted: Export, signal: AbortSignal): AsyncIterable<Piece> {
  const { services, collection, order } = wanted;
  const endTurn = await takeTurn();
  let spool: Spool | undefined;
  let thread: AnswersThread | undefined;
  try {
    signal.throwIfAborted();
    spool = spoolForUpload(services);
    thread = startThread(services, signal, storedResults(wanted));
    const { jobs } = thread;
    await jobs.openExport(filesOf(services, collection, await copyUpload(services, collection, spool), spool), order);
    for (let piece = await jobs.nextPiece(); piece !== null; piece = await jobs.nextPiece()) yield piece;
  } finally {
    endTurn();
    await thread?.end();
    spool?.remove();
  }
}

export function sendExport(response: Response, wanted: Export): Promise<void> {
  const format = resultFormat(
    kindNamed(wanted.services.registry, wanted.collection.kind),
    wanted.order.format,
    wanted.order,
  );
  const pieces = format.reading ? onThread(wanted, untilClosed(response)) : exportStored(format, storedResults(wanted));
  return sendDownload(response, `${wanted.stem}.${format.name}`, format.mediaType, pieces);
}
