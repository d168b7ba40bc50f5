// A breadth-first search over the places of a single box. It lists macro moves, and measures distances on the empty
// board.
import { FREE } from "./board.ts";
import { groupCount, groupOf, type Layout } from "./layout.ts";

export const ALL_SIDES = 15;

/**
 * Everywhere that one box can be pushed or pulled while the others stay still. A stop is a square for the box and a
 * group of its sides between which the player can walk. Stops come in order of the number of pushes.
 */
export class BoxWalk {
  count = 0;
  /** By stop, as are the next five arrays: the square of the box. The stops are the queue of the search too. */
  readonly squares: Int16Array;
  /** A bit for each side of the box that the player can reach. */
  readonly sides: Uint8Array;
  /** The side on which the player arrives. */
  readonly arrivals: Uint8Array;
  /** The number of separate regions next to the box. */
  readonly regions: Uint8Array;
  readonly pushes: Uint16Array;
  /** The stop before, or -1. */
  readonly previous: Int32Array;
  /** By square, the sides of all its stops. */
  readonly seen: Uint8Array;
  private readonly next: Int16Array;

  constructor(readonly layout: Layout) {
    const { size, next } = layout.board;
    this.next = next;
    this.squares = new Int16Array(size * 4);
    this.sides = new Uint8Array(size * 4);
    this.arrivals = new Uint8Array(size * 4);
    this.regions = new Uint8Array(size * 4);
    this.pushes = new Uint16Array(size * 4);
    this.previous = new Int32Array(size * 4);
    this.seen = new Uint8Array(size + 1);
  }

  /** Forgets all stops. */
  clear(): void {
    while (this.count > 0) this.seen[this.squares[--this.count]] = 0;
  }

  /** Adds a starting point: a free square of the layout, with the player on any of these sides. */
  start(square: number, sides: number): void {
    const groups = this.layout.sideGroups(square);
    for (let side = 0; side < 4; side++) {
      if (sides & ~this.seen[square] & groupOf(groups, side) & (1 << side)) this.addStop(square, side, groups, -1, 0);
    }
  }

  /** Finds all further stops, on squares that are not marked in `barred`. */
  spread(pull: boolean, barred: Uint8Array | null): void {
    const { next, seen, squares, layout } = this;
    const { occupied } = layout;
    const turn = pull ? 0 : 2;
    for (let stop = 0; stop < this.count; stop++) {
      const square = squares[stop];
      for (let rest = this.sides[stop]; rest !== 0; rest &= rest - 1) {
        const side = 31 - Math.clz32(rest & -rest);
        const to = next[square * 4 + (side ^ turn)];
        if (seen[to] & (1 << side) || occupied[to] !== FREE || barred?.[to]) continue;
        if (pull && occupied[next[to * 4 + side]] !== FREE) continue;
        this.addStop(to, side, layout.sideGroups(to), stop, this.pushes[stop] + 1);
      }
    }
  }

  /** The stops from a single starting point. */
  run(square: number, sides: number, pull: boolean, barred: Uint8Array | null): void {
    this.clear();
    this.start(square, sides);
    this.spread(pull, barred);
  }

  private addStop(square: number, side: number, groups: number, previous: number, pushes: number): void {
    const stop = this.count++;
    const sides = groupOf(groups, side);
    this.seen[square] |= sides;
    this.squares[stop] = square;
    this.sides[stop] = sides;
    this.arrivals[stop] = side;
    this.regions[stop] = groupCount(groups);
    this.pushes[stop] = pushes;
    this.previous[stop] = previous;
  }
}
