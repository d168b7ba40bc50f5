// Draws layouts of the 4×5 game by lot. A variation lifts a few pieces off the board, and lays others in their stead.
import type { PuzzleGenerator, Random } from "@solveyard/solver";
import { type Board, CLASSIC_CELLS, CLASSIC_SHAPES, type ClassicShape, classicBoard, classicCells } from "../board.ts";

/** The chances of the shapes are about their shares in the traditional layouts. */
const SMALL_SHAPES: readonly ClassicShape[] = ["across", "across", "upright", "upright", "upright", "single"];
const MOST_LIFTED = 4;
/** The 2×2 may fit nowhere among the pieces that stay. */
const MOST_DRAWS = 1000;

/** Adds pieces, the 2×2 first if it is missing, until just so many cells are empty. */
function filled(random: Random, kept: readonly number[][], emptyCells: number): Board | null {
  const pieces = [...kept];
  const covered = new Set(pieces.flat());
  let hasSquare = pieces.some((cells) => cells.length === CLASSIC_SHAPES.square.length);
  for (let draws = 0; covered.size < CLASSIC_CELLS - emptyCells; draws++) {
    if (draws === MOST_DRAWS) return null;
    const shape = hasSquare ? SMALL_SHAPES[random.below(SMALL_SHAPES.length)] : "square";
    const cells = classicCells(shape, random.below(CLASSIC_CELLS));
    if (!cells || covered.size + cells.length > CLASSIC_CELLS - emptyCells) continue;
    if (cells.some((cell) => covered.has(cell))) continue;
    pieces.push(cells);
    for (const cell of cells) covered.add(cell);
    hasSquare = true;
  }
  const read = classicBoard(pieces);
  return "board" in read ? read.board : null;
}

function vary({ pieces }: Board, random: Random): Board | null {
  const kept = [...pieces];
  for (let lifted = 1 + random.below(MOST_LIFTED); lifted > 0; lifted--) kept.splice(random.below(kept.length), 1);
  return filled(random, kept, CLASSIC_CELLS - pieces.flat().length);
}

export const KLOTSKI_GENERATOR: PuzzleGenerator<Board> = {
  options: [{ name: "empty", type: "integer", default: 2, min: 2, max: 12, description: "Empty cells" }],
  propose: (random, { empty }) => filled(random, [], Number(empty)),
  vary,
};
