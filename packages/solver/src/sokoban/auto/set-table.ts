import { type Board, FREE, HAS_BOX } from "../search/board.ts";
import { Reach } from "../search/reach.ts";
import type { Course } from "./course.ts";

const FIRST_STACK = 1024;

/** The number of ways to choose `size` of `count` things. */
export function choose(count: number, size: number): number {
  let ways = 1;
  for (let chosen = 1; chosen <= size; chosen++) ways = (ways * (count - size + chosen)) / chosen;
  return count < size ? 0 : ways;
}

/** Steps to the next choice from `count` things, in the order of `SetTable.indexOf`. Returns false after the last. */
export function nextChoice(choice: Int16Array, count: number): boolean {
  for (let at = 0; at < choice.length; at++) {
    if (++choice[at] < (at + 1 < choice.length ? choice[at + 1] : count)) return true;
    choice[at] = at;
  }
  return false;
}

/**
 * For every set of `size` boxes alone on the board, where the player must stand for them to reach a course's targets.
 * It is filled by searching from the targets against the course. Every region of floor borders some box, so a region
 * is a mask with four bits for the sides of each box, the boxes being in rising order.
 */
export class SetTable {
  /** The squares that are not dead, in rising order. */
  readonly live: Int16Array;
  /** By `indexOf`: the regions from which the set can be solved. */
  readonly alive: Int32Array;
  private readonly board: Board;
  /** At `square * size + box`: what a box adds to the index. */
  private readonly terms: Int32Array;
  private readonly occupied: Uint8Array;
  private readonly reach: Reach;
  private readonly parent: Int16Array;
  private readonly child: Int16Array;
  /** Each entry is a set's squares and then a region. */
  private stack: Int32Array;
  private top = 0;

  constructor(
    private readonly course: Course,
    readonly size: number,
  ) {
    const { board, dead } = course.distances;
    const { budget } = course.effort;
    this.board = board;
    this.live = Int16Array.from(dead.keys()).filter((square) => !dead[square]);
    this.alive = budget.allocate(Int32Array, choose(this.live.length, size));
    this.stack = budget.allocate(Int32Array, FIRST_STACK);
    this.terms = new Int32Array(board.size * size);
    for (const [number, square] of this.live.entries()) {
      for (let box = 0; box < size; box++) this.terms[square * size + box] = choose(number, box + 1);
    }
    this.occupied = board.occupancy([]);
    this.reach = new Reach(board);
    this.parent = new Int16Array(size);
    this.child = new Int16Array(size);
  }

  get isLive(): boolean {
    return this.top > 0;
  }

  /** Of a set in rising order, less the member at `skipped` if there is one. */
  indexOf(squares: Int16Array, skipped = -1): number {
    const { terms, size } = this;
    let index = 0;
    for (let box = 0, at = 0; box < size; box++, at++) {
      if (at === skipped) at++;
      index += terms[squares[at] * size + box];
    }
    return index;
  }

  /** All the sides of a set's boxes that the player could stand on. */
  freeSides(squares: Int16Array): number {
    const { occupied, size } = this;
    const { next } = this.board;
    let sides = 0;
    this.place(squares, HAS_BOX);
    for (let bit = 0; bit < size * 4; bit++) {
      if (occupied[next[squares[bit >> 2] * 4 + (bit & 3)]] === FREE) sides |= 1 << bit;
    }
    this.place(squares, FREE);
    return sides;
  }

  regionOf(squares: Int16Array, player: number): number {
    const { reach } = this;
    this.place(squares, HAS_BOX);
    reach.fill(this.occupied, player);
    this.place(squares, FREE);
    let region = 0;
    for (let box = 0; box < this.size; box++) region |= reach.sidesOf(squares[box]) << (box * 4);
    this.course.effort.add(10 + (reach.count >> 2));
    return region;
  }

  /** The square of the lowest side in a mask. */
  squareAt(squares: Int16Array, sides: number): number {
    const bit = 31 - Math.clz32(sides & -sides);
    return this.board.next[squares[bit >> 2] * 4 + (bit & 3)];
  }

  /** Starts from a set of targets. Pushes may end in any region, but pulls must end where the player starts. */
  seed(squares: Int16Array): void {
    const index = this.indexOf(squares);
    if (this.course.pull) this.visit(squares, index, this.board.player);
    else {
      const free = this.freeSides(squares);
      while (free & ~this.alive[index]) this.visit(squares, index, this.squareAt(squares, free & ~this.alive[index]));
    }
  }

  /** Takes one set from the stack, and visits those from which the course could have come to it. */
  step(): void {
    const { parent, size, stack } = this;
    const { next, wall } = this.board;
    const { pull, distances, effort } = this.course;
    this.top -= size + 1;
    for (let box = 0; box < size; box++) parent[box] = stack[this.top + box];
    for (let rest = stack[this.top + size]; rest !== 0; rest &= rest - 1) {
      const bit = 31 - Math.clz32(rest & -rest);
      const side = bit & 3;
      const to = next[parent[bit >> 2] * 4 + (pull ? side ^ 2 : side)];
      const player = next[to * 4 + side];
      if (distances.dead[to] || player === wall || this.holds(pull ? to : player)) continue;
      const place = this.moveBox(bit >> 2, to);
      const index = this.indexOf(this.child);
      if (!(this.alive[index] & (1 << (place * 4 + side)))) this.visit(this.child, index, player);
    }
    effort.add(size * 5);
  }

  release(): void {
    this.course.effort.budget.release(this.alive.byteLength + this.stack.byteLength);
  }

  private holds(square: number): boolean {
    for (let box = 0; box < this.size; box++) if (this.parent[box] === square) return true;
    return false;
  }

  /** Makes `child` the parent with one box moved, and returns that box's place in it. */
  private moveBox(box: number, to: number): number {
    const { parent, child, size } = this;
    let place = box;
    for (let other = 0; other < size; other++) child[other] = parent[other];
    for (; place > 0 && child[place - 1] > to; place--) child[place] = child[place - 1];
    for (; place + 1 < size && child[place + 1] < to; place++) child[place] = child[place + 1];
    child[place] = to;
    return place;
  }

  private place(squares: Int16Array, content: number): void {
    for (let box = 0; box < this.size; box++) this.occupied[squares[box]] = content;
  }

  private visit(squares: Int16Array, index: number, player: number): void {
    const region = this.regionOf(squares, player);
    this.alive[index] |= region;
    if (this.top + this.size >= this.stack.length)
      this.stack = this.course.effort.budget.grow(this.stack, this.top * 2);
    for (let box = 0; box < this.size; box++) this.stack[this.top++] = squares[box];
    this.stack[this.top++] = region;
  }
}
