// Finds the boxes that can never be pulled. It is for pulls what `Freeze` is for pushes.
import type { Board } from "../search/board.ts";
import { REACHED, type Reach } from "../search/reach.ts";

function canPull({ next }: Board, dead: Uint8Array, { marks }: Reach, square: number): boolean {
  for (let side = 0; side < 4; side++) {
    const to = next[square * 4 + side];
    if (marks[to] & marks[next[to * 4 + side]] & REACHED && !dead[to]) return true;
  }
  return false;
}

/**
 * Of the first `count` boxes, takes away those that could be pulled to a live square until none is left that could, and extends
 * `reach` over their squares. The rest come to the front of the list, and their number is returned.
 */
export function takePullable(board: Board, dead: Uint8Array, reach: Reach, boxes: Int16Array, count: number): number {
  let left = count;
  for (let before = -1; before !== left; ) {
    before = left;
    for (let box = left - 1; box >= 0; box--) {
      if (!canPull(board, dead, reach, boxes[box])) continue;
      reach.extend(boxes[box]);
      boxes[box] = boxes[--left];
    }
  }
  return left;
}
