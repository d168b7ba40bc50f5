// Draws an N-Queens board for a terminal.
import { readPlacement } from "./placement.ts";
import type { Queens, Squares } from "./puzzle.ts";

/** Two characters a square, in a terminal of 80 columns. */
const MAX_DRAWN_SIZE = 40;

/** `P` is a pinned queen and `Q` any other. */
export function drawQueens({ size, pins, starts }: Queens, solution: string | null): string {
  if (size > MAX_DRAWN_SIZE) return `(${size}×${size} squares are too many to draw)`;
  const squares = Array.from({ length: size }, () => new Array<string>(size).fill("."));
  const mark = ({ columns, rows }: Squares, symbol: string): void => {
    for (const [at, row] of rows.entries()) if (row >= 0) squares[row][columns[at]] = symbol;
  };
  const rows = readPlacement(size, solution ?? "");
  mark(typeof rows === "string" ? starts : { columns: rows.map((_, column) => column), rows }, "Q");
  mark(pins, "P");
  return squares.map((row) => row.join(" ")).join("\n");
}
