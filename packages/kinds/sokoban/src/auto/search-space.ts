// A level can be searched forwards, by pushing from the start, or backwards, by pulling from the goals. This file holds
// what all searches in one direction share, and tells when the two directions meet.

import { ABSENT } from "@solveyard/solver";
import { FREE } from "../search/board.ts";
import type { Distances } from "../search/distances.ts";
import type { Effort } from "../search/effort.ts";
import { Freeze } from "../search/freeze.ts";
import { Patterns } from "../search/groups/patterns.ts";
import { moveOf, sideOf, toOf } from "../search/move.ts";
import type { Position } from "../search/position.ts";
import { keyWords } from "../search/position-key.ts";
import type { Slices } from "../search/scheduler.ts";
import { DEAD, NO_PARENT, PASSED, SearchTree, UNTESTED } from "../search/search-tree.ts";
import { NO_CORRAL, Survey } from "../search/survey.ts";
import { type Deadlocks, PullDeadlocks, PushDeadlocks } from "./deadlocks.ts";
import { Visits } from "./novelty.ts";
import type { Part } from "./parts.ts";

/** What all the spaces of a level work with. */
export interface SpaceContext {
  effort: Effort;
  position: Position;
  without: Part;
}

/** One direction through a level: pushing from the start, or pulling from the goals. Its searches share all this. */
export class SearchSpace {
  tree: SearchTree;
  visits: Visits;
  roots: number[] = [];
  /** The space that this one's searches may meet. */
  opposite: SearchSpace | null = null;
  /** Every dead group of up to this many boxes is in `deadGroups`. */
  deadGroupSize = 1;
  /** The best state of the round that ended last, whatever its strategy. State 0 is a root. */
  lead = 0;
  readonly effort: Effort;
  private readonly without: Part;
  private readonly freeze: Freeze | null;
  private madeSurvey: Survey | null = null;
  private tests: Deadlocks | null = null;
  /** The states that are known to complete a solution. */
  private finishing: number[] = [];

  /** `origin` is where the boxes begin, and `distances` lead to where they must end. */
  constructor(
    readonly pull: boolean,
    readonly origin: Int16Array,
    readonly distances: Distances,
    { effort, position, without }: SpaceContext,
    public deadGroups = new Patterns(distances.board, effort),
  ) {
    const { board, dead } = distances;
    this.effort = effort;
    this.without = without;
    this.freeze = pull || without === "freezing" ? null : new Freeze(board, dead);
    this.tree = new SearchTree(effort.budget, keyWords(board));
    this.visits = new Visits(effort.budget);
    this.addRoots(position);
  }

  get deadlocks(): Deadlocks {
    this.tests ??= new (this.pull ? PullDeadlocks : PushDeadlocks)(this, this.without);
    return this.tests;
  }

  /** One that this space's searches share. A search that aims it at targets needs its own. */
  get survey(): Survey {
    this.madeSurvey ??= this.newSurvey();
    return this.madeSurvey;
  }

  newSurvey(): Survey {
    return new Survey(this.distances.board, this.distances.dead, this.effort);
  }

  /** The number of the survey's moves that go into a corral that must be dealt with, or `NO_CORRAL`. */
  findForcedPushes(survey: Survey): number {
    return this.pull || this.without === "pi-corrals" ? NO_CORRAL : survey.findForcedPushes();
  }

  /** The move for one of a survey's pushes or pulls. */
  moveOf(step: number): number {
    return moveOf(step >> 2, this.distances.board.next[step], (step & 3) ^ (this.pull ? 0 : 2));
  }

  /** The cheap deadlock tests, for a box that has just arrived on `square` with the player at this side. */
  isFatal(occupied: Uint8Array, square: number, side: number): boolean {
    return this.freeze?.check(occupied, square) || this.deadGroups.has(occupied, square, side);
  }

  /**
   * The state of the refreshed position that a move has led to, or null if the move completes a solution. Every search
   * that comes to such a position is told so, and not only the first: that one may have to wait for its next turn to
   * report it, while a complete search passes over the position, runs out, and calls the level unsolvable.
   */
  enter(position: Position, parent: number, move: number): number | null {
    const known = this.tree.table.count;
    const state = this.tree.add(position.key, parent, move);
    // A state that is not new has been tried against the other space, unless it is the root of a circular solution.
    const isUntried = state === known || state < this.roots.length;
    if (isUntried && this.finishes(position)) this.finishing.push(state);
    return this.finishing.length > 0 && this.finishing.includes(state) ? null : state;
  }

  /** Makes `position` that of a state, and refreshes it. */
  load(state: number, position: Position): void {
    position.load(this.tree.table, state);
    this.refresh(position);
  }

  refresh(position: Position, survey = this.survey): void {
    position.refreshBy(survey);
    this.effort.add(6 + (position.count >> 3));
  }

  boxesOf(state: number, position: Position): Int16Array {
    this.load(state, position);
    return position.boxes.slice();
  }

  /** Plays legal moves from a state, and returns the last state, unless one of them completes a solution. */
  follow(start: number, moves: Iterable<number>, position: Position): Finish | number {
    let state = start;
    position.load(this.tree.table, state);
    for (const move of moves) {
      position.play(move);
      this.refresh(position);
      const next = this.enter(position, state, move);
      if (next === null) return { space: this, state, move };
      state = next;
    }
    return state;
  }

  /** Drops all that the searches have found, without telling the budget. The roots keep their numbers. */
  forget(position: Position): void {
    this.tree = new SearchTree(this.effort.budget, keyWords(position.board));
    this.visits = new Visits(this.effort.budget);
    this.deadGroups = new Patterns(position.board, this.effort);
    this.deadGroupSize = 1;
    this.tests = null;
    this.madeSurvey = null;
    this.finishing = [];
    this.lead = 0;
    this.roots = [];
    this.addRoots(position);
  }

  /**
   * Makes a round's best state the lead, and returns it. The deadlock tests may have learnt more since its line was
   * played, and they look further into what they are asked again, so the line is cut before its first dead position.
   */
  takeLead(best: number, position: Position): number {
    const { tree } = this;
    this.lead = best;
    if (this.without === "retesting") return best;
    for (const state of tree.statesTo(best)) {
      const move = tree.moveTo(state);
      this.load(state, position);
      if (!this.isFatal(position.occupied, toOf(move), sideOf(move)) && !this.deadlocks.isDead(position, move))
        continue;
      tree.statuses[state] = DEAD;
      this.lead = tree.parentOf(state);
      break;
    }
    return this.lead;
  }

  /** Runs the costly deadlock tests on a state once, however many searches come to it. */
  isDead(state: number, position: Position, move: number): boolean {
    const { statuses } = this.tree;
    if (statuses[state] === UNTESTED) statuses[state] = this.deadlocks.isDead(position, move) ? DEAD : PASSED;
    return statuses[state] === DEAD;
  }

  private addRoots(position: Position): void {
    const { pull, origin, effort } = this;
    const { board } = position;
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

  /** Whether a refreshed position completes a solution. */
  private finishes(position: Position): boolean {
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

export const UNSOLVABLE = "unsolvable";

export type RunResult = Finish | typeof UNSOLVABLE;

/** A strategy at work. It is a generator, which yields so that the others get their turns. */
export type Run = Slices<RunResult>;
