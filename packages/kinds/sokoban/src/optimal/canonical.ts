// Folds a level's symmetries into the node table. Of the images of an arrangement of boxes, only the one with the
// lowest key is ever filed, so the search meets each arrangement once in place of up to eight times.
import type { Position } from "../search/position.ts";
import { toggleBit } from "../search/position-key.ts";
import type { NodeTable } from "./node-table.ts";
import type { Symmetry } from "./symmetry.ts";

/** Loads arrangements into a position, and files those that are one move away in their canonical form. */
export class CanonicalForms {
  /** A bit for each symmetry, other than the identity, that leaves the loaded arrangement as it is. */
  ownSymmetries = 0;
  /** The number of the symmetry that took the last `arrangementAfter` to the image that is filed. */
  turn = 0;
  /** By symmetry, the key of the loaded arrangement's image: a bit for each floor square. The first is the position's. */
  private readonly keys: Int32Array[];
  private lowest: Int32Array;
  private candidate: Int32Array;

  constructor(
    readonly position: Position,
    private readonly nodes: NodeTable,
    private readonly symmetries: readonly Symmetry[],
  ) {
    const { words } = nodes.arrangements;
    this.keys = symmetries.map((_, turn) => (turn === 0 ? position.key.subarray(1) : new Int32Array(words)));
    this.lowest = new Int32Array(words);
    this.candidate = new Int32Array(words);
  }

  /** Loads the boxes of the start or of the goals, which are their own images, and returns their arrangement. */
  place(boxes: Int16Array): number {
    const key = this.candidate.fill(0);
    for (const square of boxes) toggleBit(key, square);
    const arrangement = this.nodes.arrangementOf(key);
    this.load(arrangement);
    return arrangement;
  }

  load(arrangement: number): void {
    const { position, keys } = this;
    const { boxes } = position;
    position.loadBoxes(this.nodes.arrangements, arrangement);
    this.ownSymmetries = 0;
    for (let turn = 1; turn < keys.length; turn++) {
      const { image } = this.symmetries[turn];
      const turned = keys[turn];
      for (let word = 0; word < turned.length; word++) turned[word] = 0;
      for (let box = 0; box < boxes.length; box++) toggleBit(turned, image[boxes[box]]);
      if (compareKeys(turned, keys[0]) === 0) this.ownSymmetries |= 1 << turn;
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
      toggleBit(candidate, image[from]);
      toggleBit(candidate, image[to]);
      if (turn > 0 && compareKeys(candidate, lowest) >= 0) continue;
      this.turn = turn;
      this.lowest = candidate;
      this.candidate = lowest;
    }
    return this.nodes.arrangementOf(this.lowest);
  }
}

function compareKeys(first: Int32Array, second: Int32Array): number {
  for (let word = 0; word < first.length; word++) {
    if (first[word] !== second[word]) return first[word] < second[word] ? -1 : 1;
  }
  return 0;
}
