// Writes a solved board as text: each column's row, with spaces between them.
import type { Budget, SolverClaim } from "@solveyard/solver";

const SPACE = 32;
const ZERO = 48;
/** Seven digits and a space. */
const MAX_ROW_LENGTH = 8;
const ROWS_PER_PIECE = 1 << 13;

/** The three digits of each number below 1,000, the first in the lowest byte. */
const DIGITS = Int32Array.from({ length: 1000 }, (_, number) =>
  [...String(number).padStart(3, "0")].reduce((bytes, digit, at) => bytes | (digit.charCodeAt(0) << (8 * at)), 0),
);

/** 1 if `row` is above `bound`, else 0, with no branch for the processor to guess. */
function above(row: number, bound: number): number {
  return (bound - row) >>> 31;
}

/**
 * Writes rows with a space after each, backwards from the end of `bytes`, and returns where they start. Each is written
 * at full length, and the one before it overwrites its leading zeros.
 */
function writeRows(rows: Int32Array, bytes: DataView): number {
  let at = bytes.byteLength;
  for (let column = rows.length - 1; column >= 0; column--) {
    const row = rows[column];
    const thousands = (row / 1000) | 0;
    const millions = (thousands / 1000) | 0;
    bytes.setInt32(at - 4, DIGITS[row - 1000 * thousands] | (SPACE << 24), true);
    bytes.setInt32(at - 8, (ZERO + millions) | (DIGITS[thousands - 1000 * millions] << 8), true);
    at -= 2 + above(row, 9) + above(row, 99) + above(row, 999);
    at -= above(row, 9999) + above(row, 99_999) + above(row, 999_999);
  }
  return at;
}

/** Makes no string for a single row, since there may be ten million. */
export function solvedWith(rows: Int32Array, budget: Budget): SolverClaim {
  const bytes = budget.allocate(Uint8Array, Math.min(rows.length, ROWS_PER_PIECE) * MAX_ROW_LENGTH);
  const decoder = new TextDecoder();
  let solution = "";
  for (let first = 0; first < rows.length; first += ROWS_PER_PIECE) {
    budget.work(Math.min(rows.length - first, ROWS_PER_PIECE));
    const start = writeRows(rows.subarray(first, first + ROWS_PER_PIECE), new DataView(bytes.buffer));
    solution += decoder.decode(bytes.subarray(start, first + ROWS_PER_PIECE < rows.length ? undefined : -1));
  }
  return { status: "solved", solution };
}
