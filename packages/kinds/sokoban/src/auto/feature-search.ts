// The search loop of the strategy `packing`, over macro moves. What counts as progress is left to a `Guide`.
import { ABSENT, type Budget } from "@solveyard/solver";
import { fromOf, sideOf, toOf, VANISHES } from "../search/move.ts";
import type { Position } from "../search/position.ts";
import { StateSet } from "../search/search-tree.ts";
import type { MoveList } from "./move-list.ts";
import { Novelty } from "./novelty.ts";
import type { Finish, SearchSpace } from "./search-space.ts";

/** Tells a feature-space search what is good. */
export interface Guide {
  /** Of the position last rated: its rank, lower being better, and the number of its cell. */
  rank: number;
  cell: number;
  /** Fills in the list's ranks and advice. It may drop moves too. */
  rate(position: Position, list: MoveList, state: number): void;
}

export interface SearchStyle {
  /** Restrict moves to a corral that must be dealt with. */
  narrow: boolean;
  /** Move only about this many boxes, those nearest the player. It is faster, and keeps to one task at a time. */
  focus: number;
  /** File a position under the best features on its path, not under its own. */
  inherit: boolean;
  /** What a move that no advisor proposes adds to the weight. */
  penalty: number;
  /** What such a move adds besides, each time that the number of moves already played from its position doubles. */
  widening: number;
  /** What a move adds for each level of `Novelty` that its box has in the cell. Later moves do not inherit it. */
  novelty: number;
}

/** The integers kept for each node. Its untried moves run from `FIRST` to `END`, with the next to play at `FIRST`. */
const STATE = 0;
const WEIGHT = 1;
const CELL = 2;
const FIRST = 3;
const END = 4;
/** The advisors that have yet to see a move of theirs survive. */
const WAITING = 5;
const NEXT_WEIGHT = 6;
/** How many of its moves have led to new positions. */
const CHILDREN = 7;
/** The part of `NEXT_WEIGHT` that is the charge for novelty. */
const CHARGE = 8;
const FIELDS = 9;

const FIRST_NODES = 256;
const FIRST_MOVES = 8192;
const ALL_ADVISORS = 255;
/** A line of single pushes can be very long, so only this many of its positions are taken up. */
const MOST_RESUMED = 60;
/** A box has many moves, so its first few are not charged for. */
const FREE_LEVELS = 2;
const MOST_WEIGHT = 1 << 29;
const HEAP_BYTES_PER_NODE = 12;

/**
 * Feature-space search (FESS), after Shoham and Schaeffer. Positions are filed in cells by a few features, and the
 * cells take turns to play one move each, so a rare kind of progress gets as much effort as a crowded dead end. Within
 * a cell, the move goes first whose path has ignored the advisors least often.
 */
export class FeatureSearch {
  finish: Finish | null = null;
  /** The best position so far, as a state of the space's tree. */
  best = 0;
  bestRank = Infinity;
  count = 0;
  private readonly budget: Budget;
  private readonly visited: StateSet;
  private readonly novelty: Novelty;
  /** `FIELDS` integers a node. A node is in its cell's heap just while it has an untried move. */
  private nodes: Int32Array;
  /** Two numbers a node: the rank of its next move, and the best rank on its path. */
  private nodeRanks: Float64Array;
  /** The moves of all nodes, one node after another, with the rank and the advisors of each at the same index. */
  private moves: Int32Array;
  private ranks: Float64Array;
  private advice: Uint8Array;
  private used = 0;
  /** For each cell, a binary heap of the nodes that have untried moves. */
  private readonly heaps: number[][] = [];
  private readonly cells = new Map<number, number>();
  /** The cell whose turn it was last. */
  private turn = 0;
  private bestCell = 0;
  private bestsTurn = false;
  /** The number of nodes in all heaps. */
  private open = 0;

  constructor(
    private readonly space: SearchSpace,
    private readonly guide: Guide,
    private readonly style: SearchStyle,
    private readonly position: Position,
    private readonly list: MoveList,
  ) {
    this.budget = space.effort.budget;
    this.visited = new StateSet(this.budget);
    this.novelty = new Novelty(this.budget);
    this.nodes = this.budget.allocate(Int32Array, FIRST_NODES * FIELDS);
    this.nodeRanks = this.budget.allocate(Float64Array, FIRST_NODES * 2);
    this.moves = this.budget.allocate(Int32Array, FIRST_MOVES);
    this.ranks = this.budget.allocate(Float64Array, FIRST_MOVES);
    this.advice = this.budget.allocate(Uint8Array, FIRST_MOVES);
    for (const root of space.roots) {
      position.load(space.tree.table, root);
      position.refresh();
      this.visited.add(root);
      this.expand(root, -1, 0);
    }
  }

