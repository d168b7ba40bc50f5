// A Klotski board, and the pieces of the traditional 4×5 game.

export const Terrain = { floor: 0, wall: 1, gate: 2, goal: 3 } as const;

/** A cell is `row * width + column`. */
export interface Board {
  width: number;
  height: number;
  /** False for the 4×5 game. */
  walled: boolean;
  terrain: Uint8Array;
  /** Each piece's cells. Cells and pieces are in reading order. */
  pieces: number[][];
  /** The index of the piece that must reach the goal. */
  target: number;
}

/** Why some text is not a board. `row` counts from 0 within the board. */
export interface Fault {
  fault: string;
  row?: number;
}

export interface ReadBoard {
  board: Board;
  warnings: string[];
}

export const CLASSIC_WIDTH = 4;
export const CLASSIC_HEIGHT = 5;
export const CLASSIC_CELLS = CLASSIC_WIDTH * CLASSIC_HEIGHT;

/** The pieces of the traditional game, as offsets from their first cell. */
export const CLASSIC_SHAPES = { square: [0, 1, 4, 5], across: [0, 1], upright: [0, 4], single: [0] } as const;
export type ClassicShape = keyof typeof CLASSIC_SHAPES;

const CLASSIC_EXIT = 13;

/** The cells of a shape whose first cell is `first`, or null where it overhangs the 4×5 board. */
export function classicCells(shape: ClassicShape, first: number): number[] | null {
  const cells = CLASSIC_SHAPES[shape].map((offset) => first + offset);
  const fits = cells.every((cell) => cell < CLASSIC_CELLS && cell % CLASSIC_WIDTH >= first % CLASSIC_WIDTH);
  return fits ? cells : null;
}

export function classicShapeOf(cells: readonly number[]): ClassicShape | null {
  const first = cells[0];
  const beside = cells[1] === first + 1 && cells[1] % CLASSIC_WIDTH !== 0;
  if (cells.length === 1) return "single";
  if (cells.length === 2) return beside ? "across" : cells[1] === first + CLASSIC_WIDTH ? "upright" : null;
  const below = cells[2] === first + CLASSIC_WIDTH && cells[3] === cells[2] + 1;
  return cells.length === 4 && beside && below ? "square" : null;
}

/** The 4×5 board that holds these pieces, of which exactly one must be a 2×2. */
export function classicBoard(unordered: number[][], warnings: string[] = []): ReadBoard | Fault {
  const pieces = unordered.toSorted((a, b) => a[0] - b[0]);
  const squares = pieces.filter((cells) => classicShapeOf(cells) === "square");
  if (squares.length === 0) return { fault: "the board has no 2×2 piece to be the target" };
  if (squares.length > 1)
    return { fault: `the board has ${squares.length} 2×2 pieces, but only one can be the target` };
  const terrain = new Uint8Array(CLASSIC_CELLS);
  for (const offset of CLASSIC_SHAPES.square) terrain[CLASSIC_EXIT + offset] = Terrain.goal;
  const target = pieces.indexOf(squares[0]);
  return { board: { width: CLASSIC_WIDTH, height: CLASSIC_HEIGHT, walled: false, terrain, pieces, target }, warnings };
}

/** Splits cells into the groups that touch side by side. Each group comes in reading order. */
export function touchingGroups(cells: readonly number[], width: number): number[][] {
  const left = new Set(cells);
  const groups: number[][] = [];
  for (const first of cells) {
    if (!left.delete(first)) continue;
    const group = [first];
    for (const cell of group) {
      const neighbours = [cell - width, cell + width];
      if (cell % width > 0) neighbours.push(cell - 1);
      if (cell % width < width - 1) neighbours.push(cell + 1);
      group.push(...neighbours.filter((neighbour) => left.delete(neighbour)));
    }
    groups.push(group.sort((a, b) => a - b));
  }
  return groups;
}

/** The same text for any two pieces that differ only in where they lie. */
export function shapeKey(cells: readonly number[], width: number): string {
  const firstColumn = cells[0] % width;
  return cells.map((cell) => `${cell - cells[0]}:${(cell % width) - firstColumn}`).join();
}
