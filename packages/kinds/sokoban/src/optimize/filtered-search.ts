// Finds the shortest solution among the positions that a filter admits, by Dijkstra's search over single pushes. Both
// measures are counted exactly, so the same search shortens pushes, moves and the walks between pushes.

import { BucketQueue, StateTable } from "@solveyard/solver";
import { type Board, FREE } from "../search/board.ts";
import type { Effort } from "../search/effort.ts";
import { Position } from "../search/position.ts";
import { toggleBit } from "../search/position-key.ts";
import { PushFilter, type PushRules } from "../search/push-rules.ts";
import { CountedWalk, OUT_OF_REACH } from "../search/walk.ts";
import type { Line, Objective } from "./line.ts";

// A node is an arrangement of boxes with the player where a push left them. It is known by its offset in `nodes`.
const ARRANGEMENT = 0;
/** The next older node of the same arrangement. */
const SIBLING = 1;
const PARENT = 2;
/** The push that led here. The player stands on the square that its box left. */
const PUSH = 3;
/** The cost from the start by the objective, and by the other measure. */
const PRIMARY = 4;
const SECONDARY = 5;
/** 1 once the node is expanded, or known to be no better than one that is. */
const CLOSED = 6;
const FIELDS = 7;

const NO_NODE = 0;
const ROOT = FIELDS;
const FIRST_NODES = 256;
/** What a node costs besides its walk and its boxes. */
const NODE_EFFORT = 30;

/** Decides which pushes the search may make. */
export interface Filter {
  /** Shows the position whose pushes are asked about next. */
  enter(boxes: Int16Array, player: number): void;
  /** `box` is an index into those boxes, and `cost` is that of the path by the objective, this push included. */
  admits(box: number, from: number, to: number, cost: number): boolean;
}

/**
 * Every push costs at least one by either measure, so all the parents of a node are expanded before it is. Its two
 * costs are therefore final when it leaves the queue, although the queue is ordered by the first alone.
 */
export class FilteredSearch {
  /** How many nodes the last `run` expanded. */
  expanded = 0;
  readonly effortPerNode: number;
  private readonly board: Board;
  private readonly effort: Effort;
  private readonly arrangements: StateTable;
  private nodes: Int32Array;
  private used = ROOT;
  /** By arrangement, its newest node. */
  private newest: Int32Array;
  private readonly queue: BucketQueue;
  private readonly position: Position;
  /** The box words of the position's key. */
  private readonly boxBits: Int32Array;
  private readonly walk: CountedWalk;
  private readonly deadlocks: PushFilter;
  /** What a step of a walk adds to the two costs: 1 and 0, or 0 and 1. */
  private primaryPerStep = 0;
  private secondaryPerStep = 0;

  constructor(
    rules: PushRules,
    private readonly filter: Filter,
  ) {
    const { board } = rules.distances;
    const { effort } = rules;
    this.board = board;
    this.effort = effort;
    this.effortPerNode = NODE_EFFORT + (board.size >> 1) + board.boxes.length * 2;
    const { budget } = effort;
    this.position = new Position(board);
    this.boxBits = this.position.key.subarray(1);
    this.arrangements = new StateTable(budget, this.boxBits.length);
    this.nodes = budget.allocate(Int32Array, FIRST_NODES * FIELDS);
    this.newest = budget.allocate(Int32Array, FIRST_NODES);
    this.queue = new BucketQueue(budget);
    this.walk = new CountedWalk(board);
    this.deadlocks = new PushFilter(rules);
  }

  /** A shortest solution of at least one push, or null if the search would have to expand more than `most` nodes. */
  run(objective: Objective, most: number): Line | null {
    const { queue, board } = this;
    this.primaryPerStep = objective === "moves" ? 1 : 0;
    this.secondaryPerStep = 1 - this.primaryPerStep;
    this.start();
    let best = NO_NODE;
    while (queue.pop() && this.expanded < most) {
      const node = queue.first;
      if (best !== NO_NODE && queue.priority > this.nodes[best + PRIMARY]) return this.lineTo(best);
      if (this.nodes[node + CLOSED]) continue;
      this.position.loadBoxes(this.arrangements, this.nodes[node + ARRANGEMENT]);
      if (node === ROOT || !this.position.allOn(board.isGoal)) {
        if (best === NO_NODE) this.expand(node);
      } else if (best === NO_NODE || this.nodes[node + SECONDARY] < this.nodes[best + SECONDARY]) best = node;
    }
    return best === NO_NODE ? null : this.lineTo(best);
  }

