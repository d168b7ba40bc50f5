// PI-corral pruning, which cuts down the pushes that a search must try when the player is shut out of some region.
import { type Board, FREE, HAS_BOX, IS_WALL } from "./board.ts";
import type { Reach } from "./reach.ts";

export const NO_CORRAL = -1;

/**
 * Narrows a position's pushes to those into one corral: a region that the player cannot enter, with its fence of boxes.
 *
 * Suppose that a box of the corral is off its goal (or, with no spare goals, a goal in it is empty), so that some fence
 * box must move. Suppose too that whichever moves first can only go into the corral, and that the player can make all
 * those pushes now. Any solution then holds such a push, and the pushes before it touch only squares outside, so it
 * can be made first instead. That keeps the fewest pushes, but not the fewest moves.
 */
export class PiCorral {
  /** The pushes that `find` chose, as `square * 4 + direction`. */
  readonly pushes: Int32Array;
  private readonly next: Int16Array;
  private readonly isGoal: Uint8Array;
  private readonly members: Int16Array;
  private readonly found: Int32Array;
  /** By square, the number of the last corral that held it. Numbers only rise. */
  private readonly marks: Float64Array;
  private mark = 0;

  /** `goalsMustFill` must be false for a search that leaves some boxes out. */
  constructor(
    private readonly board: Board,
    private readonly dead: Uint8Array,
    private readonly goalsMustFill = board.goals.length === board.boxes.length,
  ) {
    this.next = board.next;
    this.isGoal = board.isGoal;
    this.members = new Int16Array(board.size);
    this.marks = new Float64Array(board.size + 1);
    this.pushes = new Int32Array(board.boxes.length * 4);
    this.found = new Int32Array(board.boxes.length * 4);
  }

  /** The number of `pushes`, of which 0 means a dead position, or `NO_CORRAL`. `reach` must be filled. */
  find(occupied: Uint8Array, boxes: Int16Array, count: number, reach: Reach): number {
    if (reach.count + count === this.board.size) return NO_CORRAL;
    const { next, marks } = this;
    const before = this.mark;
    let fewest = NO_CORRAL;
    for (let box = 0; box < count && fewest !== 0; box++) {
      const square = boxes[box];
      const sides = reach.sidesOf(square);
      if (sides === 0 || marks[square] > before || this.canLeave(square, sides)) continue;
      let bordersCorral = false;
      for (let side = 0; side < 4; side++) {
        if (sides & (1 << side) && reach.marks[next[square * 4 + (side ^ 2)]] === FREE) bordersCorral = true;
      }
      const pushes = bordersCorral ? this.examine(occupied, square, reach, before) : NO_CORRAL;
      if (pushes === NO_CORRAL || (fewest !== NO_CORRAL && pushes >= fewest)) continue;
      fewest = pushes;
      for (let push = 0; push < pushes; push++) this.pushes[push] = this.found[push];
    }
    return fewest;
  }

  /** Whether a box with the player at these sides can be pushed to a live square of the player's own region. */
  private canLeave(square: number, sides: number): boolean {
    const { next, dead } = this;
    const axes = sides & (sides >> 2);
    if (axes & 1 && !(dead[next[square * 4]] & dead[next[square * 4 + 2]])) return true;
    return (axes & 2) !== 0 && !(dead[next[square * 4 + 1]] & dead[next[square * 4 + 3]]);
  }

  /** Grows a corral from a box over what the player cannot enter, and gives up at a box that can leave it. */
  private examine(occupied: Uint8Array, seed: number, reach: Reach, before: number): number {
    const { next, marks, members, isGoal, dead } = this;
    const mark = ++this.mark;
    let size = 1;
    let count = 0;
    let unfinished = false;
    members[0] = seed;
    marks[seed] = mark;
    for (let head = 0; head < size; head++) {
      const square = members[head];
      const isBox = occupied[square] === HAS_BOX;
      if (isBox ? !isGoal[square] : isGoal[square] && this.goalsMustFill) unfinished = true;
      const sides = isBox ? reach.sidesOf(square) : 0;
      for (let direction = 0; direction < 4; direction++) {
        const push = square * 4 + direction;
        const other = next[push];
        if (reach.marks[other] >= IS_WALL) continue;
        if (sides & (1 << (direction ^ 2)) && occupied[other] === FREE && !dead[other]) this.found[count++] = push;
        // Past a fence box, the corral takes in only what could be in the way of pushing it.
        if (marks[other] === mark || (sides !== 0 && occupied[next[push ^ 2]] === IS_WALL)) continue;
        if (marks[other] > before) return NO_CORRAL;
        if (occupied[other] === HAS_BOX && this.canLeave(other, reach.sidesOf(other))) return NO_CORRAL;
        marks[other] = mark;
        members[size++] = other;
      }
    }
    return unfinished ? count : NO_CORRAL;
  }
}
