import { FREE } from "../search/board.ts";
import type { Distances } from "../search/distances.ts";
import { keyWords } from "../search/position-key.ts";
import { ABSENT } from "../search/state-table.ts";
import { DeadSets } from "./dead-sets.ts";
import { type Deadlocks, PullDeadlocks, PushDeadlocks } from "./deadlocks.ts";
import type { Effort } from "./effort.ts";
import type { Position } from "./position.ts";
import { DEAD, NO_PARENT, PASSED, Trail, UNTESTED } from "./trail.ts";

/** One direction through a level: pushing from the start, or pulling from the goals. Its searches share all this. */
export class Course {
  readonly trail: Trail;
  readonly roots: number[] = [];
  /** The course that this one's searches may meet. */
  opposite: Course | null = null;
  private tests: Deadlocks | null = null;

  /** `origin` is where the boxes begin, and `distances` lead to where they must end. */
  constructor(
    readonly pull: boolean,
    readonly origin: Int16Array,
    readonly distances: Distances,
    readonly effort: Effort,
    position: Position,
    readonly deadSets = new DeadSets(distances.board, effort),
  ) {
    const { board } = distances;
    this.trail = new Trail(effort.budget, keyWords(board));
    const covered = board.occupancy(origin);
    // A solution may end with the player in any region.
    for (let player = pull ? 0 : board.player; player < board.size; player++) {
      if (covered[player] !== FREE) continue;
      position.set(origin, player);
      this.roots.push(this.trail.add(position.key, NO_PARENT, 0));
      if (!pull) break;
      for (let at = 0; at < position.reach.count; at++) covered[position.reach.squares[at]] = 1;
      effort.add(board.size >> 2);
    }
  }

  get deadlocks(): Deadlocks {
    this.tests ??= new (this.pull ? PullDeadlocks : PushDeadlocks)(this.distances, this.effort, this.deadSets);
    return this.tests;
  }

  /** Runs the deadlock tests on a state once, however many searches come to it. */
  isDead(state: number, position: Position, move: number): boolean {
    const { verdicts } = this.trail;
    if (verdicts[state] === UNTESTED) verdicts[state] = this.deadlocks.isDead(position, move) ? DEAD : PASSED;
    return verdicts[state] === DEAD;
  }

  /** Whether a settled position completes a solution. */
  finishes(position: Position): boolean {
    if (this.opposite !== null && this.opposite.trail.table.find(position.key) !== ABSENT) return true;
    return !this.pull && position.allOn(position.board.isGoal);
  }
}

/** The last move of a solution, and the state of the course's trail that it is played from. */
export interface Finish {
  course: Course;
  state: number;
  move: number;
}
