// Klotski's checker: it slides the pieces one step at a time, and shares no code with the solvers.
import type { CheckRules, Options, SolutionCheck } from "@solveyard/solver";
import { type Board, Terrain } from "./board.ts";

const MOVE = /^(\d{1,9}),(\d{1,9}):([UDLR]+)$/;
const NOBODY = -1;
const QUOTED_LENGTH = 30;
const UNFINISHED = { reason: "unfinished", message: "every move is legal, but the target does not end on the goal" };

/** Why a move cannot be played: the word that grades count, and the words that people read. */
interface Illegal {
  reason: "syntax" | "no-piece" | "wall" | "blocked";
  cause: string;
}

interface Replay {
  /** The legal moves, up to the first that is not. */
  moves: { piece: number; path: string }[];
  /** Where those moves leave each piece. */
  pieces: number[][];
  /** For each cell, the piece that covers it then. */
  owners: Int32Array;
  fault: Required<Pick<SolutionCheck, "reason" | "failedAt" | "message">> | null;
}

/** The cells that a piece covers after one step, or what is in its way. */
function stepped(board: Board, owners: Int32Array, piece: number, cells: number[], letter: string): number[] | Illegal {
  const down = Number(letter === "D") - Number(letter === "U");
  const right = Number(letter === "R") - Number(letter === "L");
  const moved: number[] = [];
  for (const cell of cells) {
    const row = Math.floor(cell / board.width) + down;
    const column = (cell % board.width) + right;
    if (row < 0 || row >= board.height || column < 0 || column >= board.width)
      return { reason: "wall", cause: "leaves the board" };
    const next = row * board.width + column;
    if (board.terrain[next] === Terrain.wall)
      return { reason: "wall", cause: `runs into the wall at ${row},${column}` };
    if (board.terrain[next] === Terrain.gate && piece !== board.target) {
      return { reason: "wall", cause: `enters the gate at ${row},${column}, which only the target may` };
    }
    if (owners[next] !== NOBODY && owners[next] !== piece) {
      return { reason: "blocked", cause: `runs into the piece that covers ${row},${column}` };
    }
    moved.push(next);
  }
  return moved;
}

/** Plays one move, or says why it cannot be played. */
function play(board: Board, replay: Replay, move: string): Illegal | null {
  const { owners } = replay;
  const match = MOVE.exec(move.toUpperCase());
  if (!match) return { reason: "syntax", cause: "is not row,column:path, such as 3,1:DR" };
  const row = Number(match[1]);
  const column = Number(match[2]);
  const path = match[3];
  if (row >= board.height || column >= board.width) return { reason: "no-piece", cause: "starts off the board" };
  const piece = owners[row * board.width + column];
  if (piece === NOBODY) return { reason: "no-piece", cause: "starts where there is no piece" };
  let cells = replay.pieces[piece];
  if (cells[0] !== row * board.width + column) {
    const first = `${Math.floor(cells[0] / board.width)},${cells[0] % board.width}`;
    return { reason: "no-piece", cause: `must name its piece's first cell, ${first}` };
  }
  for (let step = 0; step < path.length; step++) {
    const next = stepped(board, owners, piece, cells, path[step]);
    if ("cause" in next) return { ...next, cause: `${next.cause}, in step ${step + 1}` };
    cells = next;
  }
  for (const cell of replay.pieces[piece]) owners[cell] = NOBODY;
  for (const cell of cells) owners[cell] = piece;
  replay.pieces[piece] = cells;
  replay.moves.push({ piece, path });
  return null;
}

function begin(board: Board): Replay {
  const owners = new Int32Array(board.terrain.length).fill(NOBODY);
  for (const [piece, cells] of board.pieces.entries()) for (const cell of cells) owners[cell] = piece;
  return { moves: [], pieces: [...board.pieces], owners, fault: null };
}

function faultOfMove(failedAt: number, move: string, { reason, cause }: Illegal): Replay["fault"] {
  const quoted = move.length > QUOTED_LENGTH ? `${move.slice(0, QUOTED_LENGTH)}…` : move;
  return { reason, failedAt, message: `move ${failedAt} (${quoted}) ${cause}` };
}

export function replaySolution(board: Board, solution: string): Replay {
  const replay = begin(board);
  for (const [move] of solution.matchAll(/\S+/g)) {
    const illegal = play(board, replay, move);
    if (illegal) return { ...replay, fault: faultOfMove(replay.moves.length + 1, move, illegal) };
  }
  return replay;
}

function isSolved(board: Board, { pieces }: Replay): boolean {
  return pieces[board.target].every((cell) => board.terrain[cell] === Terrain.goal);
}

function judge(board: Board, replay: Replay): SolutionCheck {
  const fault = replay.fault ?? (isSolved(board, replay) ? null : UNFINISHED);
  const steps = replay.moves.reduce((total, move) => total + move.path.length, 0);
  return { valid: fault === null, message: null, ...fault, moves: replay.moves.length, steps };
}

/** A move that is blocked anywhere on its path is skipped whole. It counts towards `failedAt`, but not the lengths. */
function checkLeniently(board: Board, solution: string): SolutionCheck {
  const replay = begin(board);
  const played: string[] = [];
  let skipped = 0;
  for (const [move] of solution.matchAll(/\S+/g)) {
    if (replay.fault || isSolved(board, replay)) break;
    const illegal = play(board, replay, move);
    if (illegal === null) played.push(move.toUpperCase());
    else if (illegal.reason === "syntax") replay.fault = faultOfMove(played.length + skipped + 1, move, illegal);
    else skipped++;
  }
  return { ...judge(board, replay), played: played.join(" "), details: { skipped } };
}

export function checkSolution(
  board: Board,
  solution: string,
  _options?: Options,
  rules: CheckRules = {},
): SolutionCheck {
  return rules.lenient ? checkLeniently(board, solution) : judge(board, replaySolution(board, solution));
}
