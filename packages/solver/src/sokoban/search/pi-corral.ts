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
  private readonly goalsMustFill: boolean;
  private readonly members: Int16Array;
  private readonly found: Int32Array;
  /** By square, the number of the last corral that held it. Numbers only rise. */
  private readonly marks: Float64Array;
  private mark = 0;

  constructor(
    private readonly board: Board,
    private readonly dead: Uint8Array,
  ) {
    this.next = board.next;
    this.isGoal = board.isGoal;
    this.goalsMustFill = board.goals.length === board.boxes.length;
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
      for (let at = boxes[box] * 4, end = at + 4; at < end; at++) {
        const seed = next[at];
        if (occupied[seed] !== FREE || marks[seed] > before || reach.has(seed) || !reach.has(next[at ^ 2])) continue;
        const pushes = this.examine(occupied, seed, reach);
        if (pushes === NO_CORRAL || (fewest !== NO_CORRAL && pushes >= fewest)) continue;
        fewest = pushes;
        for (let push = 0; push < pushes; push++) this.pushes[push] = this.found[push];
      }
    }
    return fewest;
  }

  /** Grows a corral over the free squares and boxes that the player cannot touch, and judges its fence. */
  private examine(occupied: Uint8Array, seed: number, reach: Reach): number {
    const { next, marks, members, isGoal, dead } = this;
    const mark = ++this.mark;
    let size = 1;
    let unfinished = false;
    members[0] = seed;
    marks[seed] = mark;
    for (let head = 0; head < size; head++) {
      const square = members[head];
      const isBox = occupied[square] === HAS_BOX;
      if (isBox ? !isGoal[square] : isGoal[square] && this.goalsMustFill) unfinished = true;
      const onFence = isBox && reach.sidesOf(square) !== 0;
      for (let at = square * 4, end = at + 4; at < end; at++) {
        const other = next[at];
        if (marks[other] === mark || occupied[other] === IS_WALL || reach.has(other)) continue;
        // Past a fence box, the corral takes in only what could be in the way of pushing it.
        if (onFence && occupied[next[at ^ 2]] === IS_WALL) continue;
        marks[other] = mark;
        members[size++] = other;
      }
    }
    if (!unfinished) return NO_CORRAL;
    let count = 0;
    for (let member = 0; member < size; member++) {
      if (occupied[members[member]] !== HAS_BOX) continue;
      for (let push = members[member] * 4, end = push + 4; push < end; push++) {
        const to = next[push];
        if (dead[to] || !reach.has(next[push ^ 2]) || occupied[to] !== FREE) continue;
        if (marks[to] !== mark) return NO_CORRAL;
        this.found[count++] = push;
      }
    }
    return count;
  }
}
