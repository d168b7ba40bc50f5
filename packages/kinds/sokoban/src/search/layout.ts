// Tells which sides of a box the player can walk between, without a flood fill. Listing macro moves asks this for every
// square that a box can reach.
import { WALL } from "../level.ts";
import { type Board, FREE, HAS_BOX } from "./board.ts";

// The ring of a square is its eight neighbours, clockwise from the left one, so side `d` is at place `2 * d`. An arc is
// a run of blocked places that parts two free sides. On a plane, a box on the square cuts one side off from another
// exactly when it closes a loop of obstacles between them: when two arcs that part them belong to one clump of walls
// and boxes, touching at least at corners. So no flood fill is needed to tell which sides stay connected.

const ARC_PAIRS = 64;
const GROUP_COUNT_SHIFT = 16;

/** By ring mask: the number of arcs, then three bits for a place in each. */
const ARCS = new Int32Array(256);
/** By ring mask and by which pairs of arcs share a clump: what `Layout.sideGroups` returns. */
const GROUPS = new Int32Array(256 * ARC_PAIRS);

function arcsOf(mask: number): number[] {
  const arcs: number[] = [];
  for (let place = 0; place < 8; place += 2) {
    if (mask & (1 << place)) continue;
    if (mask & (1 << (place + 1))) arcs.push(place + 1);
    else if (mask & (1 << ((place + 2) & 7))) arcs.push(place + 2);
  }
  return arcs;
}

function groupsOf(mask: number, arcs: number[], joined: number): number {
  const free = [0, 1, 2, 3].filter((side) => !(mask & (4 ** side)));
  const groups = [0, 0, 0, 0];
  for (const side of free) {
    let group = free.reduce((bits, other) => bits | (1 << other), 0);
    for (let second = 1, pair = 0; second < arcs.length; second++) {
      for (let first = 0; first < second; first++, pair++) {
        if (!(joined & (1 << pair))) continue;
        const inside = (other: number): boolean => arcs[first] <= other * 2 && other * 2 < arcs[second];
        for (const other of free) if (inside(other) !== inside(side)) group &= ~(1 << other);
      }
    }
    groups[side] = group;
  }
  const count = new Set(free.map((side) => groups[side])).size;
  return groups.reduce((bits, group, side) => bits | (group << (side * 4)), count << GROUP_COUNT_SHIFT);
}

for (let mask = 0; mask < 256; mask++) {
  const arcs = arcsOf(mask);
  ARCS[mask] = arcs.reduce((bits, place, arc) => bits | ((place & 7) << (3 + arc * 3)), arcs.length);
  const patterns = 1 << ((arcs.length * (arcs.length - 1)) / 2);
  for (let joined = 0; joined < patterns; joined++) GROUPS[mask * ARC_PAIRS + joined] = groupsOf(mask, arcs, joined);
}

/** From `sideGroups`: a bit for each side that the player can walk to from this one, or 0 if it is blocked. */
export function groupOf(groups: number, side: number): number {
  return (groups >> (side * 4)) & 15;
}

/** From `sideGroups`: how many separate regions the free sides lie in. */
export function groupCount(groups: number): number {
  return groups >> GROUP_COUNT_SHIFT;
}

/** Numbers the clumps of wall from `board.size` up, and gives the floor squares their own numbers. */
function numberCells(board: Board): { numbers: Int16Array; count: number } {
  const { squares, width } = board.level;
  const numbers = board.squareOf.slice();
  const seen = new Uint8Array(squares.length);
  const steps = ringSteps(width);
  let count = board.size;
  for (let first = 0; first < squares.length; first++) {
    if (squares[first] !== WALL || seen[first]) continue;
    seen[first] = 1;
    // A step that wraps round the grid's edge joins two cells of the outer wall, which are one clump anyway.
    for (const open = [first]; open.length > 0; ) {
      const cell = open.pop() as number;
      numbers[cell] = count;
      for (let place = 0; place < 8; place++) {
        const other = cell + steps[place];
        if (other < 0 || other >= squares.length || squares[other] !== WALL || seen[other]) continue;
        seen[other] = 1;
        open.push(other);
      }
    }
    count++;
  }
  return { numbers, count };
}

function ringSteps(width: number): number[] {
  return [-1, -width - 1, -width, -width + 1, 1, width + 1, width, width - 1];
}

/** Boxes on a board, kept so that it takes constant time to tell how one more box would divide the floor. */
export class Layout {
  readonly occupied: Uint8Array;
  /** The first `count` entries are the squares of the boxes, in no order. */
  readonly boxes: Int16Array;
  count = 0;
  /** At `square * 8 + place`: a floor square, or `size` and up for a clump of wall. */
  readonly ring: Int16Array;
  /** A bit for each blocked place of a square's ring. */
  readonly blocked: Uint8Array;
  private readonly size: number;
  /** A union-find forest over boxes and clumps of wall. */
  private readonly parents: Int16Array;
  /** The places that `rebuild` links: the floor in one half of the ring, and each clump of wall once. */
  private readonly links: Uint8Array;
  private stale = true;
  private liftedInPlace = false;

