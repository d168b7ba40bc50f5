import type { Budget } from "../../core/budget.ts";
import { pushOf } from "../search/lurd.ts";
import { StateTable } from "../search/state-table.ts";

export const NO_VISIT = 0;

// The fields of a visit, as offsets from its number in `Visits.data`.
/** The number of its arrangement of boxes. */
export const BOXES = 0;
/** The next older visit to the same arrangement. */
export const SIBLING = 1;
const PARENT = 2;
/** From the visit's own end of the level. */
export const COST = 3;
/** The player's square, shifted past the flags below. */
export const STATE = 4;
export const BOUND_TO_GOALS = 5;
export const BOUND_FROM_START = 6;
const FIELDS = 7;

/** The two lowest bits of `STATE` are the direction in which the last box went. */
export const DIRECTION = 3;
export const FORWARD = 0;
export const BACKWARD = 4;
/** Expanded, or known to be no better than a visit that is. */
export const CLOSED = 8;
export const PLAYER_SHIFT = 4;

const FIRST_CAPACITY = 256;

/**
 * Every arrival of a search at a position, listed by arrangement of boxes. The player's square is no part of the key,
 * so a push is filed without a flood fill, and one fill compares a visit with all others to the same arrangement.
 */
export class Visits {
  /** The array is replaced when it grows. */
  data: Int32Array;
  /** By arrangement, its newest visit. */
  newest: Int32Array;
  readonly arrangements: StateTable;
  private used = FIELDS;

  constructor(
    private readonly budget: Budget,
    words: number,
  ) {
    this.arrangements = new StateTable(budget, words);
    this.data = budget.allocate(Int32Array, FIRST_CAPACITY * FIELDS);
    this.newest = budget.allocate(Int32Array, FIRST_CAPACITY);
  }

  arrangementOf(boxBits: Int32Array): number {
    const arrangement = this.arrangements.add(boxBits);
    if (arrangement === this.newest.length) this.newest = this.budget.grow(this.newest, arrangement * 2);
    return arrangement;
  }

  add(arrangement: number, parent: number, cost: number, state: number, toGoals: number, fromStart: number): number {
    const visit = this.used;
    if (visit + FIELDS > this.data.length) this.data = this.budget.grow(this.data, visit + (visit >> 1));
    const { data, newest } = this;
    this.used += FIELDS;
    data[visit + BOXES] = arrangement;
    data[visit + SIBLING] = newest[arrangement];
    data[visit + PARENT] = parent;
    data[visit + COST] = cost;
    data[visit + STATE] = state;
    data[visit + BOUND_TO_GOALS] = toGoals;
    data[visit + BOUND_FROM_START] = fromStart;
    newest[arrangement] = visit;
    return visit;
  }

  /** The pushes from the start to a forward visit, and on from a backward visit or `NO_VISIT` to the goals. */
  pushesBetween(forward: number, backward: number, next: Int16Array): number[] {
    const { data } = this;
    const pushes: number[] = [];
    for (let at = forward; data[at + PARENT] !== NO_VISIT; at = data[at + PARENT]) {
      pushes.push(pushOf(data[at + STATE] >> PLAYER_SHIFT, data[at + STATE] & DIRECTION));
    }
    pushes.reverse();
    for (let at = backward; data[at + PARENT] !== NO_VISIT; at = data[at + PARENT]) {
      const direction = (data[at + STATE] & DIRECTION) ^ 2;
      pushes.push(pushOf(next[(data[at + STATE] >> PLAYER_SHIFT) * 4 + direction], direction));
    }
    return pushes;
  }
}
