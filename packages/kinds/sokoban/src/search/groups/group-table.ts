// A pattern database for small groups of boxes: a complete search of the level with only a few boxes on the board.
// Taking boxes away never makes a level harder, so what a group cannot do alone, it cannot do in any position. The
// solvers `auto` and `sat` and the optimal ones all draw their dead groups from such tables.
import { type Board, FREE, HAS_BOX } from "../board.ts";
import type { Effort } from "../effort.ts";
import { Layout } from "../layout.ts";
import { Reach } from "../reach.ts";
import { moveMember, Numbering } from "./numbering.ts";
import type { Patterns } from "./patterns.ts";

/** A region has four bits for each box, and must fit in 32. */
export const MAX_GROUP_SIZE = 8;
const FIRST_STACK = 1024;

export interface GroupRules {
  board: Board;
  /** 1 for `board.wall` and for each square that no box may enter. */
  dead: Uint8Array;
  /** Whether the search pulls boxes or pushes them. */
  pull: boolean;
  /** Moves that are known to be fatal, which the search leaves out. */
  forbidden?: Patterns;
}

/** The squares that are not marked dead, in rising order. */
export function liveSquares(dead: Uint8Array): Int16Array {
  return Int16Array.from(dead.keys()).filter((square) => !dead[square]);
}

/**
 * For every group of `size` boxes alone on the board, where the player can be when the search brings the group about.
 * Seed it with the groups to start from, and then step it while it `isLive`.
 *
 * The floor is connected, so each region that a group leaves to the player borders one of its boxes. A region is
 * therefore a mask, with bit `member * 4 + side` set if the square on that side of that box belongs to it.
 */
export class GroupTable {
  readonly live: Int16Array;
  readonly numbering: Numbering;
  /** By the number of a group: the union of the regions reached. */
  readonly regions: Int32Array;
  /** The floor of the region that `regionOf` returned last. */
  readonly reach: Reach;
  private readonly board: Board;
  private readonly walls: Layout;
  private readonly dead: Uint8Array;
  private readonly pull: boolean;
  private readonly forbidden: Patterns | null;
  /** Empty between calls. */
  private readonly occupied: Uint8Array;
  private readonly parent: Int16Array;
  private readonly child: Int16Array;
  /** What is reached and not yet expanded. An entry is a group's squares and then one region. */
  private stack: Int32Array;
  private top = 0;

  constructor(
    { board, dead, pull, forbidden }: GroupRules,
    readonly size: number,
    private readonly effort: Effort,
  ) {
    this.board = board;
    this.walls = new Layout(board);
    this.dead = dead;
    this.pull = pull;
    this.forbidden = forbidden ?? null;
    this.live = liveSquares(dead);
    this.numbering = new Numbering(this.live, size, board.size);
    this.regions = effort.budget.allocate(Int32Array, this.numbering.count);
    this.stack = effort.budget.allocate(Int32Array, FIRST_STACK);
    this.occupied = board.occupancy([]);
    this.reach = new Reach(board);
    this.parent = new Int16Array(size);
    this.child = new Int16Array(size);
  }

  get isLive(): boolean {
    return this.top > 0;
  }

  /** The union of all regions of a group. */
  freeSides(group: Int16Array): number {
    this.place(group, HAS_BOX);
    const sides = this.sidesFree(group);
    this.place(group, FREE);
    return sides;
  }

  regionOf(group: Int16Array, player: number): number {
    this.place(group, HAS_BOX);
    this.reach.fill(this.occupied, player);
    this.place(group, FREE);
    return this.sidesReached(group);
  }

  /** The region that holds the lowest of these sides. */
  firstRegion(group: Int16Array, sides: number): number {
    const bit = 31 - Math.clz32(sides & -sides);
    return this.regionOf(group, this.board.next[group[bit >> 2] * 4 + (bit & 3)]);
  }

  /** Starts from a group with the player on this square. */
  seed(group: Int16Array, player: number): void {
    this.add(group, this.numbering.numberOf(group), this.regionOf(group, player));
  }

  /** Starts from a group with the player in any region, or in any that holds one of `players`. */
  seedRegions(group: Int16Array, players?: readonly number[]): void {
    for (let left = this.freeSides(group); left !== 0; ) {
      const region = this.firstRegion(group, left);
      left &= ~region;
      if (players?.some((player) => this.reach.has(player)) === false) continue;
      this.add(group, this.numbering.numberOf(group), region);
    }
  }

  /** Takes one entry from the stack, and makes each move that the player can make from its region. */
  step(): void {
    const { parent, child, size, stack, occupied, pull } = this;
    const { next } = this.board;
    this.top -= size + 1;
    for (let box = 0; box < size; box++) parent[box] = stack[this.top + box];
    this.place(parent, HAS_BOX);
    const isOpen = stack[this.top + size] === this.sidesFree(parent);
    for (let rest = stack[this.top + size]; rest !== 0; rest &= rest - 1) {
      const bit = 31 - Math.clz32(rest & -rest);
      const side = bit & 3;
      const from = parent[bit >> 2];
      const to = next[from * 4 + (pull ? side : side ^ 2)];
      const player = next[to * 4 + side];
      if (this.dead[to] || occupied[pull ? player : to] !== FREE) continue;
      const place = moveMember(parent, bit >> 2, to, child);
      const number = this.numbering.numberOf(child);
      if (this.regions[number] & (1 << (place * 4 + side)) || this.forbidden?.has(occupied, to, side)) continue;
      occupied[from] = FREE;
      occupied[to] = HAS_BOX;
      const region = this.regionAfter(child, to, player, isOpen);
      occupied[to] = FREE;
      occupied[from] = HAS_BOX;
      this.add(child, number, region);
    }
    this.place(parent, FREE);
    this.effort.add(size * 5);
  }

  release(): void {
    this.effort.budget.release(this.regions.byteLength + this.stack.byteLength);
  }

  /** The player's region once a box is on `to`. If the floor was one region, a box that closes no gap leaves it one. */
  private regionAfter(group: Int16Array, to: number, player: number, wasOpen: boolean): number {
    if (wasOpen && !this.walls.closesGap(this.occupied, to)) {
      this.effort.add(10 + this.size);
      return this.sidesFree(group);
    }
    this.reach.fill(this.occupied, player);
    return this.sidesReached(group);
  }

  /** `freeSides` of the group that is on the board. */
  private sidesFree(group: Int16Array): number {
    const { occupied, size } = this;
    const { next } = this.board;
    let sides = 0;
    for (let bit = 0; bit < size * 4; bit++)
      sides |= ((occupied[next[group[bit >> 2] * 4 + (bit & 3)]] - 1) >>> 31) << bit;
    return sides;
  }

  private sidesReached(group: Int16Array): number {
    const { reach } = this;
    let region = 0;
    for (let box = 0; box < this.size; box++) region |= reach.sidesOf(group[box]) << (box * 4);
    this.effort.add(10 + (reach.count >> 2));
    return region;
  }

  private place(group: Int16Array, content: number): void {
    for (let box = 0; box < this.size; box++) this.occupied[group[box]] = content;
  }

  private add(group: Int16Array, number: number, region: number): void {
    if (this.regions[number] & region) return;
    this.regions[number] |= region;
    if (this.top + this.size >= this.stack.length) this.stack = this.effort.budget.grow(this.stack, this.top * 2);
    for (let box = 0; box < this.size; box++) this.stack[this.top++] = group[box];
    this.stack[this.top++] = region;
  }
}
