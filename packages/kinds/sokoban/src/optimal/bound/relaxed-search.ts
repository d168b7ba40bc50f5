// A lower bound on the pushes, from an easier puzzle in which a box vanishes as soon as it has a clear way to a goal.
// In a level with a goal room, nearly all of an exact search goes into orders of packing that cost the same. Here none
// does: only the boxes that are in each other's way are left to search. Pereira, Ritt and Buriol's pattern databases
// drop boxes at the room's entrance for the same reason.

import { ABSENT, BucketQueue } from "@solveyard/solver";
import type { Board } from "../../search/board.ts";
import type { Effort } from "../../search/effort.ts";
import { NO_MATCHING } from "../../search/matching.ts";
import { Position } from "../../search/position.ts";
import { keyWords } from "../../search/position-key.ts";
import { PushFilter, type PushRules } from "../../search/push-rules.ts";
import { NO_PARENT, SearchTree } from "../../search/search-tree.ts";
import { NO_CORRAL, Survey } from "../../search/survey.ts";
import { ClearWays } from "./clear-ways.ts";
import type { Excess } from "./excess.ts";
import type { PairExcess } from "./pair-excess.ts";

/** In place of a push: every box that is left stands on a goal. */
const FINISH = -1;
/** In place of a push: the state itself was put off, since its estimate lay above the bound. */
const EXPAND = -2;

/** One event of a relaxed solution: a push, or the square of a box that vanishes. */
export type RelaxedStep = { push: number } | { vanishes: number };

/**
 * A* for the least excess (see `Excess`).
 *
 * Why it is a lower bound: leave any box out of a solution, and the rest is a solution for the other boxes with no more
 * excess. So a box may vanish at any time, and the choice of when affects only how tight the bound is. What remains is
 * a level with spare goals, and each pruning rule below is one that keeps a cheapest solution of such a level.
 */
export class RelaxedSearch {
  /** No solution has less excess. It rises as the search goes on, and is infinite if there is no solution. */
  leastExcess = 0;
  /** The estimate, once the search has run long enough to pay for its table. */
  pairs: PairExcess | null = null;
  /** By state, the least excess with which it has been reached. */
  private costs: Int32Array;
  /** The state in which a cheapest relaxed solution ends, once one is found. */
  private last: number | null = null;
  private readonly board: Board;
  private readonly effort: Effort;
  /** Holds each position both before and after its boxes vanish, with the same parent and push. */
  private readonly tree: SearchTree;
  /** An entry is a state and a push from it. Its priority is a bound on the excess times `stride`, plus the number of boxes left. */
  private readonly queue: BucketQueue;
  private readonly stride: number;
  private readonly position: Position;
  private readonly filter: PushFilter;
  private readonly survey: Survey;
  private readonly clearWays: ClearWays;

  constructor(
    rules: PushRules,
    private readonly excess: Excess,
  ) {
    const { board, dead } = rules.distances;
    this.board = board;
    this.effort = rules.effort;
    this.tree = new SearchTree(this.effort.budget, keyWords(board));
    this.queue = new BucketQueue(this.effort.budget);
    this.costs = this.effort.budget.allocate(Int32Array, this.tree.table.capacity);
    this.stride = board.boxes.length + 1;
    this.position = new Position(board);
    this.filter = new PushFilter(rules);
    this.survey = new Survey(board, dead, this.effort);
    this.clearWays = new ClearWays(this.position, excess, this.effort);
    this.position.set(board.boxes, board.player);
    this.clearWays.removeBoxes();
    this.expand(this.tree.add(this.position.key, NO_PARENT, 0));
  }

  get isLive(): boolean {
    return this.last === null && this.leastExcess < Infinity;
  }

  step(): void {
    const { queue, position, tree } = this;
    if (!queue.pop()) {
      this.leastExcess = Infinity;
      return;
    }
    const parent = queue.first;
    const push = queue.second;
    this.leastExcess = Math.floor(queue.priority / this.stride);
    if (push === FINISH) {
      this.last = parent;
      return;
    }
    position.load(tree.table, parent);
    if (push !== EXPAND) position.push(push);
    position.refresh();
    this.effort.add(20 + (position.reach.count >> 1));
    if (push === EXPAND) this.expand(parent);
    else this.arrive(parent, push);
  }

  /** A cheapest relaxed solution, in which every box vanishes in the end; or null if none has been found. */
  solution(): RelaxedStep[] | null {
    if (this.last === null) return null;
    const { position, clearWays } = this;
    const steps: RelaxedStep[] = [];
    const note = (square: number): void => void steps.push({ vanishes: square });
    position.set(this.board.boxes, this.board.player);
    clearWays.removeBoxes(note);
    for (const push of this.tree.lineTo(this.last).moves) {
      steps.push({ push });
      position.push(push);
      position.refresh();
      clearWays.removeBoxes(note);
    }
    position.boxes.subarray(0, position.count).forEach(note);
    return steps;
  }

  release(): void {
    this.tree.release();
    this.queue.release();
    this.effort.budget.release(this.costs.byteLength);
  }

  private arrive(parent: number, push: number): void {
    let state = this.improve(parent, push);
    if (state === ABSENT) return;
    this.effort.budget.explore();
    if (this.clearWays.removeBoxes()) state = this.improve(parent, push);
    if (state === ABSENT) return;
    const bound = this.costs[state] + (this.pairs?.estimate(this.position) ?? 0);
    if (bound <= this.leastExcess) this.expand(state);
    else if (bound < Infinity) this.enqueue(bound, state, EXPAND);
  }

  /**
   * Files the position and returns its state, or `ABSENT` if it was reached as cheaply before. The estimate is not
   * consistent, so a cheaper way to a state may turn up late, and the state is then expanded again.
   */
  private improve(parent: number, push: number): number {
    const { tree } = this;
    const cost = this.costs[parent] + this.excess.ofPush[push];
    const known = tree.table.count;
    const state = tree.add(this.position.key, parent, push);
    if (state === this.costs.length) this.costs = this.effort.budget.grow(this.costs, state * 2);
    if (state < known && this.costs[state] <= cost) return ABSENT;
    this.costs[state] = cost;
    tree.link(state, parent, push);
    return state;
  }

  /** No entry goes below the present bound, which holds for every solution. */
  private enqueue(bound: number, state: number, action: number): void {
    const boxCount = action === FINISH ? 0 : this.position.count;
    this.queue.push(Math.max(bound, this.leastExcess) * this.stride + boxCount, state, action);
  }

  private expand(state: number): void {
    const { position, survey } = this;
    this.effort.add(20 + position.count * 6);
    if (position.allOn(this.board.isGoal)) this.enqueue(this.costs[state], state, FINISH);
    survey.take(position.key, position.player);
    const forced = survey.findForcedPushes(false);
    const pushes = forced === NO_CORRAL ? survey.listMoves(false) : forced;
    for (let at = 0; at < pushes; at++) this.offer(state, survey.moves[at]);
  }

  private offer(state: number, push: number): void {
    const { occupied } = this.position;
    const excess = this.excess.ofPush[push];
    if (excess === NO_MATCHING || this.filter.isFatal(occupied, push)) return;
    this.enqueue(this.costs[state] + excess, state, push);
  }
}
