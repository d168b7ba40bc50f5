// The position that a search is working on: where the boxes are, and where the player can walk.

import type { StateTable } from "@solveyard/solver";
import { type Board, FREE, HAS_BOX } from "./board.ts";
import { fromOf, sideOf, toOf, VANISHES } from "./move.ts";
import { keyWords, readBoxes, toggleBox } from "./position-key.ts";
import { flood, Reach } from "./reach.ts";
import type { Survey } from "./survey.ts";

/**
 * `occupied` and the box words of `key` always agree. `boxes`, `count`, `reach` and the key's first word cost a flood
 * fill, so they are stale after a move until `refresh` is called. A search can thus reject a move cheaply first.
 */
export class Position {
  readonly key: Int32Array;
  readonly occupied: Uint8Array;
  /** Any square of the player's region. */
  player = 0;
  /** The first `count` entries are the squares of the boxes, in rising order. */
  readonly boxes: Int16Array;
  count = 0;
  private readonly filled: Reach;
  private isFilled = true;
  private readonly marks: Uint8Array;
  private readonly queue: Int16Array;

  constructor(readonly board: Board) {
    this.key = new Int32Array(keyWords(board));
    this.occupied = board.occupancy([]);
    this.boxes = new Int16Array(board.boxes.length);
    this.filled = new Reach(board);
    this.marks = new Uint8Array(board.size + 1);
    this.queue = new Int16Array(board.size + 1);
  }

  load(table: StateTable, state: number): void {
    this.copy(table.keys, state * table.words);
  }

  /** Takes the boxes from a table whose keys have no word for the player, and lists them in `boxes`. */
  loadBoxes(table: StateTable, arrangement: number): void {
    this.copyBoxes(table.keys, arrangement * table.words - 1);
    this.count = readBoxes(this.key, this.boxes);
  }

  /** Takes the key that starts at `offset`. */
  copy(keys: Int32Array, offset: number): void {
    this.player = keys[offset];
    this.copyBoxes(keys, offset);
  }

  /** Reads the words after `offset`, and touches only the boxes that differ. */
  private copyBoxes(keys: Int32Array, offset: number): void {
    const { key, occupied } = this;
    for (let word = 1; word < key.length; word++) {
      for (let bits = key[word] ^ keys[offset + word]; bits !== 0; bits &= bits - 1) {
        occupied[word * 32 - 1 - Math.clz32(bits & -bits)] ^= HAS_BOX;
      }
      key[word] = keys[offset + word];
    }
  }

  set(boxes: Iterable<number>, player: number): void {
    for (let square = 0; square < this.board.size; square++) if (this.occupied[square]) this.toggle(square);
    for (const square of boxes) this.toggle(square);
    this.player = player;
    this.refresh();
  }

  toggle(square: number): void {
    toggleBox(this.key, square);
    this.occupied[square] ^= HAS_BOX;
  }

  /** Makes one push, given as `square * 4 + direction`. */
  push(push: number): void {
    this.player = push >> 2;
    this.toggle(this.player);
    this.toggle(this.board.next[push]);
  }

  play(move: number): void {
    this.toggle(fromOf(move));
    if (move & VANISHES) {
      this.player = fromOf(move);
      return;
    }
    this.toggle(toOf(move));
    this.player = this.board.next[toOf(move) * 4 + sideOf(move)];
  }

  refresh(): void {
    this.count = readBoxes(this.key, this.boxes);
    this.key[0] = this.filled.fill(this.occupied, this.player);
    this.isFilled = true;
  }

  /** Refreshes the position by a survey, which is quicker. `reach` is then filled only if it is asked for. */
  refreshBy(survey: Survey): void {
    this.count = readBoxes(this.key, this.boxes);
    this.key[0] = survey.take(this.key, this.player);
    this.isFilled = false;
  }

  get reach(): Reach {
    if (!this.isFilled) this.refresh();
    return this.filled;
  }

  /** Whether the player can walk to every free square. */
  isOpen(): boolean {
    return this.reach.count + this.count === this.board.size;
  }

  allOn(squares: Uint8Array): boolean {
    for (let box = 0; box < this.count; box++) if (!squares[this.boxes[box]]) return false;
    return true;
  }

  /** The number of separate regions of free floor. */
  countRegions(): number {
    const { marks, board } = this;
    let left = board.size - this.count - this.reach.count;
    let regions = 1;
    if (left > 0) marks.set(this.reach.marks);
    for (let square = 0; left > 0; square++) {
      if (marks[square] !== FREE) continue;
      left -= flood(board.next, marks, this.queue, 0, square);
      regions++;
    }
    return regions;
  }
}
