import type { Budget } from "../../core/budget.ts";
import type { Answer } from "../../core/kind.ts";

const SPACE = 32;
const ZERO = 48;
/** Seven digits and a space. */
const MAX_ROW_LENGTH = 8;
const ROWS_PER_PIECE = 1 << 17;

/** Writes rows as digits with a space after each, backwards from the end of `bytes`. Returns where they start. */
function writeRows(rows: Int32Array, bytes: Uint8Array): number {
  let at = bytes.length;
  for (let column = rows.length - 1; column >= 0; column--) {
    bytes[--at] = SPACE;
    let left = rows[column];
    do {
      const tens = (left / 10) | 0;
      bytes[--at] = ZERO + left - 10 * tens;
      left = tens;
    } while (left > 0);
  }
  return at;
}

/** Makes no string for a single row, since there may be ten million. */
export function solvedWith(rows: Int32Array, budget: Budget): Answer {
  const bytes = budget.allocate(Uint8Array, Math.min(rows.length, ROWS_PER_PIECE) * MAX_ROW_LENGTH);
  const decoder = new TextDecoder();
  let solution = "";
  for (let first = 0; first < rows.length; first += ROWS_PER_PIECE) {
    const start = writeRows(rows.subarray(first, first + ROWS_PER_PIECE), bytes);
    solution += decoder.decode(bytes.subarray(start, first + ROWS_PER_PIECE < rows.length ? undefined : -1));
  }
  return { status: "solved", solution };
}
