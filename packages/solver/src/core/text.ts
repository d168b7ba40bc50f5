/** A file's text, in pieces. Lines end in `\n` alone. It can be read more than once. */
export interface TextSource {
  chunks(): Iterable<string>;
}

/** A file's bytes, in pieces. Each call starts from the beginning. */
export type ByteSource = () => Iterable<Uint8Array>;

const SNIFFED_BYTES = 1024;

function firstBytes(bytes: ByteSource): Uint8Array {
  const head: number[] = [];
  for (const chunk of bytes()) {
    head.push(...chunk.subarray(0, SNIFFED_BYTES - head.length));
    if (head.length === SNIFFED_BYTES) break;
  }
  return Uint8Array.from(head);
}

function utf16Order(head: Uint8Array): string | null {
  if (head[0] === 0xff && head[1] === 0xfe) return "utf-16le";
  if (head[0] === 0xfe && head[1] === 0xff) return "utf-16be";
  // With no byte-order mark, the high bytes of ASCII characters give the order away.
  const zeros = [0, 0];
  for (const [at, byte] of head.entries()) if (byte === 0) zeros[at % 2]++;
  const many = head.length / 4;
  if (zeros[1] > many && zeros[0] < many) return "utf-16le";
  if (zeros[0] > many && zeros[1] < many) return "utf-16be";
  return null;
}

function isUtf8(bytes: ByteSource): boolean {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for (const chunk of bytes()) decoder.decode(chunk, { stream: true });
    decoder.decode();
    return true;
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}

function encodingOf(bytes: ByteSource): string {
  const head = firstBytes(bytes);
  const markedUtf8 = head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf;
  return utf16Order(head) ?? (markedUtf8 || isUtf8(bytes) ? "utf-8" : "windows-1252");
}

/** Byte-order marks survive inside files that were joined, and DOS editors end a file with Ctrl-Z. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: Ctrl-Z is what this matches
const INVISIBLE = /[\ufeff\u200b\u001a]/g;
const OTHER_SPACES = /[\u00a0\u2007\u202f]/g;
const OTHER_LINE_ENDS = /\r\r?\n|[\r\u2028\u2029\f]/g;

function clean(text: string): string {
  return text.replace(INVISIBLE, "").replace(OTHER_SPACES, " ").replace(OTHER_LINE_ENDS, "\n");
}

function* decodeChunks(bytes: ByteSource, encoding: string): Iterable<string> {
  const decoder = new TextDecoder(encoding);
  let held = "";
  for (const chunk of bytes()) {
    const text = held + decoder.decode(chunk, { stream: true });
    // A line end may be split between two chunks, so trailing carriage returns wait for the next one.
    held = text.endsWith("\r\r") ? "\r\r" : text.endsWith("\r") ? "\r" : "";
    yield clean(text.slice(0, text.length - held.length));
  }
  yield clean(held + decoder.decode());
}

/** Reads UTF-8, UTF-16 or Latin-1, with any line ends, and makes no-break spaces plain ones. */
export function decodeText(bytes: ByteSource): TextSource {
  const encoding = encodingOf(bytes);
  return { chunks: () => decodeChunks(bytes, encoding) };
}

export function textSource(content: string | Uint8Array): TextSource {
  return typeof content === "string" ? { chunks: () => [clean(content)] } : decodeText(() => [content]);
}

/** The lines, without their ends. */
export function* linesOf(source: TextSource): Iterable<string> {
  let partial = "";
  for (const chunk of source.chunks()) {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      yield partial + chunk.slice(start, end);
      partial = "";
      start = end + 1;
    }
    partial += chunk.slice(start);
  }
  if (partial !== "") yield partial;
}
