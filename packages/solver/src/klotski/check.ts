import type { SolutionCheck } from "../core/kind.ts";
import { type Board, Terrain } from "./board.ts";

const MOVE = /^(\d{1,9}),(\d{1,9}):([UDLR]+)$/;
const NOBODY = -1;
const QUOTED_LENGTH = 30;

export interface Replay {
  /** The legal moves, up to the first that is not. */
  moves: { piece: number; path: string }[];
  /** Where those moves leave each piece. */
  pieces: number[][];
  fault: string | null;
}

/** The cells that a piece covers after one step, or what is in its way. */
function stepped(board: Board, owners: Int32Array, piece: number, cells: number[], letter: string): number[] | string {
  const down = Number(letter === "D") - Number(letter === "U");
  const right = Number(letter === "R") - Number(letter === "L");
  const moved: number[] = [];
  for (const cell of cells) {
    const row = Math.floor(cell / board.width) + down;
    const column = (cell % board.width) + right;
    if (row < 0 || row >= board.height || column < 0 || column >= board.width) return "leaves the board";
    const next = row * board.width + column;
    if (board.terrain[next] === Terrain.wall) return `runs into the wall at ${row},${column}`;
    if (board.terrain[next] === Terrain.gate && piece !== board.target) {
      return `enters the gate at ${row},${column}, which only the target may`;
    }
    if (owners[next] !== NOBODY && owners[next] !== piece) return `runs into the piece that covers ${row},${column}`;
    moved.push(next);
  }
  return moved;
}

/** Plays one move, or says why it cannot be played. */
function play(board: Board, owners: Int32Array, replay: Replay, move: string): string | null {
  const match = MOVE.exec(move.toUpperCase());
  if (!match) return "is not row,column:path, such as 3,1:DR";
  const row = Number(match[1]);
  const column = Number(match[2]);
  const path = match[3];
  if (row >= board.height || column >= board.width) return "starts off the board";
  const piece = owners[row * board.width + column];
  if (piece === NOBODY) return "starts where there is no piece";
  let cells = replay.pieces[piece];
  if (cells[0] !== row * board.width + column) {
    return `must name its piece's first cell, ${Math.floor(cells[0] / board.width)},${cells[0] % board.width}`;
  }
  for (let step = 0; step < path.length; step++) {
    const next = stepped(board, owners, piece, cells, path[step]);
    if (typeof next === "string") return `${next}, in step ${step + 1}`;
    cells = next;
  }
  for (const cell of replay.pieces[piece]) owners[cell] = NOBODY;
  for (const cell of cells) owners[cell] = piece;
  replay.pieces[piece] = cells;
  replay.moves.push({ piece, path });
  return null;
}

export function replaySolution(board: Board, solution: string): Replay {
  const owners = new Int32Array(board.terrain.length).fill(NOBODY);
  for (const [piece, cells] of board.pieces.entries()) for (const cell of cells) owners[cell] = piece;
  const replay: Replay = { moves: [], pieces: [...board.pieces], fault: null };
  for (const [move] of solution.matchAll(/\S+/g)) {
    const fault = play(board, owners, replay, move);
    if (fault === null) continue;
    const quoted = move.length > QUOTED_LENGTH ? `${move.slice(0, QUOTED_LENGTH)}…` : move;
    return { ...replay, fault: `move ${replay.moves.length + 1} (${quoted}) ${fault}` };
  }
  return replay;
}

export function checkSolution(board: Board, solution: string): SolutionCheck {
  const { moves, pieces, fault } = replaySolution(board, solution);
  const arrived = pieces[board.target].every((cell) => board.terrain[cell] === Terrain.goal);
  const message = fault ?? (arrived ? null : "every move is legal, but the target does not end on the goal");
  const steps = moves.reduce((total, move) => total + move.path.length, 0);
  return { valid: message === null, message, moves: moves.length, steps };
}
