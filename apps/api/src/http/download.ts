// Sends files and exports. A download is whole, or it fails in a way that the client cannot take for its end.
import { pipeline } from "node:stream/promises";
import type { Response } from "express";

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
