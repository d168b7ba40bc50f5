import { type Board, Terrain } from "../board.ts";

export type Metric = "moves" | "steps";

/** One piece's change of place, by its first cell. */
export interface Slide {
  from: number;
  to: number;
}

const LETTERS = "UDLR";

/** The shortest path that takes a piece's first cell to `to`. `blocked` marks the cells that it may not cover. */
function pathOf(width: number, blocked: Uint8Array, cells: number[], to: number): string {
  const [from] = cells;
  const shifts = [-width, width, -1, 1];
  const paths = new Map([[from, ""]]);
  for (const [place, path] of paths) {
    if (place === to) return path;
    for (let direction = 0; direction < shifts.length; direction++) {
      const shift = shifts[direction];
      const edge = LETTERS[direction] === "L" ? 0 : LETTERS[direction] === "R" ? width - 1 : -1;
      const fits = (cell: number): boolean =>
        (cell + place - from) % width !== edge && blocked[cell + place - from + shift] === 0;
      if (!paths.has(place + shift) && cells.every(fits)) paths.set(place + shift, path + LETTERS[direction]);
    }
  }
  throw new Error(`no path leads from cell ${from} to cell ${to}`);
}

/** Writes slides as a solution. Those that follow one another with the same piece become one move. */
export function printSlides(board: Board, slides: Slide[]): string {
  const { width, terrain } = board;
  const pieces = [...board.pieces];
  const blocked = terrain.map((ground) => Number(ground === Terrain.wall || ground === Terrain.gate));
  const gates = [...terrain.keys()].filter((cell) => terrain[cell] === Terrain.gate);
  const mark = (cells: number[], value: number): void => {
    for (const cell of cells) blocked[cell] = value;
  };
  for (const cells of pieces) mark(cells, 1);
  let solution = "";
  let last = -1;
  for (const { from, to } of slides) {
    const piece = pieces.findIndex((cells) => cells[0] === from);
    if (piece === board.target) mark(gates, 0);
    mark(pieces[piece], 0);
    if (piece !== last) solution += ` ${Math.floor(from / width)},${from % width}:`;
    solution += pathOf(width, blocked, pieces[piece], to);
    pieces[piece] = pieces[piece].map((cell) => cell + to - from);
    mark(pieces[piece], 1);
    if (piece === board.target) mark(gates, 1);
    last = piece;
  }
  return solution.slice(1);
}
