// Turns a file's bytes into text. The user names the encoding, or else jschardet does, and iconv-lite decodes it. Both
// libraries are large, so they are loaded when the first file is read.
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { plainText, type TextSource } from "@solveyard/solver";
import { readChunks } from "./chunks.ts";

const require = createRequire(import.meta.url);
export const iconv = (): typeof import("iconv-lite") => require("iconv-lite");

/** The detector holds in memory what it looks at. */
const MAX_DETECTED_BYTES = 16 * 1024 * 1024;

export interface DecodedFile {
  /** The name under which iconv-lite decodes the file, and can encode more text for it. */
  encoding: string;
  text: TextSource;
}

export function isEncoding(name: string): boolean {
  return iconv().encodingExists(name);
}

function detectedEncoding(path: string): string {
  const { chardet }: typeof import("jschardet") = require("jschardet");
  const [bytes = Buffer.alloc(0)] = readChunks(path, Math.min(statSync(path).size, MAX_DETECTED_BYTES) + 1);
  const { encoding } = chardet.detect(bytes, {
    encodingEra: chardet.EncodingEra.MODERN_WEB,
    maxBytes: MAX_DETECTED_BYTES,
  });
  // ASCII is a part of UTF-8, and the detector's name for UTF-8 with a byte-order mark is one that iconv-lite lacks.
  return encoding !== null && encoding !== "ascii" && isEncoding(encoding) ? encoding : "utf-8";
}

/** An `encoding` that is given must pass `isEncoding`. */
export function decodeFile(path: string, encoding = detectedEncoding(path)): DecodedFile {
  const text = plainText(function* () {
    const decoder = iconv().getDecoder(encoding);
    for (const chunk of readChunks(path)) yield decoder.write(chunk);
    yield decoder.end() ?? "";
  });
  return { encoding, text };
}

/** The whole text of a small file. */
export function readText(path: string): string {
  return [...decodeFile(path).text.chunks()].join("");
}
