// A store of deadlock patterns: small sets of boxes whose presence makes a move fatal. A search looks up every move
// here, so the patterns are filed by move, and those of one move share a trie.
import type { Board } from "../board.ts";
import type { Effort } from "../effort.ts";

/** The integers kept for each node. A node is known by its offset in `nodes`. */
const SQUARE = 0;
const SIBLING = 1;
const CHILD = 2;
const FIELDS = 3;

const NONE = 0;
/** In place of a child: the squares on the path to this node make a whole pattern. */
const ENDS_PATTERN = -1;
const FIRST_NODES = 256;

/**
 * A move is named by the square on which its box arrives and the side of it on which the player then stands. Node
 * number `square * 4 + side` is the root of that move's trie, and each path from it lists the other boxes of a pattern.
 */
export class Patterns {
  /** Null until the first pattern comes, so that an easy level pays nothing. */
  private nodes: Int32Array | null = null;
  private used: number;
  private visited = 0;
  /** For each new pattern, while somebody wants them: the member, the side, the group's size and its squares. */
  private journal: number[] | null = null;

  constructor(
    board: Board,
    private readonly effort: Effort,
  ) {
    this.used = board.size * 4 * FIELDS;
  }

  /** Whether the other boxes of some pattern for this move are all present. */
  has(occupied: Uint8Array, square: number, side: number): boolean {
    if (this.nodes === null) return false;
    this.visited = 0;
    const found = this.matches(this.nodes, occupied, this.nodes[(square * 4 + side) * FIELDS + CHILD]);
    this.effort.spent += this.visited >> 3;
    return found;
  }

  /** Files a group of two boxes or more under one side of one member. The trie tests the others in the order given. */
  add(group: Int16Array, member: number, side: number): void {
    if (this.insert(group, member, side)) this.journal?.push(member, side, group.length, ...group);
  }

  /** The patterns that `add` has filed since the last call. None are noted before the first. */
  takeJournal(): number[] {
    const taken = this.journal ?? [];
    this.journal = [];
    return taken;
  }

  /** Files the patterns of another store's journal. */
  addJournal(journal: Int32Array): void {
    const words = Int16Array.from(journal);
    for (let at = 0; at < words.length; at += 3 + words[at + 2]) {
      this.insert(words.subarray(at + 3, at + 3 + words[at + 2]), words[at], words[at + 1]);
    }
    this.effort.add(words.length * 2);
  }

  /** False if a smaller pattern was found to cover it. */
  private insert(group: Int16Array, member: number, side: number): boolean {
    const { budget } = this.effort;
    this.nodes ??= budget.allocate(Int32Array, this.used + FIRST_NODES * FIELDS);
    if (this.used + group.length * FIELDS > this.nodes.length) this.nodes = budget.grow(this.nodes, this.used * 2);
    const { nodes } = this;
    let parent = (group[member] * 4 + side) * FIELDS;
    for (let box = 0; box < group.length; box++) {
      if (box === member) continue;
      let node = nodes[parent + CHILD];
      if (node === ENDS_PATTERN) return false;
      while (node !== NONE && nodes[node + SQUARE] !== group[box]) node = nodes[node + SIBLING];
      if (node === NONE) {
        node = this.used;
        this.used += FIELDS;
        nodes[node + SQUARE] = group[box];
        nodes[node + SIBLING] = nodes[parent + CHILD];
        nodes[parent + CHILD] = node;
      }
      parent = node;
    }
    nodes[parent + CHILD] = ENDS_PATTERN;
    return true;
  }

  private matches(nodes: Int32Array, occupied: Uint8Array, first: number): boolean {
    let visited = 1;
    for (let node = first; node !== NONE; node = nodes[node + SIBLING], visited++) {
      if (!occupied[nodes[node + SQUARE]]) continue;
      const child = nodes[node + CHILD];
      if (child === ENDS_PATTERN || this.matches(nodes, occupied, child)) return true;
    }
    this.visited += visited;
    return false;
  }
}
