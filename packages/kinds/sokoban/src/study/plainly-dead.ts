// The two deadlocks that show without a search, and without the tables that the solvers set up first.
import { BOX, GOAL, type Level, WALL } from "../level.ts";

/** Whether the box on a square could be pushed to some goal if there were no other box, and the player could jump. */
function reachesGoal({ width, squares }: Level, box: number): boolean {
  const seen = new Set([box]);
  for (const square of seen) {
    if (squares[square] & GOAL) return true;
    for (const step of [1, width]) {
      if (!((squares[square - step] | squares[square + step]) & WALL)) seen.add(square - step).add(square + step);
    }
  }
  return false;
}

/** In a 2×2 block of boxes and walls, each box has a neighbour along both axes, so none can be the first to move. */
function isInBlock({ width, squares }: Level, box: number): boolean {
  const isFull = (square: number): boolean => (squares[square] & (WALL | BOX)) !== 0;
  for (const across of [box - 1, box + 1]) {
    for (const down of [-width, width]) if (isFull(across) && isFull(box + down) && isFull(across + down)) return true;
  }
  return false;
}

/** A position that follows a plainly dead one is plainly dead too. */
export function isPlainlyDead(level: Level): boolean {
  const { squares } = level;
  for (let box = squares.indexOf(BOX); box >= 0; box = squares.indexOf(BOX, box + 1)) {
    if (isInBlock(level, box) || !reachesGoal(level, box)) return true;
  }
  return false;
}
