import { readPlacement } from "./placement.ts";
import type { Squares } from "./puzzle.ts";
import { loadQueens } from "./read.ts";

export interface QueensSquare {
  column: number;
  row: number;
}

export interface QueensView {
  size: number;
  pins: QueensSquare[];
  /** Where a search begins, for the queens that the file gave a row. */
  starts: QueensSquare[];
}

/** One point of `stats.trace`: the best score once this many moves were evaluated. 0 is a solution. */
export type QueensTracePoint = [movesEvaluated: number, bestScore: number];

function listOf({ columns, rows }: Squares): QueensSquare[] {
  return Array.from(columns, (column, at) => ({ column, row: rows[at] }));
}

/** The puzzle whose canonical text this is. */
export function queensView(canonical: string): QueensView {
  const { size, pins, starts } = loadQueens(canonical);
  return { size, pins: listOf(pins), starts: listOf(starts) };
}

/** Each column's row, with -1 for an unassigned queen. Null if the text is no placement of that size. */
export function queensRows(size: number, solution: string): Int32Array | null {
  const rows = readPlacement(size, solution);
  return typeof rows === "string" ? null : rows;
}
