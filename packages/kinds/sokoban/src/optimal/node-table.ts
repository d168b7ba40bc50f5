// The nodes of the optimal search, in one flat array.
import { type Budget, StateTable } from "@solveyard/solver";

export const NO_NODE = 0;

// The fields of a node, as offsets from its number in `NodeTable.data`.
/** The number of its arrangement of boxes. */
export const BOXES = 0;
/** The next older node with the same arrangement. */
export const SIBLING = 1;
export const PARENT = 2;
/** From the node's own end of the level. */
export const COST = 3;
/** The player's square, shifted past the flags below. */
export const STATE = 4;
/** The bounds to the far end of the level, and back to the node's own. */
export const AHEAD = 5;
export const BEHIND = 6;
export const FIELDS = 7;

/** The two lowest bits of `STATE` are the direction in which the last box went. */
export const DIRECTION = 3;
export const FORWARD = 0;
export const BACKWARD = 4;
/** Expanded, or known to be no better than a node that is. */
export const CLOSED = 8;
/** Known to lie on no solution, as is all that follows from it. */
export const DEAD = 16;
/** Three bits: the symmetry that was applied after the move, to bring the arrangement into its filed form. */
export const TURN_SHIFT = 5;
export const PLAYER_SHIFT = 8;

const FIRST_CAPACITY = 256;

/**
 * A node is one arrival of a search at a position. Nodes are listed by their arrangement of boxes.
 * The player's square is no part of the key,
 * so a push is filed without a flood fill, and one fill compares a node with all others of the same arrangement.
 */
export class NodeTable {
  /** The array is replaced when it grows. */
  data: Int32Array;
  /** By arrangement, its newest node. */
  newest: Int32Array;
  readonly arrangements: StateTable;
  /** Nodes are numbered from `FIELDS` up to this, in steps of `FIELDS`, and parents come first. */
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
    const node = this.used;
    if (node + FIELDS > this.data.length) this.data = this.budget.grow(this.data, node + (node >> 1));
    const { data, newest } = this;
    this.used += FIELDS;
    data[node + BOXES] = arrangement;
    data[node + SIBLING] = newest[arrangement];
    data[node + PARENT] = parent;
    data[node + COST] = cost;
    data[node + STATE] = state;
    data[node + AHEAD] = ahead;
    data[node + BEHIND] = behind;
    newest[arrangement] = node;
    return node;
  }
}

/** The square that a node's last box left. */
export function squareLeft(state: number, next: Int16Array): number {
  const player = state >> PLAYER_SHIFT;
  const back = (state & DIRECTION) ^ 2;
  return state & BACKWARD ? next[next[player * 4 + back] * 4 + back] : player;
}
