import type { Budget } from "../../core/budget.ts";
import { StateTable } from "../search/state-table.ts";

export const NO_VISIT = 0;

// The fields of a visit, as offsets from its number in `Visits.data`.
/** The number of its arrangement of boxes. */
export const BOXES = 0;
/** The next older visit to the same arrangement. */
export const SIBLING = 1;
export const PARENT = 2;
/** From the visit's own end of the level. */
export const COST = 3;
/** The player's square, shifted past the flags below. */
export const STATE = 4;
/** The bounds to the far end of the level, and back to the visit's own. */
export const AHEAD = 5;
export const BEHIND = 6;
export const FIELDS = 7;

/** The two lowest bits of `STATE` are the direction in which the last box went. */
export const DIRECTION = 3;
export const FORWARD = 0;
export const BACKWARD = 4;
/** Expanded, or known to be no better than a visit that is. */
export const CLOSED = 8;
/** Known to lie on no solution, as is all that follows from it. */
export const DEAD = 16;
/** Three bits: the symmetry that was applied after the move, to bring the arrangement into its filed form. */
export const TURN_SHIFT = 5;
export const PLAYER_SHIFT = 8;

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
  /** Visits are numbered from `FIELDS` up to this, in steps of `FIELDS`, and parents come first. */
  used = FIELDS;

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

  add(arrangement: number, parent: number, cost: number, state: number, ahead: number, behind: number): number {
    const visit = this.used;
    if (visit + FIELDS > this.data.length) this.data = this.budget.grow(this.data, visit + (visit >> 1));
    const { data, newest } = this;
    this.used += FIELDS;
    data[visit + BOXES] = arrangement;
    data[visit + SIBLING] = newest[arrangement];
    data[visit + PARENT] = parent;
    data[visit + COST] = cost;
    data[visit + STATE] = state;
    data[visit + AHEAD] = ahead;
    data[visit + BEHIND] = behind;
    newest[arrangement] = visit;
    return visit;
  }
}

/** The square that a visit's last box left. */
export function squareLeft(state: number, next: Int16Array): number {
  const player = state >> PLAYER_SHIFT;
  const back = (state & DIRECTION) ^ 2;
  return state & BACKWARD ? next[next[player * 4 + back] * 4 + back] : player;
}
