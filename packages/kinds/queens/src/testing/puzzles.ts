import { type Random, type Reading, type ReadLimits, textSource } from "@solveyard/solver";
import { type Queens, UNASSIGNED } from "../puzzle.ts";
import { parseQueens } from "../read.ts";

const READ_LIMITS: ReadLimits = { puzzlesLeft: 1000, maxPuzzles: 1000, maxXmlDepth: 16 };

export function readAll(content: string | Uint8Array): Reading<Queens>[] {
  return [...parseQueens(textSource(content), READ_LIMITS)];
}

/** The puzzle of a text that holds just one, which must be valid. */
export function puzzleOf(content: string | Uint8Array): Queens {
  const readings = readAll(content);
  if (readings.length === 1 && readings[0].type === "puzzle") return readings[0].puzzle;
  throw new Error(`expected one valid puzzle, but read ${JSON.stringify(readings)}`);
}

/** A column and a row. */
type Square = [number, number];

function attacks([column, row]: Square, [otherColumn, otherRow]: Square): boolean {
  return column === otherColumn || row === otherRow || Math.abs(column - otherColumn) === Math.abs(row - otherRow);
}

/** The full recount: every pair of assigned queens is looked at. */
export function attackingPairs(rows: ArrayLike<number>): [number, number][] {
  const pairs: [number, number][] = [];
  for (let a = 0; a < rows.length; a++) {
    for (let b = a + 1; b < rows.length; b++) {
      if (rows[a] !== UNASSIGNED && rows[b] !== UNASSIGNED && attacks([a, rows[a]], [b, rows[b]])) pairs.push([a, b]);
    }
  }
  return pairs;
}

/** Up to `count` queens that do not attack each other. */
export function randomPins(size: number, count: number, random: Random): Square[] {
  const pins: Square[] = [];
  for (let tries = 20 * size; tries > 0 && pins.length < count; tries--) {
    const square: Square = [random.below(size), random.below(size)];
    if (!pins.some((pin) => attacks(pin, square))) pins.push(square);
  }
  return pins;
}

/** The reference that the solvers are held to: it tries every row of every column, with no look ahead. */
export function canComplete(size: number, queens: Square[], column = 0): boolean {
  if (column === size) return true;
  if (queens.some(([taken]) => taken === column)) return canComplete(size, queens, column + 1);
  for (let row = 0; row < size; row++) {
    const square: Square = [column, row];
    if (!queens.some((queen) => attacks(queen, square)) && canComplete(size, [...queens, square], column + 1))
      return true;
  }
  return false;
}
