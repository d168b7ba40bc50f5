import type { Budget } from "../../core/budget.ts";
import { type Board, FREE, HAS_BOX } from "../search/board.ts";
import type { Distances } from "../search/distances.ts";
import { Reach } from "../search/reach.ts";

/** The most entries of a table with a byte for each two live squares and each square of the player. */
const MAX_ENTRIES = 4_000_000;

const FROM_START = 1;
const TO_GOALS = 2;
const BOTH = FROM_START | TO_GOALS;

/**
 * The planning graph's mutual exclusions: where two boxes and the player can be together. Taking the other boxes off
 * the board only clears the way, so any two boxes of a solution pass from two starting squares to two goals on a board
 * of their own. A placing that lies on no such course is in no solution.
 */
export class Pairs {
  private readonly board: Board;
  private readonly dead: Uint8Array;
  private readonly live: number[];
  /** By live square: its place in `live`. */
  private readonly rank: Int32Array;
  private readonly marks: Uint8Array;
  private readonly allowedRows = new Set<number>();
  private readonly occupied: Uint8Array;
  private readonly reach: Reach;

  /** Null if the level is too large, or has so few boxes that this would be a search of the level itself. */
  static of(distances: Distances, budget: Budget): Pairs | null {
    const { board, dead } = distances;
    const live = [...Array(board.size).keys()].filter((square) => !dead[square]);
    const suits = board.boxes.length > 2 && board.boxes.every((square) => !dead[square]);
    return suits && live.length ** 2 * board.size <= MAX_ENTRIES ? new Pairs(distances, live, budget) : null;
  }

  private constructor(
    { board, dead }: Distances,
    live: number[],
    private readonly budget: Budget,
  ) {
    this.board = board;
    this.dead = dead;
    this.live = live;
    this.rank = new Int32Array(board.size);
    for (const [at, square] of live.entries()) this.rank[square] = at;
    this.marks = budget.allocate(Uint8Array, live.length ** 2 * board.size);
    this.occupied = board.occupancy([]);
    this.reach = new Reach(board);
    this.spread(FROM_START, board.boxes, [board.player]);
    this.spread(TO_GOALS, board.goals, [...Array(board.size).keys()]);
    for (let at = 0; at < this.marks.length; at++) {
      if (this.marks[at] === BOTH) this.allowedRows.add(at - (at % board.size));
    }
  }

  /** Whether a solution may have boxes on these two live squares with the player on that one. */
  allows(first: number, second: number, player: number): boolean {
    return this.marks[this.row(first, second) + player] === BOTH;
  }

  /** Whether a solution may have boxes on these two live squares, wherever the player is. */
  allowsAnywhere(first: number, second: number): boolean {
    return this.allowedRows.has(this.row(first, second));
  }

  /** The squares on which a second box may go with one on this live square. */
  partners(square: number): number[] {
    return this.live.filter((other) => this.allowsAnywhere(square, other));
  }

  /** The squares, and else the pairs of squares, on which no solution has boxes. */
  exclusions(): number[][] {
    const unused = this.live.filter((square) => this.partners(square).length === 0);
    const used = this.live.filter((square) => !unused.includes(square));
    const pairs = used.flatMap((first, at) => used.slice(0, at).map((second) => [first, second]));
    return [...unused.map((square) => [square]), ...pairs.filter(([a, b]) => !this.allowsAnywhere(a, b))];
  }

  private row(first: number, second: number): number {
    const { rank } = this;
    return (rank[Math.min(first, second)] * this.live.length + rank[Math.max(first, second)]) * this.board.size;
  }

  /** Marks all that pushes lead to from two of these boxes or, for `TO_GOALS`, pulls. */
  private spread(mark: number, boxes: Int16Array, players: number[]): void {
    const pending: number[] = [];
    for (const [at, first] of boxes.entries()) {
      for (const second of boxes.subarray(0, at)) {
        for (const player of players) if (player !== first && player !== second) pending.push(first, second, player);
        while (pending.length > 0) this.visit(mark, pending);
      }
    }
  }

  private visit(mark: number, pending: number[]): void {
    const { marks, occupied, reach } = this;
    const player = pending.pop() as number;
    const second = pending.pop() as number;
    const first = pending.pop() as number;
    const row = this.row(first, second);
    if (marks[row + player] & mark) return;
    occupied[first] = HAS_BOX;
    occupied[second] = HAS_BOX;
    reach.fill(occupied, player);
    this.budget.work(1 + (reach.count >> 4));
    for (let at = 0; at < reach.count; at++) marks[row + reach.squares[at]] |= mark;
    this.move(first, second, mark === TO_GOALS, pending);
    this.move(second, first, mark === TO_GOALS, pending);
    occupied[first] = FREE;
    occupied[second] = FREE;
  }

  private move(box: number, other: number, pull: boolean, pending: number[]): void {
    const { next } = this.board;
    for (let direction = 0; direction < 4; direction++) {
      const target = next[box * 4 + direction];
      const before = pull ? target : next[box * 4 + (direction ^ 2)];
      const after = pull ? next[target * 4 + direction] : box;
      const blocked = this.occupied[pull ? after : target] !== FREE;
      if (this.reach.has(before) && !blocked && !this.dead[target]) pending.push(target, other, after);
    }
  }
}
