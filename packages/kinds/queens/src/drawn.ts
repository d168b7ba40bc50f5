// Reads a placement that is drawn as a board: in characters, as a table with rules, or as a list of rows.
import { UNASSIGNED } from "./puzzle.ts";

/** A board of this side has 16 million squares. */
const MAX_DRAWN_SIZE = 4000;
/** Where several of these stand on a board, the first one marks the queens, and the rest shade its squares. */
const QUEEN_MARKS = ["QqP♛♕👑", "1", "Xx", "*", "#", "@●■"];
const EMPTY_MARKS = "._-–0oO·•*#+xX□○■⬜⬛";
/** A rule between rows, a heading such as "Solution 1:", or a line of column labels. */
const NO_ROW =
  /^[\s\-=+|:]*(?:-\+|\+-|--\||==)[\s\-=+|:]*$|^[\s\u2500-\u257f]*[─━═][\s\u2500-\u257f]*$|[a-np-wyz]{2}|^\s*a\s+b\s+c\b/i;
const BLANK_CELL = /[|│] +(?=[|│])/g;
const SEPARATORS = /[\s,;|│/[\](){}"']|\ufe0f/g;

/** Each column's row, or what is wrong with the board. Null if the text is no board of this size. */
export function readDrawn(size: number, text: string): Int32Array | string | null {
  if (size > MAX_DRAWN_SIZE) return null;
  const lines = text.split("\n").filter((line) => line.length > 8 * MAX_DRAWN_SIZE || !NO_ROW.test(line));
  const cells = [...lines.join("").replace(BLANK_CELL, ".").replace(SEPARATORS, "")];
  if (cells.length !== size * size) return null;
  const marks = [...new Set(cells)];
  const queen = QUEEN_MARKS.find((group) => marks.some((mark) => group.includes(mark)));
  if (!queen || !marks.every((mark) => queen.includes(mark) || EMPTY_MARKS.includes(mark))) return null;
  const rows = new Int32Array(size).fill(UNASSIGNED);
  for (const [at, cell] of cells.entries()) {
    if (!queen.includes(cell)) continue;
    if (rows[at % size] !== UNASSIGNED) return `the drawn board has two queens in column ${at % size}`;
    rows[at % size] = Math.floor(at / size);
  }
  return rows;
}
