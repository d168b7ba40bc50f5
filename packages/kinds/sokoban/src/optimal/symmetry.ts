// Finds the rotations and reflections that map a level onto itself.

import type { Board } from "../search/board.ts";
import type { BoxStates } from "./bound/box-states.ts";

/** A rotation or reflection of the board. */
export interface Symmetry {
  /** By square, where it goes, and where it came from. */
  image: Int16Array;
  source: Int16Array;
  /** By direction, what it becomes. */
  turns: readonly number[];
}

const MIRRORS_COLUMNS = 1;
const MIRRORS_ROWS = 2;
const TRANSPOSES = 4;

function turnsOf(motion: number): number[] {
  return [0, 1, 2, 3].map((direction) => {
    const isMirrored = motion & (direction & 1 ? MIRRORS_ROWS : MIRRORS_COLUMNS);
    return direction ^ (isMirrored ? 2 : 0) ^ (motion & TRANSPOSES ? 1 : 0);
  });
}

function movedCell(cell: number, motion: number, width: number, height: number): number {
  const row = motion & MIRRORS_ROWS ? height - 1 - Math.floor(cell / width) : Math.floor(cell / width);
  const column = motion & MIRRORS_COLUMNS ? width - 1 - (cell % width) : cell % width;
  return motion & TRANSPOSES ? column * width + row : row * width + column;
}

/**
 * The symmetries that keep the walls, the goals and the starting boxes, with the identity first. A position and its
 * image are equally far from the goals, so a search needs only one of them. The player need not stay in place: a
 * solution from an image of the start is, turned back, a solution from the start. But the boxes must keep their
 * box states, so that the bound from the start is the same for every image too.
 */
export function symmetriesOf(
  { level, size, cellOf, squareOf, boxes, player }: Board,
  boxStates: BoxStates,
): Symmetry[] {
  const { width, height, squares } = level;
  const symmetries: Symmetry[] = [];
  for (let motion = 0; motion < (width === height ? 8 : 4); motion++) {
    if (cellOf.some((cell) => squares[movedCell(cell, motion, width, height)] !== squares[cell])) continue;
    const image = new Int16Array(size);
    const source = new Int16Array(size);
    for (let square = 0; square < size; square++) {
      image[square] = squareOf[movedCell(cellOf[square], motion, width, height)];
      source[image[square]] = square;
    }
    if (boxes.some((box) => boxStates.of(box, image[player]) !== boxStates.of(box, player))) continue;
    symmetries.push({ image, source, turns: turnsOf(motion) });
  }
  return symmetries;
}
