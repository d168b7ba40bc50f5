import { type Board, shapeKey, Terrain } from "../board.ts";
import type { Metric } from "../search/moves.ts";

type Layout = number[][];

const { wall: WALL, gate: GATE } = Terrain;
const STEPS = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];

/** Where a piece can be after one step, or after any number of them. */
function destinations(board: Board, layout: Layout, owners: number[], piece: number, metric: Metric): number[][] {
  const { width, height } = board;
  const allowed = (row: number, column: number): boolean => {
    const cell = row * width + column;
    if (row < 0 || row >= height || column < 0 || column >= width) return false;
    if (owners[cell] !== undefined && owners[cell] !== piece) return false;
    const ground = board.terrain[cell];
    return ground !== WALL && (ground !== GATE || piece === board.target);
  };
  const found = [layout[piece]];
  for (const cells of found) {
    for (const [down, right] of STEPS) {
      if (!cells.every((cell) => allowed(Math.floor(cell / width) + down, (cell % width) + right))) continue;
      const moved = cells.map((cell) => cell + down * width + right);
      if (!found.some(([first]) => first === moved[0])) found.push(moved);
    }
    if (metric === "steps") break;
  }
  return found.slice(1);
}

/**
 * The reference that the solvers are held to: it keeps every layout, tries every move and folds no mirror image.
 * `length` is null where there is no solution, and `layouts` is then the number that can be reached.
 */
export function plainSearch(board: Board, metric: Metric): { length: number | null; layouts: number } {
  const outlines = board.pieces.map((cells, piece) =>
    piece === board.target ? "target" : shapeKey(cells, board.width),
  );
  const shapes = outlines.map((outline) => outlines.indexOf(outline));
  const keyOf = (layout: Layout): string =>
    String.fromCharCode(...layout.map(([first], piece) => first * shapes.length + shapes[piece]).sort((a, b) => a - b));
  const seen = new Set([keyOf(board.pieces)]);
  const queue = [{ layout: board.pieces, length: 0 }];
  for (const { layout, length } of queue) {
    if (layout[board.target].every((cell) => board.terrain[cell] === Terrain.goal))
      return { length, layouts: seen.size };
    const owners = new Array<number>(board.terrain.length);
    for (const [piece, cells] of layout.entries()) for (const cell of cells) owners[cell] = piece;
    for (const piece of layout.keys()) {
      for (const cells of destinations(board, layout, owners, piece, metric)) {
        const next = layout.with(piece, cells);
        const key = keyOf(next);
        if (!seen.has(key)) queue.push({ layout: next, length: length + 1 });
        seen.add(key);
      }
    }
  }
  return { length: null, layouts: seen.size };
}