  /** Takes up the line to a state that another search reached, as if every move on it had been advised. */
  resume(state: number): void {
    const { tree, effort } = this.space;
    for (const [at, resumed] of tree.statesTo(state, MOST_RESUMED).entries()) {
      this.position.load(tree.table, resumed);
      this.position.refresh();
      effort.add(this.position.reach.count >> 1);
      this.visited.add(resumed);
      this.expand(resumed, at === 0 ? -1 : this.count - 1, 0);
    }
  }

  /** Whether the search has neither finished nor run out of moves. */
  get isLive(): boolean {
    return this.finish === null && this.open > 0;
  }

  /** Gives one cell its turn. Every second turn goes to the cell of the best position. */
  step(): void {
    const { heaps } = this;
    this.bestsTurn = !this.bestsTurn && heaps[this.bestCell].length > 0;
    if (!this.bestsTurn) {
      do this.turn = (this.turn + 1) % heaps.length;
      while (heaps[this.turn].length === 0);
    }
    const heap = heaps[this.bestsTurn ? this.bestCell : this.turn];
    while (heap.length > 0 && (this.recharge(heap) || !this.play(heap)));
  }

  release(): void {
    this.visited.release();
    this.novelty.release();
    for (const table of [this.nodes, this.nodeRanks, this.moves, this.ranks, this.advice]) {
      this.budget.release(table.byteLength);
    }
    this.budget.release(this.count * HEAP_BYTES_PER_NODE);
  }

  private chargeFor(node: number, from: number): number {
    return Math.max(this.novelty.levelOf(this.nodes[node * FIELDS + CELL], from) - FREE_LEVELS, 0) * this.style.novelty;
  }

  /** If a cell's best move has lost novelty since it was chosen, chooses again for its node and returns true. */
  private recharge(heap: number[]): boolean {
    const { nodes } = this;
    const node = heap[0];
    const first = nodes[node * FIELDS + FIRST];
    if (this.chargeFor(node, fromOf(this.moves[first])) === nodes[node * FIELDS + CHARGE]) return false;
    this.space.effort.add(10 + ((nodes[node * FIELDS + END] - first) >> 2));
    this.chooseNext(node);
    this.sink(heap, node);
    return true;
  }

  /** Plays a cell's best move, and returns whether it led anywhere new. */
  private play(heap: number[]): boolean {
    const { space, position, nodes } = this;
    const node = heap[0];
    const at = node * FIELDS;
    const weight = nodes[at + NEXT_WEIGHT] - nodes[at + CHARGE];
    const chosen = nodes[at + FIRST]++;
    const move = this.moves[chosen];
    position.load(space.tree.table, nodes[at + STATE]);
    position.play(move);
    space.effort.add(20 + ((nodes[at + END] - chosen) >> 3));
    const state = this.arrive(nodes[at + STATE], move);
    if (this.finish !== null) return true;
    const dead = state === ABSENT;
    const isNew = !dead && this.visited.add(state);
    if (!dead) nodes[at + WAITING] &= ~this.advice[chosen];
    if (isNew) {
      nodes[at + CHILDREN]++;
      this.novelty.count(nodes[at + CELL], fromOf(move));
    }
    if (this.chooseNext(node)) this.sink(heap, node);
    else {
      const last = heap.pop() as number;
      if (last !== node) this.sink(heap, last);
      this.open--;
    }
    if (!isNew) return false;
    this.expand(state, node, weight);
    return true;
  }

  /** The state that a move has just led to, or `ABSENT` if it is dead or finishes the search. */
  private arrive(parent: number, move: number): number {
    const { space, position } = this;
    if (!(move & VANISHES) && space.deadGroups.has(position.occupied, toOf(move), sideOf(move))) return ABSENT;
    position.refresh();
    space.effort.add(20 + (position.reach.count >> 1));
    const state = space.enter(position, parent, move);
    if (state === null) {
      this.finish = { space, state: parent, move };
      return ABSENT;
    }
    return space.isDead(state, position, move) ? ABSENT : state;
  }

