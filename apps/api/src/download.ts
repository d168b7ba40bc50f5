import { pipeline } from "node:stream/promises";
import type { ResultFormat } from "@solveyard/export";
import type { ResultWithBody } from "@solveyard/store";
import type { Response } from "express";

export const EXPORT_TYPES = ["application/x-ndjson", "text/csv", "text/plain"];

/** Streams a file at the pace at which the client takes it. Express encodes the name for its header. */
export function sendDownload(
  response: Response,
  name: string,
  mediaType: string,
  content: AsyncIterable<string | Uint8Array>,
): Promise<void> {
  response.attachment(name.replace(/[\p{Cc}/\\]/gu, "_")).type(mediaType);
  return pipeline(content, response);
}

export function sendExport(
  response: Response,
  stem: string,
  format: ResultFormat,
  pages: AsyncIterable<ResultWithBody[]>,
): Promise<void> {
  async function* text(): AsyncIterable<string> {
    yield format.header;
    for await (const page of pages) yield format.print(page);
  }
  return sendDownload(response, `${stem}.${format.name}`, format.mediaType, text());
}
