// Gives one text to all the levels that differ only by rotation, reflection, or where the player stands within walking
// reach. Such levels have the same solutions, turned, apart from the first walk.
import { leastImage } from "@solveyard/solver";
import { BOX, type Level, WALL } from "./level.ts";

/** Above the flags of `Level.squares`. */
const WITHIN_REACH = 8;

/** It is reused, since a collection may have a million levels. */
let marked = new Uint8Array(0);

export function shapeOf({ width, height, squares, player }: Level): string {
  if (marked.length < squares.length) marked = new Uint8Array(squares.length);
  marked.set(squares);
  const open = [player];
  for (let square = open.pop(); square !== undefined; square = open.pop()) {
    if (marked[square] & (WALL | BOX | WITHIN_REACH)) continue;
    marked[square] |= WITHIN_REACH;
    open.push(square - 1, square + 1, square - width, square + width);
  }
  return leastImage(width, height, (order, cells) => {
    for (let at = 0; at < order.length; at++) cells[at] = marked[order[at]];
  });
}
