// What a program printed, cut down to a size that can be kept with every result.
import { closeSync, openSync, readSync } from "node:fs";
import { sizeOf, type Workspace } from "./workspace.ts";

/** Of each stream, this much is kept from the start, and as much from the end. */
export const KEPT_LOG_BYTES = 128 * 1024;
const QUOTE_OPENING = "; its last output: ";
const QUOTED_LENGTH = 300;

function readPart(path: string, position: number, length: number): string {
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.alloc(length);
    return bytes.toString("utf8", 0, readSync(file, bytes, 0, length, position));
  } finally {
    closeSync(file);
  }
}

function startAndEnd(path: string): string {
  const size = sizeOf(path);
  if (size <= 2 * KEPT_LOG_BYTES) return size === 0 ? "" : readPart(path, 0, size);
  const gap = `\n[${(size - 2 * KEPT_LOG_BYTES).toLocaleString("en-US")} bytes left out]\n`;
  return readPart(path, 0, KEPT_LOG_BYTES) + gap + readPart(path, size - KEPT_LOG_BYTES, KEPT_LOG_BYTES);
}

/** Standard output, and then standard error under a heading. Empty if the program printed nothing. */
export function readLog(workspace: Workspace): string {
  const [stdout, stderr] = [startAndEnd(workspace.stdout), startAndEnd(workspace.stderr)];
  if (stderr === "") return stdout;
  return `${stdout}${stdout === "" || stdout.endsWith("\n") ? "" : "\n"}[standard error]\n${stderr}`;
}

/** The end of the first text that is not blank, as one line with no control characters. */
export function quoteEnd(message: string, ...texts: string[]): string {
  const printed = texts.map((text) => text.trim()).find((text) => text !== "");
  const tail = printed?.slice(-QUOTED_LENGTH).replace(/[\s\p{Cc}\p{Cs}]+/gu, " ");
  return tail ? `${message}${QUOTE_OPENING}${tail}` : message;
}

/** The message that `quoteEnd` was given. */
export function withoutQuote(message: string): string {
  return message.split(QUOTE_OPENING)[0];
}
