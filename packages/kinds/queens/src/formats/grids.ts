// Tells a grid that is drawn in digits, such as another puzzle's map, from a list of N-Queens sizes.
import { type Entry, readLine } from "./text.ts";

const MIN_SIDE = 3;
const DIGIT_ROW = /^\d{3,}$/;
/** Three or more numbers with one kind of separator. `8 3,1` has two kinds. */
const NUMBER_ROW = /^-?\d+(?:(?:[ \t]+-?\d+){2,}|(?: *[,;] *-?\d+){2,})$/;
const FEW_CELL_TYPES = /^[0-6]{4,}$/;

/** The top row is one digit throughout, and every row starts and ends with it. */
function isFramed(rows: readonly string[]): boolean {
  const [wall] = rows[0];
  return [...rows[0]].every((cell) => cell === wall) && rows.every((row) => row[0] === wall && row.endsWith(wall));
}

/** Nine different digits in three rows are the tiles of the 8-puzzle. */
function areTiles(rows: readonly string[]): boolean {
  return rows.length === MIN_SIDE && rows.join("").length === 9 && new Set(rows.join("")).size === 9;
}

/** Sizes that people choose are round, or come in order, or use the high digits as often as the low ones. */
function areCellTypes(rows: readonly string[]): boolean {
  if (!rows.every((row) => row.length === rows[0].length && FEW_CELL_TYPES.test(row))) return false;
  const runs = (way: number): boolean => rows.every((row, at) => at === 0 || way * (+row - +rows[at - 1]) >= 0);
  return !runs(1) && !runs(-1) && !rows.every((row) => row.endsWith("00"));
}

function isDigitGrid(rows: readonly string[]): boolean {
  return rows.some((row) => row[0] === "0") || isFramed(rows) || areTiles(rows) || areCellTypes(rows);
}

/** A spreadsheet's row may hold a size and its pins, so rows of numbers are a grid only if most are no puzzle. */
function isNumberGrid(rows: readonly string[]): boolean {
  return 2 * rows.filter((row) => typeof readLine(row) === "string").length > rows.length;
}

/** Whether some lines of the `form` adjoin and pass the test. */
function hasBlock(entries: readonly Entry[], form: RegExp, test: (rows: readonly string[]) => boolean): boolean {
  const blocks: string[][] = [];
  let last = -1;
  for (const { text, line } of entries) {
    if (!form.test(text)) continue;
    if (line !== last + 1) blocks.push([]);
    blocks[blocks.length - 1].push(text);
    last = line;
  }
  return blocks.some((rows) => rows.length >= MIN_SIDE && test(rows));
}

export function holdsGrid(entries: readonly Entry[]): boolean {
  return hasBlock(entries, DIGIT_ROW, isDigitGrid) || hasBlock(entries, NUMBER_ROW, isNumberGrid);
}
