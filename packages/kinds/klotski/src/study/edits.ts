// The ways to make a board smaller.
import type { Edit, Edits } from "@solveyard/solver";
import type { Board } from "../board.ts";
import { printBoard } from "../print.ts";
import { readWalled } from "../walled.ts";

const PIECES: Edit<Board> = {
  parts: ({ pieces, target }) => [...pieces.keys()].filter((piece) => piece !== target),
  without(board: Board, parts: readonly number[]): Board {
    const dropped = new Set(parts);
    const pieces = board.pieces.filter((_, piece) => !dropped.has(piece));
    return { ...board, pieces, target: pieces.indexOf(board.pieces[board.target]) };
  },
};

/** Takes whole rows or columns out of a walled board. Those at its edges stay, since the reader knows it by its frame. */
function lines(axis: "row" | "column"): Edit<Board> {
  return {
    parts: ({ width, height, walled }) =>
      walled ? Array.from({ length: (axis === "row" ? height : width) - 2 }, (_, at) => at + 1) : [],
    without(board: Board, parts: readonly number[]): Board | null {
      const isKept = (_: string, at: number): boolean => !parts.includes(at);
      const rows = printBoard(board).trimEnd().split("\n");
      const read = readWalled(
        axis === "row" ? rows.filter(isKept) : rows.map((row) => [...row].filter(isKept).join("")),
      );
      return "board" in read ? read.board : null;
    },
  };
}

export const KLOTSKI_EDITS: Edits<Board> = { shrinking: [PIECES, lines("row"), lines("column")] };
