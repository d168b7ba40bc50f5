import { type Board, type ClassicShape, classicShapeOf, Terrain } from "./board.ts";
import { replaySolution } from "./check.ts";
import { labelOf, loadBoard } from "./print.ts";

export interface KlotskiCell {
  row: number;
  column: number;
}

export interface KlotskiPiece {
  /** Where the piece starts, in reading order. */
  cells: KlotskiCell[];
  target: boolean;
  /** Its character in the canonical text. */
  label: string;
  /** Its traditional Chinese name, on a 4×5 board. */
  name: string | null;
}

export interface KlotskiView {
  width: number;
  height: number;
  /** False for the 4×5 game, whose frame is not among its cells and whose exit is below its goal. */
  walled: boolean;
  walls: KlotskiCell[];
  gates: KlotskiCell[];
  goals: KlotskiCell[];
  pieces: KlotskiPiece[];
}

export interface KlotskiPosition {
  /** How far each piece is from where it started. */
  offsets: KlotskiCell[];
  /** The move that led here; null at the start. */
  move: { piece: number; path: string } | null;
  /** Steps taken so far. */
  steps: number;
}

const GENERALS = ["张飞", "马超", "黄忠", "赵云", "关羽", "魏延", "姜维", "马岱"];
const GUAN_YU = "关羽";

/** 关羽 lies across, by tradition; the other generals take the remaining dominoes in reading order. */
function classicNames(board: Board): (string | null)[] {
  const shapes = board.pieces.map(classicShapeOf);
  const guanYu = shapes.indexOf("across");
  const generals = GENERALS.filter((name) => guanYu < 0 || name !== GUAN_YU);
  const nameOf = (shape: ClassicShape | null, piece: number): string | null => {
    if (shape === null) return null;
    if (shape === "square") return "曹操";
    if (shape === "single") return "卒";
    return piece === guanYu ? GUAN_YU : (generals.shift() ?? null);
  };
  return shapes.map(nameOf);
}

/** The board whose canonical text this is. */
export function klotskiView(canonical: string): KlotskiView {
  const board = loadBoard(canonical);
  const { width, height, walled } = board;
  const cellOf = (cell: number): KlotskiCell => ({ row: Math.floor(cell / width), column: cell % width });
  const cellsOf = (wanted: number): KlotskiCell[] =>
    [...board.terrain].flatMap((ground, cell) => (ground === wanted ? [cellOf(cell)] : []));
  const names = walled ? [] : classicNames(board);
  const pieces = board.pieces.map((cells, piece) => ({
    cells: cells.map(cellOf),
    target: piece === board.target,
    label: labelOf(board, piece),
    name: names[piece] ?? null,
  }));
  const [walls, gates, goals] = [Terrain.wall, Terrain.gate, Terrain.goal].map(cellsOf);
  return { width, height, walled, walls, gates, goals, pieces };
}

/** The start, then the position after each move, as far as the solution is legal. */
export function klotskiPositions(canonical: string, solution: string): KlotskiPosition[] {
  const board = loadBoard(canonical);
  let position: KlotskiPosition = { offsets: board.pieces.map(() => ({ row: 0, column: 0 })), move: null, steps: 0 };
  const positions = [position];
  for (const move of replaySolution(board, solution).moves) {
    const count = (letter: string): number => move.path.split(letter).length - 1;
    const { row, column } = position.offsets[move.piece];
    const offset = { row: row + count("D") - count("U"), column: column + count("R") - count("L") };
    position = { offsets: position.offsets.with(move.piece, offset), move, steps: position.steps + move.path.length };
    positions.push(position);
  }
  return positions;
}