  private expand(state: number, parent: number, weight: number): void {
    const { list, guide, position } = this;
    this.budget.explore();
    list.generate(this.space, position, this.style.narrow && parent >= 0, this.style.focus);
    guide.rate(position, list, state);
    const node = this.addNode();
    const { nodes, nodeRanks } = this;
    const inherits = this.style.inherit && parent >= 0 && nodeRanks[parent * 2 + 1] <= guide.rank;
    const cell = inherits ? nodes[parent * FIELDS + CELL] : this.cellFor(guide.cell);
    nodeRanks[node * 2 + 1] = inherits ? nodeRanks[parent * 2 + 1] : guide.rank;
    nodes[node * FIELDS + STATE] = state;
    nodes[node * FIELDS + WEIGHT] = weight;
    nodes[node * FIELDS + CELL] = cell;
    nodes[node * FIELDS + WAITING] = ALL_ADVISORS;
    if (guide.rank < this.bestRank) {
      this.best = state;
      this.bestRank = guide.rank;
      this.bestCell = cell;
    }
    if (!this.chooseNext(node)) return;
    this.rise(this.heaps[cell], node);
    this.open++;
  }

  /** A new node that holds the listed moves. */
  private addNode(): number {
    const { budget, list, used } = this;
    const node = this.count;
    if (node * FIELDS === this.nodes.length) {
      this.nodes = budget.grow(this.nodes, node * FIELDS * 2);
      this.nodeRanks = budget.grow(this.nodeRanks, node * 4);
    }
    if (used + list.count > this.moves.length) {
      const capacity = (used + list.count) * 2;
      this.moves = budget.grow(this.moves, capacity);
      this.ranks = budget.grow(this.ranks, capacity);
      this.advice = budget.grow(this.advice, capacity);
    }
    budget.hold(HEAP_BYTES_PER_NODE);
    const { moves, ranks, advice } = this;
    for (let at = 0; at < list.count; at++) {
      moves[used + at] = list.moves[at];
      ranks[used + at] = list.ranks[at];
      advice[used + at] = list.advice[at];
    }
    this.used += list.count;
    this.nodes[node * FIELDS + FIRST] = used;
    this.nodes[node * FIELDS + END] = this.used;
    return this.count++;
  }

  private cellFor(features: number): number {
    let cell = this.cells.get(features);
    if (cell === undefined) {
      cell = this.heaps.push([]) - 1;
      this.cells.set(features, cell);
      this.turn = cell - 1;
    }
    return cell;
  }

  /** Brings a node's next move to the front: of those that add the least weight, the one of the best rank. */
  private chooseNext(node: number): boolean {
    const { nodes, moves, ranks, advice, style } = this;
    const first = nodes[node * FIELDS + FIRST];
    const end = nodes[node * FIELDS + END];
    const waiting = nodes[node * FIELDS + WAITING];
    if (first === end) return false;
    const unadvised = style.penalty + style.widening * (32 - Math.clz32(nodes[node * FIELDS + CHILDREN]));
    let best = first;
    let least = MOST_WEIGHT;
    // The moves of one box mostly stand together, so they share one look at its charge.
    for (let at = first, from = -1, charge = 0; at < end; at++) {
      if (fromOf(moves[at]) !== from) {
        from = fromOf(moves[at]);
        charge = this.chargeFor(node, from);
      }
      const added = advice[at] & waiting ? charge : charge + unadvised;
      if (added > least || (added === least && ranks[at] >= ranks[best])) continue;
      best = at;
      least = added;
    }
    nodes[node * FIELDS + CHARGE] = this.chargeFor(node, fromOf(moves[best]));
    nodes[node * FIELDS + NEXT_WEIGHT] = nodes[node * FIELDS + WEIGHT] + least;
    this.nodeRanks[node * 2] = ranks[best];
    const move = moves[best];
    const advisors = advice[best];
    moves[best] = moves[first];
    ranks[best] = ranks[first];
    advice[best] = advice[first];
    moves[first] = move;
    advice[first] = advisors;
    return true;
  }

  private precedes(node: number, other: number): boolean {
    const heavier = this.nodes[node * FIELDS + NEXT_WEIGHT] - this.nodes[other * FIELDS + NEXT_WEIGHT];
    if (heavier !== 0) return heavier < 0;
    const worse = this.nodeRanks[node * 2] - this.nodeRanks[other * 2];
    return worse === 0 ? node < other : worse < 0;
  }

  private rise(heap: number[], node: number): void {
    let at = heap.push(node) - 1;
    for (; at > 0 && this.precedes(node, heap[(at - 1) >> 1]); at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = node;
  }

  /** Puts a node in place of the heap's top. */
  private sink(heap: number[], node: number): void {
    let at = 0;
    for (let child = 1; child < heap.length; child = at * 2 + 1) {
      if (child + 1 < heap.length && this.precedes(heap[child + 1], heap[child])) child++;
      if (!this.precedes(heap[child], node)) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = node;
  }
}
