// The shapes and colours of Klotski's pieces, which the board and its thumbnail share.
import type { KlotskiCell, KlotskiPiece } from "@solveyard/klotski/view";
import { outline } from "./outline.ts";

export function aroundCells(cells: KlotskiCell[], inset: number, radius: number): string {
  return outline(
    cells.map(({ row, column }) => [column, row]),
    inset,
    radius,
  );
}

/** The class that gives a piece its colour. */
export function lookOf({ cells, target }: KlotskiPiece): string {
  if (target) return "target";
  if (cells.length === 1) return "single";
  if (cells.every(({ row }) => row === cells[0].row)) return "across";
  return cells.every(({ column }) => column === cells[0].column) ? "upright" : "bent";
}
