import type { Board } from "../search/board.ts";
import type { Effort } from "./effort.ts";

/** The integers kept for each node of the trie. */
const SQUARE = 0;
const SIBLING = 1;
const CHILD = 2;
const FIELDS = 3;

const NONE = 0;
const ENDS_SET = -1;
const FIRST_NODES = 256;

/**
 * Sets of boxes that cannot be solved even with the board to themselves, and so kill every position that holds them.
 * A set is filed under each side of its boxes on which the player makes it so, which is all that a move needs to look up.
 */
export class DeadSets {
  /** The number of boxes up to which all sets are known. */
  size = 1;
  /** A trie over the other boxes' squares. Node `square * 4 + side` is the root for that box and side. */
  private nodes: Int32Array | null = null;
  private used: number;
  private visited = 0;

  constructor(
    board: Board,
    private readonly effort: Effort,
  ) {
    this.used = board.size * 4 * FIELDS;
  }

  /** Whether the box on `square`, with the player on this side of it, is in a dead set. */
  has(occupied: Uint8Array, square: number, side: number): boolean {
    if (this.nodes === null) return false;
    this.visited = 0;
    const found = this.matches(this.nodes, occupied, this.nodes[(square * 4 + side) * FIELDS + CHILD]);
    this.effort.spent += this.visited >> 3;
    return found;
  }

  /** Files a set of squares, in rising order, under one side of one of its members. */
  add(squares: Int16Array, member: number, side: number): void {
    const { budget } = this.effort;
    this.nodes ??= budget.allocate(Int32Array, this.used + FIRST_NODES * FIELDS);
    if (this.used + squares.length * FIELDS > this.nodes.length) this.nodes = budget.grow(this.nodes, this.used * 2);
    const { nodes } = this;
    let parent = (squares[member] * 4 + side) * FIELDS;
    for (let box = 0; box < squares.length; box++) {
      if (box === member) continue;
      let node = nodes[parent + CHILD];
      if (node === ENDS_SET) return;
      while (node !== NONE && nodes[node + SQUARE] !== squares[box]) node = nodes[node + SIBLING];
      if (node === NONE) {
        node = this.used;
        this.used += FIELDS;
        nodes[node + SQUARE] = squares[box];
        nodes[node + SIBLING] = nodes[parent + CHILD];
        nodes[parent + CHILD] = node;
      }
      parent = node;
    }
    nodes[parent + CHILD] = ENDS_SET;
  }

  private matches(nodes: Int32Array, occupied: Uint8Array, first: number): boolean {
    let visited = 1;
    for (let node = first; node !== NONE; node = nodes[node + SIBLING], visited++) {
      if (!occupied[nodes[node + SQUARE]]) continue;
      const child = nodes[node + CHILD];
      if (child === ENDS_SET || this.matches(nodes, occupied, child)) return true;
    }
    this.visited += visited;
    return false;
  }
}
