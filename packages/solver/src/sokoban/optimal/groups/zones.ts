import type { Budget } from "../../../core/budget.ts";
import { type Board, FREE, HAS_BOX } from "../../search/board.ts";
import { flood, REACHED } from "../../search/reach.ts";
import type { Numbering } from "./numbering.ts";
import type { Patterns } from "./patterns.ts";

/** A search from every group within `boxes`, with the player on any of `players`, that makes no `forbidden` move. */
export interface Origin {
  boxes: Int16Array;
  players: readonly number[];
  pull: boolean;
  forbidden: Patterns;
}

/** For every group of boxes, alone on the board: the player's squares that pushes, or pulls, can bring about. */
export class Zones {
  /** `words` integers for each group, with a bit for each floor square. */
  readonly bits: Int32Array;
  readonly words: number;
  /** A ring of the groups whose zones have grown since they were last followed. */
  private waiting: Int32Array;
  private isWaiting: Uint8Array;
  private head = 0;
  private waitingCount = 0;
  private readonly group: Int16Array;
  private readonly empty: Uint8Array;
  private readonly marks: Uint8Array;
  private readonly region: Int16Array;

  constructor(
    private readonly board: Board,
    private readonly numbering: Numbering,
    { boxes, players, pull, forbidden }: Origin,
    budget: Budget,
  ) {
    this.words = (board.size + 31) >> 5;
    this.bits = budget.allocate(Int32Array, numbering.count * this.words);
    this.waiting = budget.allocate(Int32Array, numbering.count);
    this.isWaiting = budget.allocate(Uint8Array, numbering.count);
    this.group = new Int16Array(numbering.size);
    this.empty = board.occupancy([]);
    this.marks = this.empty.slice();
    this.region = new Int16Array(board.size + 1);
    for (const number of numbering.within(boxes)) {
      for (const player of players) this.add(number, player);
      budget.work(1 + (players.length >> 4));
    }
    for (; this.waitingCount > 0; this.waitingCount--) {
      const number = this.waiting[this.head];
      this.walk(number);
      this.moveBoxes(pull, forbidden);
      this.isWaiting[number] = 0;
      if (++this.head === numbering.count) this.head = 0;
      budget.work(1 + (board.size >> 4));
    }
    budget.release(this.waiting.byteLength + this.isWaiting.byteLength);
    this.waiting = new Int32Array(0);
    this.isWaiting = new Uint8Array(0);
  }

  has(number: number, player: number): boolean {
    return (this.bits[number * this.words + (player >> 5)] & (1 << player)) !== 0;
  }

  /** Whether a group's zone has a square that it lacks in another search. */
  exceeds(other: Zones, number: number): boolean {
    let extra = 0;
    for (let at = number * this.words, end = at + this.words; at < end; at++) extra |= this.bits[at] & ~other.bits[at];
    return extra !== 0;
  }

  private add(number: number, player: number): void {
    if (this.has(number, player)) return;
    this.bits[number * this.words + (player >> 5)] |= 1 << player;
    if (this.isWaiting[number]) return;
    this.isWaiting[number] = 1;
    this.waiting[(this.head + this.waitingCount++) % this.waiting.length] = number;
  }

  /** Loads a group, and spreads its zone over all the floor that the player can walk to. */
  private walk(number: number): void {
    const { bits, words, group, marks, region } = this;
    this.numbering.read(number, group);
    marks.set(this.empty);
    for (let member = 0; member < group.length; member++) marks[group[member]] = HAS_BOX;
    for (let word = 0; word < words; word++) {
      for (let rest = bits[number * words + word]; rest !== 0; rest &= rest - 1) {
        const square = word * 32 + 31 - Math.clz32(rest & -rest);
        if (marks[square] === FREE) flood(this.board.next, marks, region, 0, square);
      }
    }
    for (let word = 0; word < words; word++) {
      let reached = 0;
      for (let square = Math.min(word * 32 + 32, marks.length) - 1; square >= word * 32; square--) {
        reached = (reached << 1) | (marks[square] >> 2);
      }
      bits[number * words + word] = reached;
    }
  }

  private moveBoxes(pull: boolean, forbidden: Patterns): void {
    const { group, marks, numbering } = this;
    const { next } = this.board;
    for (let move = 0; move < group.length * 4; move++) {
      const from = group[move >> 2];
      const direction = move & 3;
      const to = next[from * 4 + direction];
      const other = next[pull ? to * 4 + direction : from * 4 + (direction ^ 2)];
      if (marks[other] !== REACHED || numbering.placeOf[to] < 0 || marks[to] === HAS_BOX) continue;
      if (forbidden.forbid(from * 4 + direction, marks)) continue;
      this.add(numbering.numberAfter(group, move >> 2, to), pull ? other : from);
    }
  }
}
