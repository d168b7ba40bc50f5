// The search of the strategies `quick` and `greedy`, which are the only ones that can prove a level unsolvable.

import { BucketQueue } from "@solveyard/solver";
import { FREE, HAS_BOX } from "../search/board.ts";
import { advance } from "../search/effort.ts";
import type { Matching } from "../search/matching.ts";
import { fromOf, sideOf, toOf } from "../search/move.ts";
import type { Position } from "../search/position.ts";
import { StateSet } from "../search/search-tree.ts";
import { NO_CORRAL } from "../search/survey.ts";
import { type Finish, type Run, type SearchSpace, UNSOLVABLE } from "./search-space.ts";
import { OUT_OF_REACH, type SharedTables } from "./shared-tables.ts";

/** A position's priority is the sum of its pushes so far and of its estimate of those left, times these weights. */
export interface PushStyle {
  depth: number;
  estimate: number;
  /** Whether a push is rated by the best new matching, or by the box's present target. Only the first allows `depth`. */
  exact: boolean;
  /** Whether to run the costly deadlock tests. */
  thorough: boolean;
}

const MOST_PRIORITY = 1 << 20;

/** No matching in which every box can reach its target costs more, so a position with a higher estimate is dead. */
function ceilingOf({ costs, size }: Matching): number {
  const farthest = new Int32Array(size);
  for (let row = 0; row < costs.length; row += size) {
    for (let target = 0; target < size; target++) {
      if (costs[row + target] !== OUT_OF_REACH) farthest[target] = Math.max(farthest[target], costs[row + target]);
    }
  }
  return farthest.reduce((sum, distance) => sum + distance, 0);
}

/**
 * A best-first search over single pushes or pulls. It is complete: it compares positions in full and drops only those
 * that cannot be solved, so when it runs out, its space has no solution.
 */
class PushSearch {
  finish: Finish | null = null;
  /** An entry is a state and a move from it. The child is made only when the entry is taken. */
  private readonly queue: BucketQueue;
  private readonly visited: StateSet;
  private readonly ceiling: number;
  /** Of the position being expanded: its estimate, and the box that the matching has lifted or -1. */
  private estimate = 0;
  private lifted = -1;

  /** Without a matching, the estimate is the sum of the distances to the nearest targets. */
  constructor(
    private readonly space: SearchSpace,
    private readonly style: PushStyle,
    private readonly matching: Matching | null,
    private readonly position: Position,
  ) {
    this.queue = new BucketQueue(space.effort.budget);
    this.visited = new StateSet(space.effort.budget);
    this.ceiling = matching === null ? 0 : ceilingOf(matching);
    for (const root of space.roots) {
      space.load(root, position);
      this.visited.add(root);
      this.expand(root, -1);
    }
  }

  /** Whether the search has neither finished nor run out of moves. */
  get isLive(): boolean {
    return this.finish === null && this.queue.size > 0;
  }

  step(): void {
    const { space, position, queue } = this;
    queue.pop();
    const parent = queue.first;
    const move = queue.second;
    position.load(space.tree.table, parent);
    position.play(move);
    space.refresh(position);
    space.effort.add(12);
    const state = space.enter(position, parent, move);
    if (state === null) this.finish = { space, state: parent, move };
    else if (this.visited.add(state) && !(this.style.thorough && space.isDead(state, position, move))) {
      this.expand(state, queue.priority);
    }
  }

  release(): void {
    this.queue.release();
    this.visited.release();
  }

  private expand(state: number, priority: number): void {
    const { space, position, matching, style } = this;
    const { boxes, count } = position;
    space.effort.budget.explore();
    space.effort.add(12 + count);
    this.lifted = -1;
    this.estimate = 0;
    if (matching !== null) {
      this.estimate = matching.solve(boxes, count);
      if (this.estimate > this.ceiling) return;
    } else for (let box = 0; box < count; box++) this.estimate += space.distances.nearest[boxes[box]];
    const base = (priority < 0 || style.depth === 0 ? this.estimate * style.estimate : priority) + style.depth;
    const { survey } = space;
    const forced = priority < 0 ? NO_CORRAL : space.findForcedPushes(survey);
    const moves = forced === NO_CORRAL ? survey.listMoves(space.pull) : forced;
    space.effort.add(moves * 3);
    for (let at = 0; at < moves; at++) this.offer(state, base, space.moveOf(survey.moves[at]));
  }

  /** Queues a push or pull, unless it is fatal. */
  private offer(state: number, base: number, move: number): void {
    const { distances } = this.space;
    const { occupied } = this.position;
    const from = fromOf(move);
    const to = toOf(move);
    occupied[from] = FREE;
    occupied[to] = HAS_BOX;
    const isDead = this.space.isFatal(occupied, to, sideOf(move));
    occupied[to] = FREE;
    occupied[from] = HAS_BOX;
    if (isDead) return;
    let change = distances.nearest[to] - distances.nearest[from];
    if (this.matching !== null && !this.style.exact) change = this.matching.changeKeeping(from, to);
    else if (this.matching !== null) {
      if (this.lifted !== from) this.matching.lift(from);
      this.lifted = from;
      change = this.matching.costAt(to) - this.estimate;
    }
    const priority = Math.max(Math.min(base + change * this.style.estimate, MOST_PRIORITY), 0);
    this.queue.push(priority, state, move);
  }
}

/** Searches by single pushes or pulls, to the end. */
export function* singleSteps(space: SearchSpace, shared: SharedTables, style: PushStyle): Run {
  const matching = shared.matchingTo(space.distances);
  for (;;) {
    // Larger dead groups would not stop what is already under way, so the search starts again with them.
    const size = space.deadGroupSize;
    const search = new PushSearch(space, style, matching, shared.position);
    yield* advance(shared.effort, search, Infinity, () => space.deadGroupSize > size);
    search.release();
    if (!search.isLive) return search.finish ?? (space.pull && shared.hasSpareGoals ? null : UNSOLVABLE);
  }
}
