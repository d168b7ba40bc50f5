// Prints a board as its canonical text, and loads that text again.
import type { Board } from "./board.ts";
import { readGrid } from "./grid.ts";
import { readWalled, TARGET_SYMBOL, TERRAIN_SYMBOLS } from "./walled.ts";

const WALLED_LABELS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const GRID_LABELS = "BCDEFGHIJKLMNOPQ";
/** Pieces beyond the letters and digits take CJK ideographs, of which more follow this one than a board has pieces. */
const FIRST_IDEOGRAPH = 0x4e00;

/** Labels go by reading order, so they do not depend on those in the file. */
export function labelOf(board: Board, piece: number): string {
  if (piece === board.target) return board.walled ? TARGET_SYMBOL : "A";
  const rank = piece < board.target ? piece : piece - 1;
  if (!board.walled) return GRID_LABELS[rank];
  return WALLED_LABELS[rank] ?? String.fromCharCode(FIRST_IDEOGRAPH + rank - WALLED_LABELS.length);
}

/** A piece grid or a walled board, with the pieces on the given cells. */
export function printBoard(board: Board, pieces: number[][] = board.pieces): string {
  const symbols = Array.from(board.terrain, (ground) => (board.walled ? TERRAIN_SYMBOLS[ground] : "."));
  for (const [piece, cells] of pieces.entries()) for (const cell of cells) symbols[cell] = labelOf(board, piece);
  let text = "";
  for (let first = 0; first < symbols.length; first += board.width) {
    const row = symbols.slice(first, first + board.width).join("");
    text += `${row.trimEnd()}\n`;
  }
  return text;
}

export function loadBoard(canonical: string): Board {
  const lines = canonical.trimEnd().split("\n");
  const read = canonical.includes(TARGET_SYMBOL) ? readWalled(lines) : readGrid(lines.map((line) => [...line]));
  if ("fault" in read) throw new Error(`not a canonical Klotski board: ${read.fault}`);
  return read.board;
}