  constructor(readonly board: Board) {
    const { numbers, count } = numberCells(board);
    const steps = ringSteps(board.level.width);
    this.size = board.size;
    this.occupied = board.occupancy([]);
    this.boxes = new Int16Array(board.size);
    this.ring = new Int16Array(board.size * 8);
    this.blocked = new Uint8Array(count);
    this.parents = new Int16Array(count);
    this.links = new Uint8Array(board.size);
    for (let square = 0; square < board.size; square++) {
      for (let place = 0, lastWall = -1; place < 8; place++) {
        const other = numbers[board.cellOf[square] + steps[place]] ?? board.size;
        this.ring[square * 8 + place] = other;
        if (other < board.size ? place < 4 : other !== lastWall) this.links[square] |= 1 << place;
        if (other < board.size) continue;
        this.blocked[square] |= 1 << place;
        lastWall = other;
      }
    }
  }

  /** Replaces all boxes by `count` squares of a list, from `offset` on. */
  set(squares: Int16Array, offset = 0, count = squares.length): void {
    while (this.count > 0) this.toggle(this.boxes[--this.count], FREE);
    for (let box = 0; box < count; box++) this.add(squares[offset + box]);
    this.stale = true;
  }

  add(square: number): void {
    this.boxes[this.count++] = square;
    this.toggle(square, HAS_BOX);
    if (!this.stale) this.join(square);
  }

  remove(square: number): void {
    const { boxes } = this;
    let box = this.count - 1;
    while (boxes[box] !== square) box--;
    boxes[box] = boxes[--this.count];
    this.toggle(square, FREE);
    this.stale = true;
  }

  /**
   * Takes a box off the board until `putBack`, with no other change in between. If the obstacles around it touch each
   * other anyway, no clump falls apart, and the forest stays as it is.
   */
  lift(square: number): void {
    this.liftedInPlace = !this.stale && this.arcsAt(square) < 2;
    if (this.liftedInPlace) this.toggle(square, FREE);
    else this.remove(square);
  }

  putBack(square: number): void {
    if (this.liftedInPlace) this.toggle(square, HAS_BOX);
    else this.add(square);
  }

  /** How the sides of a free square would be connected with a box on it. See `groupOf` and `groupCount`. */
  sideGroups(square: number): number {
    const mask = this.blocked[square];
    const arcs = ARCS[mask];
    const count = arcs & 7;
    if (count < 2) return GROUPS[mask * ARC_PAIRS];
    if (this.stale) this.rebuild();
    const { ring } = this;
    const at = square * 8;
    const first = this.clumpOf(ring[at + ((arcs >> 3) & 7)]);
    const second = this.clumpOf(ring[at + ((arcs >> 6) & 7)]);
    let joined = first === second ? 1 : 0;
    if (count > 2) {
      const third = this.clumpOf(ring[at + ((arcs >> 9) & 7)]);
      joined |= (first === third ? 2 : 0) | (second === third ? 4 : 0);
      if (count > 3) {
        const fourth = this.clumpOf(ring[at + ((arcs >> 12) & 7)]);
        joined |= (first === fourth ? 8 : 0) | (second === fourth ? 16 : 0) | (third === fourth ? 32 : 0);
      }
    }
    return GROUPS[mask * ARC_PAIRS + joined];
  }

  /** The number of separate obstacles that a box on this square would touch, as far as its ring tells. */
  arcsAt(square: number): number {
    return ARCS[this.blocked[square]] & 7;
  }

  /** Whether a box on this square would touch two separate obstacles, were the boxes of `occupied` on the board too. */
  closesGap(occupied: Uint8Array, square: number): boolean {
    const { ring } = this;
    let mask = this.blocked[square];
    for (let rest = ~mask & 255; rest !== 0; rest &= rest - 1) {
      const place = 31 - Math.clz32(rest & -rest);
      mask |= occupied[ring[square * 8 + place]] << place;
    }
    return (ARCS[mask] & 7) > 1;
  }

  private toggle(square: number, content: number): void {
    const { ring, blocked } = this;
    this.occupied[square] = content;
    for (let place = 0; place < 8; place++) blocked[ring[square * 8 + place]] ^= 1 << (place ^ 4);
  }

  private clumpOf(member: number): number {
    const { parents } = this;
    let root = member;
    while (parents[root] !== root) root = parents[root];
    parents[member] = root;
    return root;
  }

  private join(square: number): void {
    this.parents[square] = square;
    this.link(square, this.blocked[square]);
  }

  /** Merges a box's clump with those at some places of its ring. */
  private link(square: number, places: number): void {
    const { parents, ring } = this;
    let root = this.clumpOf(square);
    for (let rest = places; rest !== 0; rest &= rest - 1) {
      const other = this.clumpOf(ring[square * 8 + 31 - Math.clz32(rest & -rest)]);
      if (other > root) {
        parents[root] = other;
        root = other;
      } else parents[other] = root;
    }
  }

  private rebuild(): void {
    const { parents, boxes, blocked, count } = this;
    for (let clump = this.size; clump < parents.length; clump++) parents[clump] = clump;
    for (let box = 0; box < count; box++) parents[boxes[box]] = boxes[box];
    for (let box = 0; box < count; box++) this.link(boxes[box], blocked[boxes[box]] & this.links[boxes[box]]);
    this.stale = false;
  }
}
