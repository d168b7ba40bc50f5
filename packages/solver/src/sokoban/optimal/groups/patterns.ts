import type { Budget } from "../../../core/budget.ts";
import { HAS_BOX } from "../../search/board.ts";

const NONE = 0;
// The fields of a node while the tries are built.
const SQUARE = 0;
const CHILD = 1;
const SIBLING = 2;
const FIELDS = 3;

/** For each move, `square * 4 + direction`, the sets of other boxes that forbid it, as a trie. */
export class Patterns {
  count = 0;
  /** Node `move + 1` is the root of a move's trie. */
  private nodes: Int32Array;
  private used: number;
  /** The tries laid out depth first, for `forbid`: each entry is a square, then where its subtree ends. */
  private entries = new Int32Array(0);
  private readonly starts: Int32Array;

  constructor(
    private readonly moveCount: number,
    private readonly budget: Budget,
  ) {
    this.used = (moveCount + 1) * FIELDS;
    this.nodes = budget.allocate(Int32Array, this.used * 2);
    this.starts = budget.allocate(Int32Array, moveCount + 1);
  }

  /** Adds a set that is not empty and holds no earlier set of the move. It counts from the next `layOut`. */
  add(move: number, squares: readonly number[]): void {
    if (this.used + squares.length * FIELDS > this.nodes.length) {
      this.nodes = this.budget.grow(this.nodes, this.nodes.length * 2);
    }
    const { nodes } = this;
    let node = (move + 1) * FIELDS;
    for (const square of squares) {
      let child = nodes[node + CHILD];
      while (child !== NONE && nodes[child + SQUARE] !== square) child = nodes[child + SIBLING];
      if (child === NONE) {
        child = this.used;
        this.used += FIELDS;
        nodes[child + SQUARE] = square;
        nodes[child + SIBLING] = nodes[node + CHILD];
        nodes[node + CHILD] = child;
      }
      node = child;
    }
    this.count++;
  }

  layOut(): void {
    this.budget.release(this.entries.byteLength);
    this.entries = this.budget.allocate(Int32Array, (this.used / FIELDS) * 2);
    for (let move = 0; move < this.moveCount; move++) {
      this.starts[move + 1] = this.layOutBelow((move + 1) * FIELDS, this.starts[move]);
    }
  }

  forbid(move: number, occupied: Uint8Array): boolean {
    const { entries } = this;
    for (let at = this.starts[move], end = this.starts[move + 1]; at < end; ) {
      const subtreeEnd = entries[at + 1];
      if (occupied[entries[at]] !== HAS_BOX) at = subtreeEnd;
      else if (subtreeEnd === at + 2) return true;
      else at += 2;
    }
    return false;
  }

  private layOutBelow(node: number, start: number): number {
    const { nodes, entries } = this;
    let at = start;
    for (let child = nodes[node + CHILD]; child !== NONE; child = nodes[child + SIBLING]) {
      entries[at] = nodes[child + SQUARE];
      entries[at + 1] = this.layOutBelow(child, at + 2);
      at = entries[at + 1];
    }
    return at;
  }
}
