import { type Board, FREE, HAS_BOX } from "../search/board.ts";
import type { Symmetry } from "./symmetry.ts";
import type { Visits } from "./visits.ts";

/**
 * The arrangement of boxes that a search is expanding, in the forms that its parts need. Of an arrangement's images
 * under the level's symmetries, only the one with the lowest key is ever filed.
 */
export class Position {
  /** In rising order. */
  readonly boxes: Int16Array;
  readonly occupied: Uint8Array;
  /** A bit for each symmetry, other than the identity, that leaves the arrangement as it is. */
  ownSymmetries = 0;
  /** The number of the symmetry that took the last `arrangementAfter` to the image that is filed. */
  turn = 0;
  /** By symmetry, the key of the arrangement's image: a bit for each floor square. */
  private readonly keys: Int32Array[];
  private lowest: Int32Array;
  private candidate: Int32Array;

  constructor(
    board: Board,
    private readonly visits: Visits,
    private readonly symmetries: readonly Symmetry[],
  ) {
    const { words } = visits.arrangements;
    this.boxes = board.boxes.slice();
    this.occupied = board.occupancy([]);
    this.keys = symmetries.map(() => new Int32Array(words));
    this.lowest = new Int32Array(words);
    this.candidate = new Int32Array(words);
  }

  /** Loads the boxes of the start or of the goals, which are their own images, and returns their arrangement. */
  place(boxes: Int16Array): number {
    const key = this.keys[0].fill(0);
    for (const square of boxes) toggle(key, square);
    const arrangement = this.visits.arrangementOf(key);
    this.load(arrangement);
    return arrangement;
  }

  load(arrangement: number): void {
    const { boxes, occupied, keys } = this;
    const key = keys[0];
    for (let box = 0; box < boxes.length; box++) occupied[boxes[box]] = FREE;
    this.visits.arrangements.read(arrangement, key);
    for (let word = 0, box = 0; word < key.length; word++) {
      for (let rest = key[word]; rest !== 0; rest &= rest - 1) {
        const square = word * 32 + 31 - Math.clz32(rest & -rest);
        boxes[box++] = square;
        occupied[square] = HAS_BOX;
      }
    }
    this.ownSymmetries = 0;
    for (let turn = 1; turn < keys.length; turn++) {
      const { image } = this.symmetries[turn];
      const turned = keys[turn];
      for (let word = 0; word < turned.length; word++) turned[word] = 0;
      for (let box = 0; box < boxes.length; box++) toggle(turned, image[boxes[box]]);
      if (compareKeys(turned, key) === 0) this.ownSymmetries |= 1 << turn;
    }
  }

  /** The number of the arrangement with one box moved. Sets `turn`. */
  arrangementAfter(from: number, to: number): number {
    const { keys, symmetries } = this;
    for (let turn = 0; turn < keys.length; turn++) {
      const { candidate, lowest } = this;
      const { image } = symmetries[turn];
      const key = keys[turn];
      for (let word = 0; word < key.length; word++) candidate[word] = key[word];
      toggle(candidate, image[from]);
      toggle(candidate, image[to]);
      if (turn > 0 && compareKeys(candidate, lowest) >= 0) continue;
      this.turn = turn;
      this.lowest = candidate;
      this.candidate = lowest;
    }
    return this.visits.arrangementOf(this.lowest);
  }
}

function toggle(key: Int32Array, square: number): void {
  key[square >> 5] ^= 1 << square;
}

function compareKeys(first: Int32Array, second: Int32Array): number {
  for (let word = 0; word < first.length; word++) {
    if (first[word] !== second[word]) return first[word] < second[word] ? -1 : 1;
  }
  return 0;
}
