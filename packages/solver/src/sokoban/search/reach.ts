import { type Board, FREE } from "./board.ts";

const LAST_STAMP = 0x3fffffff;

/** The squares that the player can walk to. Each `fill` replaces the last. */
export class Reach {
  /** The first `count` entries are the squares reached, nearest first. */
  readonly squares: Int16Array;
  count = 0;
  private readonly next: Int16Array;
  private readonly stamps: Int32Array;
  private stamp = 0;

  constructor(board: Board) {
    this.next = board.next;
    this.squares = new Int16Array(board.size);
    this.stamps = new Int32Array(board.size + 1);
  }

  /** Returns the lowest square reached, which names the player's region. */
  fill(occupied: Uint8Array, player: number): number {
    const { next, squares, stamps } = this;
    if (this.stamp === LAST_STAMP) {
      stamps.fill(0);
      this.stamp = 0;
    }
    const stamp = ++this.stamp;
    let lowest = player;
    let count = 1;
    squares[0] = player;
    stamps[player] = stamp;
    for (let head = 0; head < count; head++) {
      const square = squares[head];
      if (square < lowest) lowest = square;
      for (let at = square * 4, end = at + 4; at < end; at++) {
        const neighbour = next[at];
        if (stamps[neighbour] === stamp || occupied[neighbour] !== FREE) continue;
        stamps[neighbour] = stamp;
        squares[count++] = neighbour;
      }
    }
    this.count = count;
    return lowest;
  }

  has(square: number): boolean {
    return this.stamps[square] === this.stamp;
  }

  /** A bit for each direction in which the neighbour of `square` is reached. */
  sidesOf(square: number): number {
    const { next, stamps, stamp } = this;
    const at = square * 4;
    return (
      (stamps[next[at]] === stamp ? 1 : 0) |
      (stamps[next[at + 1]] === stamp ? 2 : 0) |
      (stamps[next[at + 2]] === stamp ? 4 : 0) |
      (stamps[next[at + 3]] === stamp ? 8 : 0)
    );
  }
}
