// The text that readers take: a file's characters in pieces, with what editors and mail programs add made plain.

/** A file's text, in pieces. Lines end in `\n` alone. It can be read more than once. */
export interface TextSource {
  chunks(): Iterable<string>;
  /** The same lines with their unusual spaces left as they were, for giving a file back. */
  verbatim?(): Iterable<string>;
  /** Like `verbatim`, but U+2028, U+2029 and form feeds stay too, as they must in the cells of a table. */
  exact?(): Iterable<string>;
}

/** Room for the longest solution, or for four million queens. */
export const MAX_LINE_LENGTH = 64_000_000;

/** Byte-order marks survive inside files that were joined, and DOS editors end a file with Ctrl-Z. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: Ctrl-Z is what this matches
const MARKS = /[\ufeff\u001a]/g;
const NULS = /\0+/g;
const RETURNS = /\r\r?\n|\r/g;
const OTHER_LINE_ENDS = /\r\r?\n|[\r\u2028\u2029\f]/g;
const OTHER_SPACES = /[\u00a0\u2007\u202f\u200b]/g;
const ZERO_WIDTH_SPACE = "\u200b";

/**
 * NUL at the end of a line is padding, and is dropped. Anywhere else it is a hole in a damaged file, so it leaves
 * a character that no reader accepts, and what stands on its two sides is never joined into another puzzle.
 */
function* withoutPadding(chunks: Iterable<string>): Iterable<string> {
  let held = "";
  for (const chunk of chunks) {
    const text = held + chunk.replace(MARKS, "");
    held = "";
    yield text.replace(NULS, (run, at) => {
      const next = text[at + run.length];
      if (next === undefined) held = "\0";
      return next === undefined || next === "\n" || next === "\r" ? "" : "\ufffd";
    });
  }
}

function* withPlainLineEnds(chunks: Iterable<string>, ends: RegExp): Iterable<string> {
  let held = "";
  for (const chunk of chunks) {
    const text = held + chunk;
    // A line end may be split between two chunks, so trailing carriage returns wait for the next one.
    held = text.endsWith("\r\r") ? "\r\r" : text.endsWith("\r") ? "\r" : "";
    yield text.slice(0, text.length - held.length).replace(ends, "\n");
  }
  if (held !== "") yield "\n".repeat(held.length);
}

function* withPlainSpaces(chunks: Iterable<string>): Iterable<string> {
  for (const chunk of chunks) yield chunk.replace(OTHER_SPACES, (space) => (space === ZERO_WIDTH_SPACE ? "" : " "));
}

/** The text in these pieces, with any line ends made `\n` and no-break spaces made plain ones. */
export function plainText(pieces: () => Iterable<string>): TextSource {
  const verbatim = (): Iterable<string> => withPlainLineEnds(withoutPadding(pieces()), OTHER_LINE_ENDS);
  const exact = (): Iterable<string> => withPlainLineEnds(withoutPadding(pieces()), RETURNS);
  return { chunks: () => withPlainSpaces(verbatim()), verbatim, exact };
}

/** A string, or bytes in UTF-8 or in the WHATWG encoding that is named, as the text that readers take. */
export function textSource(content: string | Uint8Array, encoding?: string): TextSource {
  const text = typeof content === "string" ? content : new TextDecoder(encoding).decode(content);
  return plainText(() => [text]);
}

/** A text that is plain already, such as a part of another. */
export function sourceOf(text: string): TextSource {
  return { chunks: () => [text] };
}

/** The text from its first character that is not white space, cut after `length` characters. */
export function openingOf(source: TextSource, length: number): string {
  let opening = "";
  for (const chunk of source.chunks()) {
    opening += (opening === "" ? chunk.trimStart() : chunk).slice(0, length - opening.length);
    if (opening.length === length) break;
  }
  return opening;
}

/**
 * The lines, without their ends. A line that is longer than `maxLength` is cut to one character more than that, and is
 * handed over before its rest is read, so a reader can refuse an endless line quickly and without holding it.
 */
export function* linesOf(source: TextSource, maxLength = Number.POSITIVE_INFINITY): Iterable<string> {
  let partial = "";
  let skipping = false;
  for (const chunk of source.chunks()) {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      const line = partial + chunk.slice(start, end);
      if (!skipping) yield line.length > maxLength ? line.slice(0, maxLength + 1) : line;
      partial = "";
      skipping = false;
      start = end + 1;
    }
    if (!skipping) partial += chunk.slice(start);
    if (partial.length > maxLength) {
      yield partial.slice(0, maxLength + 1);
      partial = "";
      skipping = true;
    }
  }
  if (partial !== "") yield partial;
}

/** The message for a line that is past `MAX_LINE_LENGTH`. */
export function lineTooLong(line: number): string {
  return `line ${line} is longer than the limit of ${MAX_LINE_LENGTH.toLocaleString("en-US")} characters`;
}
