// Reads the layout codes by which published lists name 4×5 boards.
import { CLASSIC_CELLS, type ClassicShape, classicBoard, classicCells, type Fault, type ReadBoard } from "./board.ts";

const CODE_DIGITS = 9;
const ITEMS: readonly (ClassicShape | null)[] = [null, "across", "upright", "single"];

/** Reads a layout code: the 2×2's first cell, then two bits for each further piece or empty cell in reading order. */
export function readCode(code: string): ReadBoard | Fault {
  const digits = code.replace(/^0x/i, "");
  if (!/^[0-9a-f]+$/i.test(digits)) return { fault: "a layout code holds only the hex digits 0 to 9 and A to F" };
  if (digits.length > CODE_DIGITS) {
    return { fault: `a layout code has at most ${CODE_DIGITS} digits, not ${digits.length}` };
  }
  const square = classicCells("square", Number.parseInt(digits[0], 16));
  if (!square) return { fault: `the first digit of ${digits} puts the 2×2 over the edge of the board` };
  const pieces = [square];
  const taken = new Set(square);
  let items = Number.parseInt(digits.slice(1).padEnd(CODE_DIGITS - 1, "0"), 16) | 0;
  for (let cell = 0; cell < CLASSIC_CELLS; cell++) {
    if (taken.has(cell)) continue;
    const shape = ITEMS[items >>> 30];
    items <<= 2;
    if (!shape) continue;
    const cells = classicCells(shape, cell);
    if (!cells || cells.some((covered) => taken.has(covered))) {
      return {
        fault: `in ${digits}, the domino at ${cell >> 2},${cell & 3} overlaps a piece or the edge of the board`,
      };
    }
    for (const covered of cells) taken.add(covered);
    pieces.push(cells);
  }
  return items === 0 ? classicBoard(pieces) : { fault: `${digits} lists more pieces than fit on the board` };
}
