import { Random, type Reading, textSource } from "@solveyard/solver";
import { type Board, CLASSIC_CELLS, type ClassicShape, classicBoard, classicCells, classicShapeOf } from "../board.ts";
import { parseBoards } from "../read.ts";
import { readWalled } from "../walled.ts";

/** 横刀立马. */
export const CLASSIC = "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n";

export function readAll(content: string | Uint8Array): Reading<Board>[] {
  return [...parseBoards(textSource(content))];
}

/** The board of a text that holds just one, which must be valid. */
export function boardOf(content: string | Uint8Array): Board {
  const readings = readAll(content);
  if (readings.length === 1 && readings[0].type === "puzzle") return readings[0].puzzle;
  throw new Error(`expected one valid board, but read ${JSON.stringify(readings)}`);
}

const SMALL_SHAPES: readonly ClassicShape[] = ["across", "upright", "upright", "single"];

/** A 4×5 board of the traditional shapes. */
export function randomClassic(seed: number, emptyCells: number): Board {
  const random = new Random(seed);
  const pieces: number[][] = [];
  for (let left = CLASSIC_CELLS - emptyCells; left > 0; ) {
    const shape = pieces.length === 0 ? "square" : SMALL_SHAPES[random.below(SMALL_SHAPES.length)];
    const cells = classicCells(shape, random.below(CLASSIC_CELLS));
    if (!cells || cells.length > left || pieces.flat().some((cell) => cells.includes(cell))) continue;
    pieces.push(cells);
    left -= cells.length;
  }
  const read = classicBoard(pieces);
  if ("fault" in read) throw new Error(read.fault);
  return read.board;
}

export interface WalledShape {
  width: number;
  height: number;
  /** How many pieces to try to add to the target. */
  pieces: number;
}

/** Rows and columns from a piece's corner. One shape's cells do not touch, and one starts right of its left edge. */
const OUTLINES = ["00", "00", "00 01", "00 10", "00 01 10", "01 10 11", "00 01 10 11", "00 02"].map((outline) =>
  outline.split(" ").map((cell) => [Number(cell[0]), Number(cell[1])]),
);

/** A board with scattered walls and gates and no frame, so that pieces meet its edges too. */
export function randomWalled(seed: number, { width, height, pieces }: WalledShape): Board {
  const random = new Random(seed);
  for (;;) {
    const rows = Array.from({ length: height }, () => new Array<string>(width).fill(" "));
    const outline = (): number[][] => OUTLINES[random.below(OUTLINES.length)];
    const draw = (symbol: string, cells: number[][]): void => {
      const [top, left] = [random.below(height), random.below(width)];
      if (cells.some(([row, column]) => rows[top + row]?.[left + column] !== " ")) return;
      for (const [row, column] of cells) rows[top + row][left + column] = symbol;
    };
    const target = outline();
    for (const symbol of "*..") draw(symbol, target);
    for (let piece = 0; piece < pieces; piece++) draw(String.fromCharCode(97 + piece), outline());
    for (const symbol of "##-") draw(symbol, OUTLINES[0]);
    const read = readWalled(rows.map((row) => row.join("")));
    if ("board" in read) return read.board;
  }
}

type Label = string | number;

/** The rows of a 4×5 board. */
export function gridOf(
  board: Board,
  labelOf: (cells: readonly number[], piece: number, cell: number) => Label,
  empty: Label,
): Label[][] {
  const cells = new Array<Label>(CLASSIC_CELLS).fill(empty);
  for (const [piece, covered] of board.pieces.entries())
    for (const cell of covered) cells[cell] = labelOf(covered, piece, cell);
  return [0, 4, 8, 12, 16].map((first) => cells.slice(first, first + 4));
}

export function codeOf({ pieces, target }: Board): string {
  let bits = "";
  for (let cell = 0; cell < CLASSIC_CELLS; cell++) {
    const piece = pieces.find((cells) => cells.includes(cell));
    if (!piece) bits += "00";
    else if (piece[0] === cell)
      bits += { across: "01", upright: "10", single: "11", square: "" }[classicShapeOf(piece) as ClassicShape];
  }
  return pieces[target][0].toString(16) + Number.parseInt(bits.padEnd(32, "0"), 2).toString(16).padStart(8, "0");
}
