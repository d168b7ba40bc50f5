// The ways to fill a vicinity around a solution: a few boxes off their squares, or runs of pushes in another order.
import type { Random } from "@solveyard/solver";
import type { Board } from "../search/board.ts";
import type { Effort } from "../search/effort.ts";
import type { Vicinity } from "./vicinity.ts";

/** A stretch of a solution: the positions after `first` pushes, up to that after `last`. */
export interface Window {
  first: number;
  last: number;
}

/** Which boxes may leave their squares, and how far. */
export interface Displacement {
  /** As many boxes as there are widths may be off at once, each on one of that many nearest squares. */
  widths: readonly number[];
  /** 1 for each box, by its number in `board.boxes`, that may be among them. */
  isFree: Uint8Array;
  /** The box that the solution is pushing may be on one of this many nearest squares besides. */
  pushedWidth: number;
}

export class Neighbourhoods {
  /** By number of pushes made: the hash of the arrangement, and the number of the box that is pushed next. */
  private hashes = new Int32Array(0);
  private pushedBoxes = new Int16Array(0);
  private pushes: readonly number[] = [];
  /** By square, the codes of the live squares in order of their distance from it. Each is made on first use. */
  private readonly nearest: (Int32Array | undefined)[];
  /** The squares of the free boxes at one time, and a flag for each that is already displaced. */
  private readonly squares: Int16Array;
  private readonly isTaken: Uint8Array;
  private count = 0;
  private readonly liveCount: number;

  constructor(
    private readonly board: Board,
    private readonly dead: Uint8Array,
    private readonly vicinity: Vicinity,
    private readonly effort: Effort,
  ) {
    this.nearest = new Array(board.size).fill(undefined);
    this.squares = new Int16Array(board.boxes.length);
    this.isTaken = new Uint8Array(board.boxes.length);
    this.liveCount = dead.reduce((count, isDead) => count + 1 - isDead, 0);
  }

  /** Takes the solution to fill vicinities around. */
  follow(pushes: readonly number[]): void {
    if (pushes === this.pushes) return;
    const { board, vicinity } = this;
    const boxAt = new Int16Array(board.size);
    for (const [box, square] of board.boxes.entries()) boxAt[square] = box;
    this.pushes = pushes;
    this.hashes = new Int32Array(pushes.length + 1);
    this.pushedBoxes = new Int16Array(pushes.length);
    this.hashes[0] = vicinity.hashOf(board.boxes);
    for (const [time, push] of pushes.entries()) {
      this.pushedBoxes[time] = boxAt[board.next[push]] = boxAt[push >> 2];
      this.hashes[time + 1] = this.hashes[time] ^ vicinity.codes[push >> 2] ^ vicinity.codes[board.next[push]];
    }
  }

  /** Starts a vicinity that holds just the solution, and has room for `expected` more arrangements. */
  private begin(expected: number): void {
    this.vicinity.clear(expected + this.hashes.length);
    for (const hash of this.hashes) this.vicinity.add(hash);
  }

  /** Where each box is after this many pushes. */
  private boxesAt(time: number): Int16Array {
    const boxes = this.board.boxes.slice();
    for (let at = 0; at < time; at++) boxes[this.pushedBoxes[at]] = this.board.next[this.pushes[at]];
    return boxes;
  }

  /**
   * Marks `count` boxes that have to do with the push at some time: either those that are pushed just before and after
   * it, or those that stand near it.
   */
  chooseBoxes(time: number, count: number, random: Random): Uint8Array {
    const { cellOf, level } = this.board;
    const boxes = this.boxesAt(time);
    const centre = cellOf[boxes[this.pushedBoxes[time]]];
    const distances = Array.from(boxes, (square) => {
      const rows = Math.floor(cellOf[square] / level.width) - Math.floor(centre / level.width);
      return Math.abs(rows) + Math.abs((cellOf[square] % level.width) - (centre % level.width));
    });
    if (random.below(2) === 0) {
      distances.fill(this.pushes.length);
      for (const [at, box] of this.pushedBoxes.entries())
        distances[box] = Math.min(distances[box], Math.abs(at - time));
    }
    const blurred = distances.map((distance) => distance * (1 + random.fraction()));
    const isFree = new Uint8Array(boxes.length);
    for (const box of [...boxes.keys()].sort((a, b) => blurred[a] - blurred[b]).slice(0, count)) isFree[box] = 1;
    return isFree;
  }

  /** About how many arrangements a displacement adds for each push of its window. */
  sizeOf({ widths, isFree, pushedWidth }: Displacement): number {
    const free = isFree.reduce((count, flag) => count + flag, 0);
    let size = 1 + pushedWidth;
    for (const [depth, width] of widths.entries()) {
      const ways = width === widths[depth - 1] ? depth + 1 : 1;
      size *= 1 + (Math.max(free - depth, 0) * Math.min(width, this.liveCount)) / ways;
    }
    return size;
  }

