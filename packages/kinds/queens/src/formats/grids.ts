// Tells a grid that is drawn in digits, such as another puzzle's map, from a list of N-Queens sizes.
import { type Entry, readLine } from "./text.ts";

const MIN_SIDE = 3;
const DIGIT_ROW = /^\d{3,}$/;
/** Three or more numbers with one kind of separator. `8 3,1` has two kinds. */
const NUMBER_ROW = /^-?\d+(?:(?:[ \t]+-?\d+){2,}|(?: *[,;] *-?\d+){2,})$/;
/** A level's floor may be drawn as spaces. */
const SPACED_ROW = /^\d[\d ]+\d$/;
const ONE_CELL = /^\d\d?$/;
const FEW_CELL_TYPES = /^[0-6]{4,}$/;

/** The top row is one digit throughout, and every row starts and ends with it. */
function isFramed(rows: readonly string[]): boolean {
  const [wall] = rows[0];
  return [...rows[0]].every((cell) => cell === wall) && rows.every((row) => row[0] === wall && row.endsWith(wall));
}

/** A sliding puzzle's tiles fill a square, and are the numbers from 0 or 1 in a shuffled order. */
function areTiles(cells: readonly string[]): boolean {
  const numbers = cells.map(Number);
  const sorted = [...numbers].sort((a, b) => a - b);
  const side = Math.sqrt(cells.length);
  if (!Number.isInteger(side) || side < MIN_SIDE || sorted[0] > 1) return false;
  return sorted.every((tile, at) => tile === sorted[0] + at) && !areInOrder(numbers);
}

function areInOrder(numbers: readonly number[]): boolean {
  return [1, -1].some((way) => numbers.every((number, at) => at === 0 || way * (number - numbers[at - 1]) >= 0));
}

/** A flattened level repeats a few digits in no order, and most are 0 or 1, which are no sizes worth solving. */
function areFlatCells(cells: readonly string[]): boolean {
  if (cells.length < MIN_SIDE ** 2 || cells.some((cell) => cell.length > 1)) return false;
  const tiny = cells.filter((cell) => Number(cell) <= 1).length;
  return 2 * tiny >= cells.length && !areInOrder(cells.map(Number));
}

/** Sizes that people choose are round, or come in order, or use the high digits as often as the low ones. */
function areCellTypes(rows: readonly string[]): boolean {
  if (!rows.every((row) => row.length === rows[0].length && FEW_CELL_TYPES.test(row))) return false;
  return !areInOrder(rows.map(Number)) && !rows.every((row) => row.endsWith("00"));
}

function isDigitGrid(rows: readonly string[]): boolean {
  return rows.some((row) => row[0] === "0") || areTiles([...rows.join("")]) || areCellTypes(rows);
}

/** A spreadsheet's row may hold a size and its pins, so rows of numbers are a grid only as tiles, or if most are no puzzle. */
function isNumberGrid(rows: readonly string[]): boolean {
  if (areTiles(rows.join(" ").split(/[\s,;]+/))) return true;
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
  const texts = entries.map(({ text }) => text);
  if (texts.every((text) => ONE_CELL.test(text))) return areTiles(texts) || areFlatCells(texts);
  return (
    hasBlock(entries, SPACED_ROW, isFramed) ||
    hasBlock(entries, DIGIT_ROW, isDigitGrid) ||
    hasBlock(entries, NUMBER_ROW, isNumberGrid)
  );
}
