// Sends files and exports. A download is whole, or it fails in a way that the client cannot take for its end.
import { pipeline } from "node:stream/promises";
import type { ResultFormat } from "@solveyard/export";
import type { Response } from "express";
import { type ExportSource, mergedIntoUpload, withBodies, withUploadedTexts } from "../answers/originals.ts";

export const EXPORT_TYPES = ["application/x-ndjson", "text/csv", "application/vnd.apache.parquet", "text/plain"];

type Content = AsyncIterable<string | Uint8Array>;

/** Aborts when nobody waits for the response any more. */
export function untilClosed(response: Response): AbortSignal {
  const gone = new AbortController();
  if (response.destroyed) gone.abort();
  response.on("close", () => gone.abort());
  return gone.signal;
}

/**
 * Streams a file at the pace at which the client takes it. A failure before the first piece gets an ordinary error
 * response. A later one resets the connection: merely closing it would pass for the file's end over HTTP/1.0, which
 * proxies still speak.
 */
export async function sendDownload(
  response: Response,
  name: string,
  mediaType: string,
  content: Content,
): Promise<void> {
  const pieces = content[Symbol.asyncIterator]();
  const first = await pieces.next();
  async function* all(): Content {
    for (let piece = first; !piece.done; piece = await pieces.next().catch(reset)) yield piece.value;
  }
  function reset(error: unknown): never {
    if (response.socket?.destroyed === false) response.socket.resetAndDestroy();
    throw error;
  }
  try {
    // Express encodes the name for its header.
    response.attachment(name.replace(/[\p{Cc}/\\]/gu, "_")).type(mediaType);
    await pipeline(all(), response);
  } finally {
    await pieces.return?.();
  }
}

async function* printed(source: ExportSource, format: ResultFormat): Content {
  let header = format.header;
  async function* plainly(): ReturnType<typeof withUploadedTexts> {
    for await (const page of source.pages) {
      yield format.needsBody ? withBodies(source, page) : page.map((result) => ({ result, body: null }));
    }
  }
  for await (const rows of format.withPuzzle || format.keepsOriginal ? withUploadedTexts(source, format) : plainly()) {
    const piece = await format.print(rows);
    yield typeof piece === "string" ? header + piece : piece;
    header = "";
  }
  yield (await format.finish?.()) ?? header;
}

export interface Export extends Omit<ExportSource, "signal"> {
  /** The file's name without its extension. */
  stem: string;
  format: ResultFormat;
  /** The results are in input order and no filter has thinned them, so they can go into the uploaded files. */
  whole: boolean;
}

export function sendExport(response: Response, { stem, format, whole, ...from }: Export): Promise<void> {
  const source = { ...from, signal: untilClosed(response) };
  const text = whole && format.keepsOriginal ? mergedIntoUpload(source, format) : printed(source, format);
  return sendDownload(response, `${stem}.${format.name}`, format.mediaType, text);
}