  displace({ first, last }: Window, displacement: Displacement): void {
    const { widths, isFree, pushedWidth } = displacement;
    const { codes } = this.vicinity;
    const size = this.sizeOf(displacement);
    this.begin(size * (last - first + 1));
    const boxes = this.boxesAt(first);
    for (let time = first; time <= last; time++) {
      const pushed = this.pushedBoxes[Math.min(time, this.pushes.length - 1)];
      this.count = 0;
      for (let box = 0; box < boxes.length; box++) if (isFree[box]) this.squares[this.count++] = boxes[box];
      this.addDisplaced(this.hashes[time], widths, 0, 0);
      const others = this.nearestTo(boxes[pushed]);
      const place = this.squares.subarray(0, this.count).indexOf(boxes[pushed]);
      if (place >= 0) this.squares[place] = this.squares[--this.count];
      for (let at = 0; at < Math.min(pushedWidth, others.length); at++) {
        this.addDisplaced(this.hashes[time] ^ codes[boxes[pushed]] ^ others[at], widths, 0, 0);
      }
      if (time < this.pushes.length) boxes[pushed] = this.board.next[this.pushes[time]];
      this.effort.add(size >> 2);
    }
  }

  private addDisplaced(hash: number, widths: readonly number[], depth: number, firstBox: number): void {
    const { vicinity, isTaken, squares } = this;
    vicinity.add(hash);
    if (depth === widths.length) return;
    const isLast = depth + 1 === widths.length;
    for (let box = firstBox; box < this.count; box++) {
      if (isTaken[box]) continue;
      const without = hash ^ vicinity.codes[squares[box]];
      const others = this.nearestTo(squares[box]);
      const width = Math.min(widths[depth], others.length);
      if (isLast) {
        for (let at = 0; at < width; at++) vicinity.add(without ^ others[at]);
        continue;
      }
      // Boxes of equal widths can trade places in the list, so one order of them is enough.
      const nextBox = widths[depth + 1] === widths[depth] ? box + 1 : 0;
      isTaken[box] = 1;
      for (let at = 0; at < width; at++) this.addDisplaced(without ^ others[at], widths, depth + 1, nextBox);
      isTaken[box] = 0;
    }
  }

  /** The times at which the solution turns to another box, with both ends of the window. */
  private cutsIn({ first, last }: Window): number[] {
    const cuts = [first];
    for (let time = first + 1; time < last; time++) {
      if (this.pushedBoxes[time] !== this.pushedBoxes[time - 1]) cuts.push(time);
    }
    return [...cuts, last];
  }

  /**
   * Lets any block of up to `most` runs be played early or late, within `reach` runs of its place. Either way the boxes
   * differ from the solution's by what the block changes, which is one exclusive or of hashes.
   */
  reorder(window: Window, most: number, reach: number): void {
    const { hashes, vicinity } = this;
    const cuts = this.cutsIn(window);
    const size = (window.last - window.first) * Math.min(2 * reach, cuts.length) * most * 2;
    this.begin(size);
    for (let block = 0; block + 1 < cuts.length; block++) {
      for (let end = block + 1; end <= block + most && end < cuts.length; end++) {
        const change = hashes[cuts[block]] ^ hashes[cuts[end]];
        const earliest = Math.max(block - reach, 0);
        const latest = Math.min(end + reach, cuts.length - 1);
        for (let time = cuts[earliest]; time <= cuts[block]; time++) vicinity.add(hashes[time] ^ change);
        for (let time = cuts[end]; time <= cuts[latest]; time++) vicinity.add(hashes[time] ^ change);
        // The positions within the last run of the block, when it is played at each other cut.
        for (let time = cuts[end - 1] + 1; time < cuts[end]; time++) {
          for (let cut = earliest; cut < block; cut++)
            vicinity.add(hashes[cuts[cut]] ^ hashes[cuts[block]] ^ hashes[time]);
        }
        for (let time = cuts[block] + 1; time < cuts[end]; time++) {
          for (let cut = end + 1; cut <= latest; cut++)
            vicinity.add(hashes[cuts[cut]] ^ hashes[cuts[end]] ^ hashes[time]);
        }
      }
      this.effort.add((size / cuts.length) >> 2);
    }
  }

  private nearestTo(square: number): Int32Array {
    return this.nearest[square] ?? this.listNearest(square);
  }

  private listNearest(centre: number): Int32Array {
    const { next, wall } = this.board;
    const found = new Set([wall, centre]);
    for (const square of found) for (let side = 0; side < 4; side++) found.add(next[square * 4 + side]);
    const live = [...found].filter((square) => square !== centre && !this.dead[square]);
    this.effort.add(found.size * 4);
    const codes = this.effort.budget.allocate(Int32Array, live.length);
    for (const [at, square] of live.entries()) codes[at] = this.vicinity.codes[square];
    this.nearest[centre] = codes;
    return codes;
  }
}
