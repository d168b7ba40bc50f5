// The freeze deadlock test: boxes that block each other, or are blocked by walls, so that none of them can move again.
import { type Board, FREE, HAS_BOX } from "./board.ts";

/** Finds boxes that can never be pushed again. */
export class Freeze {
  /** After `check`, the first `count` entries are the frozen boxes among those that touch the checked one. */
  readonly frozen: Int16Array;
  count = 0;
  private readonly next: Int16Array;
  private readonly isGoal: Uint8Array;
  private readonly cluster: Int16Array;
  private readonly inCluster: Uint8Array;

  constructor(
    board: Board,
    private readonly dead: Uint8Array,
  ) {
    this.next = board.next;
    this.isGoal = board.isGoal;
    this.frozen = new Int16Array(board.size);
    this.cluster = new Int16Array(board.size);
    this.inCluster = new Uint8Array(board.size + 1);
  }

  /**
   * Whether the box that has just arrived on `square` freezes some box off a goal. Boxes that could be pushed to a live
   * square are taken away until none is left that could. Taking boxes away never makes a level harder, and none of
   * the rest can be the first to move, so they stay where they are in every solution.
   */
  check(occupied: Uint8Array, square: number): boolean {
    this.count = 0;
    if (this.canMove(occupied, square)) return false;
    return this.dropMovable(occupied, this.gather(occupied, square));
  }

  /** The same test for the first `count` boxes of a list, which leaves all the frozen ones in `frozen`. */
  checkAll(occupied: Uint8Array, boxes: Int16Array, count: number): boolean {
    for (let box = 0; box < count; box++) this.cluster[box] = boxes[box];
    return this.dropMovable(occupied, count);
  }

  private dropMovable(occupied: Uint8Array, size: number): boolean {
    const { cluster, frozen } = this;
    let left = size;
    for (let box = 0; box < size; box++) frozen[box] = cluster[box];
    for (let before = -1; left !== before; ) {
      before = left;
      for (let box = left - 1; box >= 0; box--) {
        if (!this.canMove(occupied, frozen[box])) continue;
        occupied[frozen[box]] = FREE;
        frozen[box] = frozen[--left];
      }
    }
    this.count = left;
    for (let box = 0; box < size; box++) {
      occupied[cluster[box]] = HAS_BOX;
      this.inCluster[cluster[box]] = 0;
    }
    for (let box = 0; box < this.count; box++) if (!this.isGoal[frozen[box]]) return true;
    return false;
  }

  private canMove(occupied: Uint8Array, square: number): boolean {
    const { next, dead } = this;
    const left = next[square * 4];
    const right = next[square * 4 + 2];
    if ((occupied[left] | occupied[right]) === FREE && !(dead[left] & dead[right])) return true;
    const up = next[square * 4 + 1];
    const down = next[square * 4 + 3];
    return (occupied[up] | occupied[down]) === FREE && !(dead[up] & dead[down]);
  }

  /** Lists the boxes that cannot move now and are joined to `square` through such boxes, and their neighbours. */
  private gather(occupied: Uint8Array, square: number): number {
    const { next, cluster, inCluster } = this;
    let size = 1;
    cluster[0] = square;
    inCluster[square] = 1;
    for (let head = 0; head < size; head++) {
      if (head > 0 && this.canMove(occupied, cluster[head])) continue;
      for (let at = cluster[head] * 4, end = at + 4; at < end; at++) {
        const other = next[at];
        if (occupied[other] !== HAS_BOX || inCluster[other]) continue;
        inCluster[other] = 1;
        cluster[size++] = other;
      }
    }
    return size;
  }
}
