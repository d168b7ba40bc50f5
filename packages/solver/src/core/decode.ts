// Turns a file's bytes into text. The encoding is the one that the user or the file itself names, and otherwise the one
// that jschardet finds. That library is large, so this file is apart from text.ts, which the solvers' code imports.
import { chardet } from "jschardet";
import { plainText, type TextSource } from "./text.ts";

/** A file's bytes, in pieces. Each call starts from the beginning. */
export type ByteSource = () => Iterable<Uint8Array>;

/**
 * The encodings that the detector chooses from. A file of puzzles may have a single word outside ASCII, which is too
 * little to tell more of them apart: with Cyrillic in the list, "naïve" comes out as Russian.
 */
const DETECTION = { includeEncodings: ["utf-8", "cp1252", "gb18030"], compatNames: false };
const SAMPLE_BYTES = 16 * 1024;
/** How many bytes after one outside ASCII join the sample, to complete its character and its word. */
const CONTEXT_BYTES = 16;
const DECLARATION_BYTES = 200;
/**
 * Beginnings that name an encoding: a byte-order mark, or a line that opens with two ASCII characters as UTF-16 writes
 * them. The detector cannot find UTF-16 in a board, because it looks for letters.
 */
const MARKS = {
  "utf-8": /^\xef\xbb\xbf/,
  "utf-16le": /^\xff\xfe|^((..)*\n\0)?([\t-~]\0){2}/s,
  "utf-16be": /^\xfe\xff|^((..)*\0\n)?(\0[\t-~]){2}/s,
};
const XML_DECLARATION = /^\s*<\?xml\s[^>]*\bencoding\s*=\s*["']([\w.:-]+)["']/;
/** Programs write these names whatever they save in, so they say nothing. */
const STOCK_DECLARATION = /^(utf-?(8|16\w*)|(us-)?ascii|iso-8859-1|windows-1252)$/i;

/** The words outside ASCII, wherever they stand. The first may come after a million boards, which tell nothing. */
function sampleOf(bytes: ByteSource): Uint8Array {
  const sample: number[] = [];
  let wanted = 0;
  for (const chunk of bytes()) {
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte >= 0x80) wanted = CONTEXT_BYTES;
      else if (wanted === 0) continue;
      else wanted--;
      if (sample.push(Math.max(byte, 0x20)) === SAMPLE_BYTES) return Uint8Array.from(sample);
    }
  }
  return Uint8Array.from(sample);
}

/** The encoding that a byte-order mark, the user or an XML declaration names, in that order. */
function namedEncoding(bytes: ByteSource, byUser: string | undefined): string | undefined {
  let start = "";
  for (const chunk of bytes()) {
    start += String.fromCharCode(...chunk.subarray(0, DECLARATION_BYTES - start.length));
    if (start.length === DECLARATION_BYTES) break;
  }
  const marked = Object.entries(MARKS).find(([, mark]) => mark.test(start))?.[0];
  const declared = XML_DECLARATION.exec(start)?.[1] ?? "";
  return marked ?? byUser ?? (isEncoding(declared) && !STOCK_DECLARATION.test(declared) ? declared : undefined);
}

/** Whether this is one of the names in the WHATWG Encoding Standard. */
export function isEncoding(name: string): boolean {
  try {
    new TextDecoder(name);
    return true;
  } catch {
    return false;
  }
}

function* decodeChunks(bytes: ByteSource, encoding: string | undefined): Iterable<string> {
  const decoder = new TextDecoder(encoding);
  for (const chunk of bytes()) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

/** The text of a file. `encoding`, if given, must pass `isEncoding`. */
export function decodeText(bytes: ByteSource, encoding?: string): TextSource {
  const name = namedEncoding(bytes, encoding) ?? chardet.detect(sampleOf(bytes), DETECTION).encoding;
  return plainText(() => decodeChunks(bytes, name ?? undefined));
}

export function textSource(content: string | Uint8Array, encoding?: string): TextSource {
  return typeof content === "string" ? plainText(() => [content]) : decodeText(() => [content], encoding);
}
