import { offBoard, UNASSIGNED } from "./puzzle.ts";

const SPACE = 32;
const COMMA = 44;
const ZERO = 48;
const WORD = /[^\s,[\]]+/y;
const NO_ROW = /^(-1?|[_?]|null)$/;
const QUOTED_LENGTH = 30;
const MAX_DIGITS = 7;
const PIECE_LENGTH = 1024;
const ENCODER = new TextEncoder();

/** Reads a placement word by word. */
class PlacementReader {
  readonly rows: Int32Array;
  count = 0;
  at = 0;
  private readonly bytes = new Uint8Array(PIECE_LENGTH);

  constructor(
    private readonly size: number,
    private readonly text: string,
  ) {
    this.rows = new Int32Array(Math.min(size, text.length));
  }

  /** Takes rows of the board that have a separator after them, and makes no string for any: there may be ten million. */
  takePlainRows(): void {
    const { rows, size } = this;
    const piece = this.text.slice(this.at, this.at + PIECE_LENGTH);
    const length = ENCODER.encodeInto(piece, this.bytes).written;
    const { bytes } = this;
    let { count } = this;
    let start = 0;
    let row = 0;
    for (let at = 0; at < length; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >>> 0 <= 9 && at - start < MAX_DIGITS) row = row * 10 + digit;
      else if ((bytes[at] <= SPACE || bytes[at] === COMMA) && (row < size || count >= size)) {
        // A row beyond the last column is only counted.
        if (at > start && count++ < size) rows[count - 1] = row;
        row = 0;
        start = at + 1;
      } else break;
    }
    this.count = count;
    this.at += start;
  }

  /** Takes any one word or separator, and says what is wrong with it. */
  takeOther(): string | null {
    WORD.lastIndex = this.at;
    const word = WORD.exec(this.text)?.[0];
    this.at += word?.length ?? 1;
    if (word === undefined) return null;
    const column = this.count++;
    if (column >= this.size) return null;
    const shown = word.slice(0, QUOTED_LENGTH);
    if (NO_ROW.test(word)) this.rows[column] = UNASSIGNED;
    else if (!/^-?\d+$/.test(word)) return `"${shown}" in column ${column} is not a row; write a number, or - for none`;
    else if (word[0] === "-" || Number(word) >= this.size)
      return offBoard(this.size, `row ${shown} in column ${column}`);
    else this.rows[column] = Number(word);
    return null;
  }
}

/** Reads each column's row, or says what is wrong with the text. `-` leaves a queen unassigned. */
export function readPlacement(size: number, text: string): Int32Array | string {
  const reader = new PlacementReader(size, text);
  while (reader.at < text.length) {
    reader.takePlainRows();
    const fault = reader.takeOther();
    if (fault) return fault;
  }
  const { count, rows } = reader;
  return count === size ? rows : `the placement has ${count} rows, but the board has ${size} columns`;
}
