// Flood fill of the floor that the player can walk to. It runs for nearly every position, so it is the hottest loop of
// most searches.
import type { Board } from "./board.ts";

/** The mark that `flood` leaves in a copy of an occupancy table. */
export const REACHED = 4;

/**
 * Marks the free region of `start` and appends its squares to the first `count` of `queue`, which needs one entry to
 * spare. Returns the new count. The loop has no branch on what a square holds, since none could be predicted.
 */
export function flood(next: Int16Array, marks: Uint8Array, queue: Int16Array, count: number, start: number): number {
  let end = count + 1;
  queue[count] = start;
  marks[start] = REACHED;
  for (let head = count; head < end; head++) {
    const at = queue[head] << 2;
    const left = next[at];
    const up = next[at | 1];
    const right = next[at | 2];
    const down = next[at | 3];
    const leftFree = (marks[left] - 1) >>> 31;
    const upFree = (marks[up] - 1) >>> 31;
    const rightFree = (marks[right] - 1) >>> 31;
    const downFree = (marks[down] - 1) >>> 31;
    marks[left] |= leftFree << 2;
    marks[up] |= upFree << 2;
    marks[right] |= rightFree << 2;
    marks[down] |= downFree << 2;
    queue[end] = left;
    end = (end + leftFree) | 0;
    queue[end] = up;
    end = (end + upFree) | 0;
    queue[end] = right;
    end = (end + rightFree) | 0;
    queue[end] = down;
    end = (end + downFree) | 0;
  }
  return end;
}

/** The squares that the player can walk to. Each `fill` replaces the last. */
export class Reach {
  /** The first `count` entries are the squares reached, nearest first. */
  readonly squares: Int16Array;
  count = 0;
  /** The occupancy table, with `REACHED` on the squares reached. */
  readonly marks: Uint8Array;
  private readonly next: Int16Array;

  constructor(board: Board) {
    this.next = board.next;
    this.squares = new Int16Array(board.size + 1);
    this.marks = new Uint8Array(board.size + 1);
  }

  /** Returns the lowest square reached, which names the player's region. */
  fill(occupied: Uint8Array, player: number): number {
    this.marks.set(occupied);
    this.count = flood(this.next, this.marks, this.squares, 0, player);
    return this.lowest();
  }

  /** Takes over the marks and the count of another fill. The first `count` entries of `squares` then mean nothing. */
  copy(other: Reach): void {
    this.marks.set(other.marks);
    this.count = other.count;
  }

  /** Goes on from a square that has been cleared of its box. */
  extend(square: number): void {
    this.count = flood(this.next, this.marks, this.squares, this.count, square);
  }

  lowest(): number {
    const { marks } = this;
    let square = 0;
    while (marks[square] !== REACHED) square++;
    return square;
  }

  has(square: number): boolean {
    return this.marks[square] === REACHED;
  }

  /** A bit for each direction in which the neighbour of `square` is reached. */
  sidesOf(square: number): number {
    const { next, marks } = this;
    const at = square * 4;
    return (
      (marks[next[at]] >> 2) |
      ((marks[next[at + 1]] & REACHED) >> 1) |
      (marks[next[at + 2]] & REACHED) |
      ((marks[next[at + 3]] & REACHED) << 1)
    );
  }
}
