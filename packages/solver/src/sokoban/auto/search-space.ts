// A level can be searched forwards, by pushing from the start, or backwards, by pulling from the goals. This file holds
// what all searches in one direction share, and tells when the two directions meet.

import { ABSENT } from "../../search/state-table.ts";
import { FREE } from "../search/board.ts";
import type { Distances } from "../search/distances.ts";
import type { Effort } from "../search/effort.ts";
import { Patterns } from "../search/groups/patterns.ts";
import type { Position } from "../search/position.ts";
import { keyWords } from "../search/position-key.ts";
import { DEAD, NO_PARENT, PASSED, SearchTree, UNTESTED } from "../search/search-tree.ts";
import { type Deadlocks, PullDeadlocks, PushDeadlocks } from "./deadlocks.ts";

/** One direction through a level: pushing from the start, or pulling from the goals. Its searches share all this. */
export class SearchSpace {
  readonly tree: SearchTree;
  readonly roots: number[] = [];
  /** The space that this one's searches may meet. */
  opposite: SearchSpace | null = null;
  /** Every dead group of up to this many boxes is in `deadGroups`. */
  deadGroupSize = 1;
  private tests: Deadlocks | null = null;

  /** `origin` is where the boxes begin, and `distances` lead to where they must end. */
  constructor(
    readonly pull: boolean,
    readonly origin: Int16Array,
    readonly distances: Distances,
    readonly effort: Effort,
    position: Position,
    readonly deadGroups = new Patterns(distances.board, effort),
  ) {
    const { board } = distances;
    this.tree = new SearchTree(effort.budget, keyWords(board));
    const covered = board.occupancy(origin);
    // A solution may end with the player in any region.
    for (let player = pull ? 0 : board.player; player < board.size; player++) {
      if (covered[player] !== FREE) continue;
      position.set(origin, player);
      this.roots.push(this.tree.add(position.key, NO_PARENT, 0));
      if (!pull) break;
      for (let at = 0; at < position.reach.count; at++) covered[position.reach.squares[at]] = 1;
      effort.add(board.size >> 2);
    }
  }

  get deadlocks(): Deadlocks {
    this.tests ??= new (this.pull ? PullDeadlocks : PushDeadlocks)(this.distances, this.effort, this.deadGroups);
    return this.tests;
  }

  /** Runs the deadlock tests on a state once, however many searches come to it. */
  isDead(state: number, position: Position, move: number): boolean {
    const { statuses } = this.tree;
    if (statuses[state] === UNTESTED) statuses[state] = this.deadlocks.isDead(position, move) ? DEAD : PASSED;
    return statuses[state] === DEAD;
  }

  /** Whether a refreshed position completes a solution. */
  finishes(position: Position): boolean {
    if (this.opposite !== null && this.opposite.tree.table.find(position.key) !== ABSENT) return true;
    return !this.pull && position.allOn(position.board.isGoal);
  }
}

/** The last move of a solution, and the state of the space's tree that it is played from. */
export interface Finish {
  space: SearchSpace;
  state: number;
  move: number;
}
