// Puts lines into a file's bytes. No byte that was there is decoded and encoded again, so a wrong guess at the encoding,
// or a file that mixes several, costs nothing.
import { plainText } from "@solveyard/solver";
import { iconv } from "./decode.ts";

/** The name of a wide encoding may leave the order of its bytes to a byte-order mark. These names state it. */
const WIDE_ENCODINGS = ["utf-16le", "utf-16be", "utf-32le", "utf-32be"];
const SAMPLE_BYTES = 4096;

export interface Insertion {
  /** As readers count lines, from 1. */
  afterLine: number;
  /** Whole lines, each ended by `\n`. */
  text: string;
}

function exactEncoding(bytes: Buffer, encoding: string): string {
  const opening = (name: string): string => iconv().decode(bytes.subarray(0, SAMPLE_BYTES), name);
  return WIDE_ENCODINGS.find((name) => opening(name) === opening(encoding)) ?? encoding;
}

/** Where each line stops, with the line end that it has. The last line may have none. */
function* lineEndsOf(bytes: Buffer, encode: (text: string) => Buffer): Iterable<[stop: number, lineEnd: string]> {
  const ends = ["\r\r\n", "\r\n", "\n", "\r"].map((text) => ({ text, code: encode(text) }));
  const unit = encode("\n").length;
  for (let at = 0; at < bytes.length; ) {
    const end = ends.find(({ code }) => bytes[at] === code[0] && code.equals(bytes.subarray(at, at + code.length)));
    at += end?.code.length ?? unit;
    if (end || at >= bytes.length) yield [Math.min(at, bytes.length), end?.text ?? ""];
  }
}

/** The insertions are in order. Each is written in the file's encoding, and with the line end of the line above it. */
export function insertLines(bytes: Buffer, encoding: string, insertions: readonly Insertion[]): Buffer {
  const name = exactEncoding(bytes, encoding);
  const encode = (text: string): Buffer => iconv().encode(text, name, { addBOM: false });
  const lineEnds = lineEndsOf(bytes, encode)[Symbol.iterator]();
  const pieces: Buffer[] = [];
  let [copied, reached, lines, lineEnd, isOpen] = [0, 0, 0, "\n", false];
  for (const { afterLine, text } of insertions) {
    while (lines < afterLine) {
      const next = lineEnds.next();
      if (next.done) break;
      const [stop, end] = next.value;
      // Readers also end a line at a form feed and at Unicode's separators.
      const line = iconv().decode(bytes.subarray(reached, stop), name);
      lines += [...plainText(() => [line]).chunks()].join("").split("\n").length - 1;
      [reached, lineEnd, isOpen] = [stop, end || lineEnd, end === ""];
    }
    pieces.push(bytes.subarray(copied, reached), encode(`${isOpen ? "\n" : ""}${text}`.replaceAll("\n", lineEnd)));
    [copied, isOpen] = [reached, false];
  }
  return Buffer.concat([...pieces, bytes.subarray(copied)]);
}
