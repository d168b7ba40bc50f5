// The cost of walking between two pushes, which is all that differs between the search for fewest pushes and that for
// fewest moves.
import { type Board, FREE } from "../search/board.ts";
import { Reach } from "../search/reach.ts";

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

/** Walking as the fewest moves see it. */
export class CountedWalk implements Walk {
  private readonly next: Int16Array;
  private readonly steps: Int16Array;
  private readonly queue: Int16Array;
  private count = 0;

  constructor(board: Board) {
    this.next = board.next;
    this.steps = new Int16Array(board.size + 1).fill(OUT_OF_REACH);
    this.queue = new Int16Array(board.size);
  }

  fill(occupied: Uint8Array, player: number): void {
    const { next, steps, queue } = this;
    for (let at = this.count - 1; at >= 0; at--) steps[queue[at]] = OUT_OF_REACH;
    let count = 1;
    queue[0] = player;
    steps[player] = 0;
    for (let head = 0; head < count; head++) {
      const square = queue[head];
      const further = steps[square] + 1;
      for (let at = square * 4, end = at + 4; at < end; at++) {
        const other = next[at];
        if (steps[other] !== OUT_OF_REACH || occupied[other] !== FREE) continue;
        steps[other] = further;
        queue[count++] = other;
      }
    }
    this.count = count;
  }

  costTo(square: number): number {
    return this.steps[square];
  }
}
