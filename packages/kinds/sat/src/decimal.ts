// Writes literals as ASCII text, for formulas, models and proofs. There may be tens of millions of them, so none
// becomes a string of its own.

export const SPACE = 0x20;
export const NEWLINE = 0x0a;
export const MINUS = 0x2d;
export const DIGIT_ZERO = 0x30;

/** A sign, the ten digits of a 32-bit number, and a separator. */
export const MAX_LITERAL_BYTES = 12;

const LITERALS_PER_PIECE = 8192;

/** Writes a signed number and the separator at `start`, and returns where they end. */
export function writeLiteral(bytes: Uint8Array, start: number, literal: number, separator: number): number {
  let first = start;
  if (literal < 0) bytes[first++] = MINUS;
  const variable = Math.abs(literal);
  let end = first + 1;
  for (let bound = 10; bound <= variable; bound *= 10) end++;
  for (let at = end - 1, rest = variable; at >= first; at--) {
    const tens = (rest / 10) | 0;
    bytes[at] = DIGIT_ZERO + rest - 10 * tens;
    rest = tens;
  }
  bytes[end] = separator;
  return end + 1;
}

/** The text of `count` literals, in pieces. A line ends after each 0, and a space follows every other literal. */
export function* literalText(count: number, literalAt: (index: number) => number): Iterable<string> {
  const bytes = new Uint8Array(Math.min(count, LITERALS_PER_PIECE) * MAX_LITERAL_BYTES);
  const decoder = new TextDecoder();
  for (let first = 0; first < count; first += LITERALS_PER_PIECE) {
    yield decoder.decode(
      bytes.subarray(0, writeAll(bytes, first, Math.min(first + LITERALS_PER_PIECE, count), literalAt)),
    );
  }
}

function writeAll(bytes: Uint8Array, first: number, end: number, literalAt: (index: number) => number): number {
  let length = 0;
  for (let index = first; index < end; index++) {
    const literal = literalAt(index);
    length = writeLiteral(bytes, length, literal, literal === 0 ? NEWLINE : SPACE);
  }
  return length;
}
