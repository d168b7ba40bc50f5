// Every position that a search has reached, with the move that first led to it.
import { type Budget, StateTable } from "@solveyard/solver";

export const NO_PARENT = -1;

/** What the costly deadlock tests have said of a state. */
export const UNTESTED = 0;
export const PASSED = 1;
export const DEAD = 2;

/**
 * A state is a position's number in `table`, and indexes the other arrays. A state keeps the parent and the move by
 * which it was first reached, unless `link` changes them. Every chain of them ends at a root.
 */
export class SearchTree {
  readonly table: StateTable;
  statuses: Uint8Array;
  /** Two integers a state: its parent and its move. */
  private links: Int32Array;

  constructor(
    private readonly budget: Budget,
    words: number,
  ) {
    this.table = new StateTable(budget, words);
    this.statuses = budget.allocate(Uint8Array, this.table.capacity);
    this.links = budget.allocate(Int32Array, this.table.capacity * 2);
  }

  add(key: Int32Array, parent: number, move: number): number {
    const known = this.table.count;
    const state = this.table.add(key);
    if (state < known) return state;
    if (state === this.statuses.length) {
      this.statuses = this.budget.grow(this.statuses, state * 2);
      this.links = this.budget.grow(this.links, state * 4);
    }
    this.link(state, parent, move);
    return state;
  }

  /** Gives a state another parent, which must not descend from it. */
  link(state: number, parent: number, move: number): void {
    this.links[state * 2] = parent;
    this.links[state * 2 + 1] = move;
  }

  parentOf(state: number): number {
    return this.links[state * 2];
  }

  moveTo(state: number): number {
    return this.links[state * 2 + 1];
  }

  /** The moves that lead to a state, and the root that they start from. */
  lineTo(state: number): { root: number; moves: number[] } {
    const states = this.statesTo(state);
    return { root: states.length === 0 ? state : this.parentOf(states[0]), moves: states.map((at) => this.moveTo(at)) };
  }

  /** The states on the line to a state, without the root. Of a longer line, `most` evenly spaced ones up to its end. */
  statesTo(state: number, most = Infinity): number[] {
    const states: number[] = [];
    for (let at = state; this.parentOf(at) !== NO_PARENT; at = this.parentOf(at)) states.push(at);
    const stride = Math.max(Math.ceil(states.length / most), 1);
    return states.filter((_, back) => back % stride === 0).reverse();
  }

  release(): void {
    this.table.release();
    this.budget.release(this.statuses.byteLength + this.links.byteLength);
  }
}

/** The states of a tree that one search has visited, as a bit for each state number. */
export class StateSet {
  private bits: Int32Array;

  constructor(private readonly budget: Budget) {
    this.bits = budget.allocate(Int32Array, 16);
  }

  /** Returns whether the state is new to the set. */
  add(state: number): boolean {
    const word = state >> 5;
    if (word >= this.bits.length) this.bits = this.budget.grow(this.bits, word * 2);
    if (this.bits[word] & (1 << state)) return false;
    this.bits[word] |= 1 << state;
    return true;
  }

  release(): void {
    this.budget.release(this.bits.byteLength);
  }
}
