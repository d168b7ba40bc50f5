// Klotski's moves. A position is a board of its own, whose pieces may stand on goal cells and whose target may be in a gate.
import type { Measure, Move, Play, PositionKeys } from "@solveyard/solver";
import { type Board, shapeKey, Terrain } from "../board.ts";
import { replaySolution } from "../check.ts";
import { auto, OPTIMAL } from "../solvers.ts";
import { rewordMoves } from "./reword.ts";

const NOBODY = -1;
const DIRECTIONS = [
  { letter: "U", down: -1, right: 0 },
  { letter: "D", down: 1, right: 0 },
  { letter: "L", down: 0, right: -1 },
  { letter: "R", down: 0, right: 1 },
];

/** The board with its pieces on other cells, and in reading order again. */
function withPieces(board: Board, placed: number[][]): Board {
  const pieces = placed.toSorted((a, b) => a[0] - b[0]);
  return { ...board, pieces, target: pieces.indexOf(placed[board.target]) };
}

function canStep(board: Board, owners: Int32Array, piece: number, cell: number, down: number, right: number): boolean {
  const { width, terrain } = board;
  const column = (cell % width) + right;
  const next = cell + down * width + right;
  if (column < 0 || column >= width || next < 0 || next >= terrain.length) return false;
  if (terrain[next] === Terrain.wall || (terrain[next] === Terrain.gate && piece !== board.target)) return false;
  return owners[next] === NOBODY || owners[next] === piece;
}

/** One move for each place that a piece can reach, by a shortest path. Counting steps, only the places beside it. */
function movesFrom(board: Board, measure: Measure): Move<Board>[] {
  const { width, pieces } = board;
  const owners = new Int32Array(board.terrain.length).fill(NOBODY);
  for (const [piece, cells] of pieces.entries()) for (const cell of cells) owners[cell] = piece;
  const moves: Move<Board>[] = [];
  for (const [piece, start] of pieces.entries()) {
    const places = new Map([[start[0], { cells: start, path: "" }]]);
    for (const { cells, path } of places.values()) {
      for (const { letter, down, right } of DIRECTIONS) {
        const shift = down * width + right;
        if (places.has(cells[0] + shift)) continue;
        if (!cells.every((cell) => canStep(board, owners, piece, cell, down, right))) continue;
        const moved = cells.map((cell) => cell + shift);
        places.set(moved[0], { cells: moved, path: path + letter });
        const text = `${Math.floor(start[0] / width)},${start[0] % width}:${path}${letter}`;
        moves.push({ text, cost: 1, to: withPieces(board, pieces.with(piece, moved)) });
      }
      if (measure === "steps") break;
    }
  }
  return moves;
}

/** A key has a word for each piece, in reading order: the number of its shape above its first cell. The target's is 0. */
function keysOf(board: Board): PositionKeys<Board> {
  const { width } = board;
  const cellCount = board.terrain.length;
  const shapeKeys = board.pieces.map((cells) => shapeKey(cells, width));
  const outlines = [board.pieces[board.target], ...board.pieces].map((cells) => cells.map((cell) => cell - cells[0]));
  // Most pieces of a position are the very arrays of the position before it.
  const shapes = new WeakMap<number[], number>();
  const shapeOf = (cells: number[]): number => shapes.get(cells) ?? 1 + shapeKeys.indexOf(shapeKey(cells, width));
  const placed = new Map<number, number[]>();
  function cellsOf(word: number): number[] {
    let cells = placed.get(word);
    if (cells) return cells;
    const shape = Math.floor(word / cellCount);
    cells = outlines[shape].map((offset) => offset + (word % cellCount));
    placed.set(word, cells);
    shapes.set(cells, shape);
    return cells;
  }
  return {
    words: board.pieces.length,
    write({ pieces, target }: Board, key: Int32Array): void {
      for (const [piece, cells] of pieces.entries())
        key[piece] = (piece === target ? 0 : shapeOf(cells)) * cellCount + cells[0];
    },
    read: (key) => ({ ...board, pieces: Array.from(key, cellsOf), target: key.findIndex((word) => word < cellCount) }),
  };
}

export const KLOTSKI_PLAY: Play<Board> = {
  separator: " ",
  split: (answer) => answer.match(/\S+/g) ?? [],
  reword: rewordMoves,
  after: (board, moves) => withPieces(board, replaySolution(board, moves).pieces),
  moves: movesFrom,
  isSolved: ({ pieces, target, terrain }) => pieces[target].every((cell) => terrain[cell] === Terrain.goal),
  isReversible: () => true,
  keys: keysOf,
  optimal: OPTIMAL,
  decider: auto,
};
