import { type Board, FREE, HAS_BOX } from "../search/board.ts";
import type { Visits } from "./visits.ts";

/** The arrangement of boxes that a search is expanding, in the forms that its parts need. */
export class Position {
  /** In rising order. */
  readonly boxes: Int16Array;
  readonly occupied: Uint8Array;
  /** A bit for each floor square, which is the arrangement's key. */
  private readonly bits: Int32Array;

  constructor(
    board: Board,
    private readonly visits: Visits,
  ) {
    this.boxes = board.boxes.slice();
    this.occupied = board.occupancy([]);
    this.bits = new Int32Array(visits.arrangements.words);
  }

  /** Loads any boxes, and returns the number of their arrangement. */
  place(boxes: Int16Array): number {
    this.bits.fill(0);
    for (const square of boxes) this.toggle(square);
    const arrangement = this.visits.arrangementOf(this.bits);
    this.load(arrangement);
    return arrangement;
  }

  load(arrangement: number): void {
    const { boxes, occupied, bits } = this;
    for (let box = 0; box < boxes.length; box++) occupied[boxes[box]] = FREE;
    this.visits.arrangements.read(arrangement, bits);
    for (let word = 0, box = 0; word < bits.length; word++) {
      for (let rest = bits[word]; rest !== 0; rest &= rest - 1) {
        const square = word * 32 + 31 - Math.clz32(rest & -rest);
        boxes[box++] = square;
        occupied[square] = HAS_BOX;
      }
    }
  }

  /** The number of the arrangement with one box moved. */
  arrangementAfter(box: number, to: number): number {
    this.toggle(this.boxes[box]);
    this.toggle(to);
    const arrangement = this.visits.arrangementOf(this.bits);
    this.toggle(this.boxes[box]);
    this.toggle(to);
    return arrangement;
  }

  private toggle(square: number): void {
    this.bits[square >> 5] ^= 1 << square;
  }
}
