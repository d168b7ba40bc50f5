import type { Facts } from "@solveyard/solver";
import { BOX, GOAL, type Level, WALL } from "./level.ts";

/** The ways to put the boxes and the player on the floor, as a power of ten. */
function searchSpaceLog10(floor: number, boxes: number): number {
  let power = Math.log10(floor - boxes);
  for (let box = 0; box < boxes; box++) power += Math.log10((floor - box) / (box + 1));
  return Math.round(power * 100) / 100;
}

export function factsOf({ width, height, squares }: Level): Facts {
  let [floor, boxes, goals] = [0, 0, 0];
  for (let square = 0; square < squares.length; square++) {
    const flags = squares[square];
    if (flags !== WALL) floor++;
    if (flags & BOX) boxes++;
    if (flags & GOAL) goals++;
  }
  return { width, height, floor, boxes, goals, searchSpaceLog10: searchSpaceLog10(floor, boxes) };
}
