// The cost of walking between two pushes, which is all that differs between the search for fewest pushes and that for
// fewest moves.
import type { Board } from "./board.ts";
import { REACHED, Reach } from "./reach.ts";

/** More than any walk. */
export const OUT_OF_REACH = 0x7fff;

/** What it costs the player to get about between two pushes. */
export interface Walk {
  fill(occupied: Uint8Array, player: number): void;
  /** The cost of walking to a square, or `OUT_OF_REACH`. */
  costTo(square: number): number;
}

/** Walking as the fewest pushes see it. */
export class FreeWalk implements Walk {
  readonly reach: Reach;

  constructor(board: Board) {
    this.reach = new Reach(board);
  }

  fill(occupied: Uint8Array, player: number): void {
    this.reach.fill(occupied, player);
  }

  costTo(square: number): number {
    return this.reach.has(square) ? 0 : OUT_OF_REACH;
  }
}

/** Walking as the fewest moves see it. Like `flood`, its loop has no branch on what a square holds. */
export class CountedWalk implements Walk {
  private readonly next: Int16Array;
  /** The occupancy table, with `REACHED` on the squares reached. */
  private readonly marks: Uint8Array;
  /** By square, the length of the walk. It is stale for a square that is not reached. */
  private readonly steps: Int16Array;
  /** An entry is a square in the low half, and the length of the walk to it in the high half. */
  private readonly queue: Int32Array;

  constructor(board: Board) {
    this.next = board.next;
    this.marks = new Uint8Array(board.size + 1);
    this.steps = new Int16Array(board.size + 1);
    this.queue = new Int32Array(board.size + 1);
  }

  fill(occupied: Uint8Array, player: number): void {
    const { next, marks, steps, queue } = this;
    marks.set(occupied);
    marks[player] = REACHED;
    queue[0] = player;
    let end = 1;
    for (let head = 0; head < end; head++) {
      const square = queue[head] & 0xffff;
      const further = (queue[head] | 0xffff) + 1;
      steps[square] = queue[head] >> 16;
      const left = next[square << 2];
      const up = next[(square << 2) | 1];
      const right = next[(square << 2) | 2];
      const down = next[(square << 2) | 3];
      const leftFree = (marks[left] - 1) >>> 31;
      const upFree = (marks[up] - 1) >>> 31;
      const rightFree = (marks[right] - 1) >>> 31;
      const downFree = (marks[down] - 1) >>> 31;
      marks[left] |= leftFree << 2;
      marks[up] |= upFree << 2;
      marks[right] |= rightFree << 2;
      marks[down] |= downFree << 2;
      queue[end] = further | left;
      end = (end + leftFree) | 0;
      queue[end] = further | up;
      end = (end + upFree) | 0;
      queue[end] = further | right;
      end = (end + rightFree) | 0;
      queue[end] = further | down;
      end = (end + downFree) | 0;
    }
  }

  costTo(square: number): number {
    return this.marks[square] === REACHED ? this.steps[square] : OUT_OF_REACH;
  }
}
