import { offBoard, UNASSIGNED } from "./puzzle.ts";

const SPACE = 32;
const ZERO = 48;
const SEPARATORS = ",[]";
const NO_ROW = /^(-1?|[_?]|null)$/;
const QUOTED_LENGTH = 30;

function separates(code: number): boolean {
  return code <= SPACE || SEPARATORS.includes(String.fromCharCode(code));
}

/**
 * Reads each column's row, or says what is wrong with the text. `-` leaves a queen unassigned. Makes no string for a
 * number, since there may be ten million.
 */
export function readPlacement(size: number, text: string): Int32Array | string {
  const rows = new Int32Array(Math.min(size, text.length));
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    const start = at;
    let row = 0;
    for (; at < text.length; at++) {
      const digit = text.charCodeAt(at) - ZERO;
      if (digit >>> 0 > 9) break;
      row = row * 10 + digit;
    }
    while (at < text.length && !separates(text.charCodeAt(at))) {
      row = size;
      at++;
    }
    if (at === start) continue;
    if (row >= size && count < size) {
      const word = text.slice(start, Math.min(at, start + QUOTED_LENGTH));
      if (NO_ROW.test(word)) row = UNASSIGNED;
      else if (/^-?\d+$/.test(word)) return offBoard(size, `row ${word} in column ${count}`);
      else return `"${word}" in column ${count} is not a row; write a number from 0, or - for none`;
    }
    if (count < size) rows[count] = row;
    count++;
  }
  return count === size ? rows : `the placement has ${count} rows, but the board has ${size} columns`;
}
