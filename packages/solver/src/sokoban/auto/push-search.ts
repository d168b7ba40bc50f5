import { FREE, HAS_BOX } from "../search/board.ts";
import { BucketQueue } from "../search/bucket-queue.ts";
import { Freeze } from "../search/freeze.ts";
import { NO_CORRAL, PiCorral } from "../search/pi-corral.ts";
import type { Assignment } from "./assignment.ts";
import type { Course, Finish } from "./course.ts";
import { moveOf } from "./move.ts";
import type { Position } from "./position.ts";
import { Visits } from "./trail.ts";

/** A position's priority is the sum of its pushes so far and of its estimate of those left, times these weights. */
export interface PushStyle {
  depth: number;
  estimate: number;
  /** Whether a push is rated by the best new assignment, or by the box's present target. Only the first allows `depth`. */
  exact: boolean;
  /** Whether to run the costly deadlock tests. */
  thorough: boolean;
}

const MOST_PRIORITY = 1 << 20;

/**
 * A best-first search over single pushes or pulls. It is complete: it compares positions in full and drops only those
 * that cannot be solved, so when it runs out, its course has no solution.
 */
export class PushSearch {
  finish: Finish | null = null;
  private readonly queue: BucketQueue;
  private readonly visits: Visits;
  private readonly freeze: Freeze;
  private readonly corral: PiCorral;
  private estimate = 0;
  private lifted = -1;

  /** Without an assignment, the estimate is the sum of the distances to the nearest targets. */
  constructor(
    private readonly course: Course,
    private readonly style: PushStyle,
    private readonly assignment: Assignment | null,
    private readonly position: Position,
  ) {
    const { board, dead } = course.distances;
    this.queue = new BucketQueue(course.effort.budget);
    this.visits = new Visits(course.effort.budget);
    this.freeze = new Freeze(board, dead);
    this.corral = new PiCorral(board, dead);
    for (const root of course.roots) {
      position.load(course.trail.table, root);
      position.settle();
      this.visits.visit(root);
      this.expand(root, -1);
    }
  }

  /** Whether the search has neither finished nor run out of moves. */
  get isLive(): boolean {
    return this.finish === null && this.queue.size > 0;
  }

  step(): void {
    const { course, position, queue } = this;
    queue.pop();
    const parent = queue.first;
    const move = queue.second;
    position.load(course.trail.table, parent);
    position.play(move);
    position.settle();
    course.effort.add(20 + (position.reach.count >> 1) + (position.count >> 2));
    const known = course.trail.table.count;
    const state = course.trail.add(position.key, parent, move);
    const isFirst = this.visits.visit(state);
    // A state that is not new has been tried against the other course, unless it is the root of a circular solution.
    if ((state === known || state < course.roots.length) && course.finishes(position)) {
      this.finish = { course, state: parent, move };
    } else if (isFirst && !(this.style.thorough && course.isDead(state, position, move))) {
      this.expand(state, queue.priority);
    }
  }

  release(): void {
    this.queue.release();
    this.visits.release();
  }

  private expand(state: number, priority: number): void {
    const { course, position, assignment, style } = this;
    const { boxes, count, occupied, reach } = position;
    course.effort.budget.explore();
    course.effort.add(20 + count * 3);
    this.lifted = -1;
    this.estimate = 0;
    if (assignment !== null) {
      this.estimate = assignment.update(position);
      if (assignment.isHopeless()) return;
    } else for (let box = 0; box < count; box++) this.estimate += course.distances.nearest[boxes[box]];
    const base = (priority < 0 || style.depth === 0 ? this.estimate * style.estimate : priority) + style.depth;
    const forced = course.pull || priority < 0 ? NO_CORRAL : this.corral.find(occupied, boxes, count, reach);
    for (let at = 0; at < forced; at++)
      this.offer(state, base, this.corral.pushes[at] >> 2, (this.corral.pushes[at] & 3) ^ 2);
    if (forced !== NO_CORRAL) return;
    for (let box = 0; box < count; box++) {
      for (let sides = reach.sidesOf(boxes[box]); sides !== 0; sides &= sides - 1) {
        this.offer(state, base, boxes[box], 31 - Math.clz32(sides & -sides));
      }
    }
  }

  /** Queues the push or pull of the box on `from` by the player on one side of it, if it is possible and not fatal. */
  private offer(state: number, base: number, from: number, side: number): void {
    const { pull, distances, deadSets } = this.course;
    const { occupied, board } = this.position;
    const to = board.next[from * 4 + (pull ? side : side ^ 2)];
    if (distances.dead[to] || occupied[pull ? board.next[to * 4 + side] : to] !== FREE) return;
    occupied[from] = FREE;
    occupied[to] = HAS_BOX;
    const isDead = (!pull && this.freeze.check(occupied, to)) || deadSets.has(occupied, to, side);
    occupied[to] = FREE;
    occupied[from] = HAS_BOX;
    if (isDead) return;
    let change = distances.nearest[to] - distances.nearest[from];
    if (this.assignment !== null && !this.style.exact) change = this.assignment.changeKeeping(from, to);
    else if (this.assignment !== null) {
      if (this.lifted !== from) this.assignment.lift(from);
      this.lifted = from;
      change = this.assignment.costAt(to) - this.estimate;
    }
    const priority = Math.max(Math.min(base + change * this.style.estimate, MOST_PRIORITY), 0);
    this.queue.push(priority, state, moveOf(from, to, side));
  }
}