  private start(): void {
    const { board, queue } = this;
    while (queue.pop());
    this.arrangements.clear();
    this.effort.add(this.arrangements.capacity >> 4);
    this.expanded = 0;
    this.position.set(board.boxes, board.player);
    const arrangement = this.arrangements.add(this.boxBits);
    // The root is no sibling of other nodes, since a circular solution must be able to come back to it.
    this.newest[arrangement] = NO_NODE;
    this.nodes.set([arrangement, NO_NODE, NO_NODE, board.player * 4, 0, 0, 0], ROOT);
    this.used = ROOT + FIELDS;
    queue.push(0, ROOT, 0);
  }

  private expand(node: number): void {
    const { walk, filter, position, nodes } = this;
    const { next } = this.board;
    const { boxes, occupied } = position;
    this.effort.budget.explore();
    this.expanded++;
    nodes[node + CLOSED] = 1;
    walk.fill(occupied, nodes[node + PUSH] >> 2);
    this.effort.add(this.effortPerNode);
    if (node !== ROOT) this.closeSiblings(node);
    filter.enter(boxes, nodes[node + PUSH] >> 2);
    const cost = nodes[node + PRIMARY] + 1;
    for (let box = 0; box < boxes.length; box++) {
      const from = boxes[box];
      for (let push = from * 4, end = push + 4; push < end; push++) {
        const steps = walk.costTo(next[push ^ 2]);
        const to = next[push];
        if (steps === OUT_OF_REACH || occupied[to] !== FREE) continue;
        if (filter.admits(box, from, to, cost + steps * this.primaryPerStep)) this.follow(node, push, steps);
      }
    }
  }

  /** A node of the same arrangement is useless if walking over to its square from this node costs no more. */
  private closeSiblings(node: number): void {
    const { nodes, walk } = this;
    for (let other = this.newest[nodes[node + ARRANGEMENT]]; other !== NO_NODE; other = nodes[other + SIBLING]) {
      const steps = walk.costTo(nodes[other + PUSH] >> 2);
      if (steps === OUT_OF_REACH) continue;
      const primary = nodes[node + PRIMARY] + steps * this.primaryPerStep;
      const secondary = nodes[node + SECONDARY] + steps * this.secondaryPerStep;
      if ((primary - nodes[other + PRIMARY] || secondary - nodes[other + SECONDARY]) <= 0) nodes[other + CLOSED] = 1;
    }
  }

  private follow(parent: number, push: number, steps: number): void {
    const { boxBits, arrangements } = this;
    const from = push >> 2;
    const to = this.board.next[push];
    if (this.deadlocks.isFatal(this.position.occupied, push)) return;
    toggleBit(boxBits, from);
    toggleBit(boxBits, to);
    const known = arrangements.count;
    const arrangement = arrangements.add(boxBits);
    toggleBit(boxBits, from);
    toggleBit(boxBits, to);
    if (arrangement === known) {
      if (known === this.newest.length) this.newest = this.effort.budget.grow(this.newest, known * 2);
      this.newest[arrangement] = NO_NODE;
    }
    const primary = this.nodes[parent + PRIMARY] + steps * this.primaryPerStep + 1;
    const secondary = this.nodes[parent + SECONDARY] + steps * this.secondaryPerStep + 1;
    const node = this.nodeFor(arrangement, from, primary, secondary);
    if (node === NO_NODE) return;
    const { nodes } = this;
    if (primary !== nodes[node + PRIMARY]) this.queue.push(primary, node, 0);
    nodes[node + PARENT] = parent;
    nodes[node + PUSH] = push;
    nodes[node + PRIMARY] = primary;
    nodes[node + SECONDARY] = secondary;
    nodes[node + CLOSED] = 0;
  }

  /** The node to write these costs to, which may be a new one; or `NO_NODE` if they are no better than it has. */
  private nodeFor(arrangement: number, player: number, primary: number, secondary: number): number {
    for (let node = this.newest[arrangement]; node !== NO_NODE; node = this.nodes[node + SIBLING]) {
      if (this.nodes[node + PUSH] >> 2 !== player) continue;
      return (primary - this.nodes[node + PRIMARY] || secondary - this.nodes[node + SECONDARY]) < 0 ? node : NO_NODE;
    }
    const node = this.used;
    if (node === this.nodes.length) this.nodes = this.effort.budget.grow(this.nodes, node * 2);
    this.used += FIELDS;
    this.nodes[node + ARRANGEMENT] = arrangement;
    this.nodes[node + SIBLING] = this.newest[arrangement];
    this.nodes[node + PRIMARY] = 0;
    this.newest[arrangement] = node;
    return node;
  }

  private lineTo(last: number): Line {
    const { nodes } = this;
    const pushes: number[] = [];
    for (let node = last; node !== ROOT; node = nodes[node + PARENT]) pushes.push(nodes[node + PUSH]);
    return { pushes: pushes.reverse(), moves: nodes[last + (this.primaryPerStep === 1 ? PRIMARY : SECONDARY)] };
  }
}
