import type { Budget } from "../../core/budget.ts";
import { type Board, FREE } from "../search/board.ts";
import { BucketQueue } from "../search/bucket-queue.ts";
import { Estimator } from "./estimator.ts";
import { Position } from "./position.ts";
import { Successors } from "./successors.ts";
import {
  BACKWARD,
  BOUND_FROM_START,
  BOUND_TO_GOALS,
  BOXES,
  CLOSED,
  COST,
  DIRECTION,
  FORWARD,
  NO_VISIT,
  PLAYER_SHIFT,
  SIBLING,
  STATE,
  Visits,
} from "./visits.ts";
import { CountedWalk, FreeWalk, OUT_OF_REACH, type Walk } from "./walk.ts";

const NO_SOLUTION = 0x3fffffff;

/**
 * A* from both ends at once: BAE* (Sadhukhan, 2013), which is two-way Dijkstra over costs that the two bounds reduce.
 *
 * A visit's priority is twice its cost, plus its bound to the far end, minus its bound to its own end, counted from the
 * bound of the start. Both bounds are consistent, so priorities never fall along a path. If a cheaper solution than the
 * best so far exists, each search has an open visit on it, the forward one first, and their priorities add up to at most
 * twice its excess over the start's bound. So the lowest priorities of the two queues bound every solution not yet found.
 *
 * Spare goals give too many solved positions to start from, and then this is plain A*.
 */
export class ShortestSearch {
  /** No solution costs less. */
  lowerBound = 0;
  private boundOfStart = 0;
  private bestCost = NO_SOLUTION;
  private bestForward = NO_VISIT;
  private bestBackward = NO_VISIT;
  private isEstimated = false;
  private readonly twoWay: boolean;
  /** With no spare goals, every push changes the colour of one box's square, so all solutions have one parity. */
  private readonly parityMask: number;
  private readonly visits: Visits;
  private readonly forward: BucketQueue;
  private readonly backward: BucketQueue;
  private readonly position: Position;
  private readonly walk: Walk;
  private readonly estimator: Estimator;
  private readonly successors: Successors;

  constructor(
    private readonly board: Board,
    measure: "pushes" | "moves",
    private readonly budget: Budget,
  ) {
    this.twoWay = board.goals.length === board.boxes.length;
    this.parityMask = this.twoWay && measure === "pushes" ? 1 : 0;
    this.visits = new Visits(budget, (board.size + 31) >> 5);
    this.forward = new BucketQueue(budget);
    this.backward = new BucketQueue(budget);
    this.position = new Position(board, this.visits);
    this.walk = measure === "pushes" ? new FreeWalk(board) : new CountedWalk(board);
    this.estimator = new Estimator(board, this.position.boxes, this.twoWay, budget);
    this.successors = new Successors(board, this.position, this.walk, this.estimator.goalBound.dead);
  }

  /** The pushes of a cheapest solution that has at least one, or null if there is none. */
  run(): number[] | null {
    const { forward, backward, twoWay } = this;
    if (!this.startForward()) return null;
    if (twoWay) this.startBackward();
    // Once either search runs dry, it has met the other wherever it can.
    for (let open = forward.pop() && (!twoWay || backward.pop()); open; ) {
      const excess = (forward.priority + backward.priority + 1) >> 1;
      this.lowerBound = Math.min(this.bestCost, this.boundOfStart + excess + (excess & this.parityMask));
      if (this.lowerBound === this.bestCost) break;
      const queue = twoWay && backward.size < forward.size ? backward : forward;
      this.expand(queue.first);
      open = queue.pop();
    }
    if (this.bestCost === NO_SOLUTION) return null;
    this.lowerBound = this.bestCost;
    return this.visits.pushesBetween(this.bestForward, this.bestBackward, this.board.next);
  }

  private startForward(): boolean {
    const { board, estimator, visits } = this;
    const arrangement = this.position.place(board.boxes);
    if (!estimator.estimate(board.player)) return false;
    this.boundOfStart = this.lowerBound = estimator.toGoals;
    const root = visits.add(arrangement, NO_VISIT, 0, board.player << PLAYER_SHIFT, estimator.toGoals, 0);
    // A solved start must neither count as a meeting nor hide the visits that come back to it.
    if (estimator.toGoals === 0) visits.newest[arrangement] = NO_VISIT;
    this.expand(root);
    return true;
  }

  /** A solution ends with the player next to the box just pushed, and free floor behind. */
  private startBackward(): void {
    const { next, goals } = this.board;
    const { occupied } = this.position;
    const arrangement = this.position.place(goals);
    for (let choice = 0; choice < goals.length * 4; choice++) {
      const player = next[goals[choice >> 2] * 4 + (choice & 3)];
      if (occupied[next[player * 4 + (choice & 3)]] !== FREE || occupied[player] !== FREE) continue;
      if (this.estimator.estimate(player)) this.enqueue(arrangement, NO_VISIT, 0, (player << PLAYER_SHIFT) | BACKWARD);
    }
  }

  private expand(visit: number): void {
    const { position, walk, successors } = this;
    const { data } = this.visits;
    const state = data[visit + STATE];
    const side = state & BACKWARD;
    const bound = data[visit + (side === FORWARD ? BOUND_TO_GOALS : BOUND_FROM_START)];
    if (state & CLOSED || data[visit + COST] + bound >= this.bestCost) return;
    this.budget.work(1 + (this.board.size >> 4));
    position.load(data[visit + BOXES]);
    walk.fill(position.occupied, state >> PLAYER_SHIFT);
    if (!this.compare(visit)) return;
    this.budget.explore();
    this.isEstimated = false;
    const { startBound } = this.estimator;
    const count = side === BACKWARD && startBound ? successors.listPulls(startBound.dead) : successors.listPushes();
    for (let at = 0; at < count; at++) this.follow(visit, successors.moves[at], side);
  }

  /**
   * Holds a visit against all others to its arrangement. One from the other search makes a solution. Of two from the same
   * search, one is useless if walking over from the other costs no more. Returns false if that one is this visit.
   */
  private compare(visit: number): boolean {
    const { data, newest } = this.visits;
    const side = data[visit + STATE] & BACKWARD;
    const cost = data[visit + COST];
    for (let other = newest[data[visit + BOXES]]; other !== NO_VISIT; other = data[other + SIBLING]) {
      const state = data[other + STATE];
      const steps = this.walk.costTo(state >> PLAYER_SHIFT);
      if (steps === OUT_OF_REACH) continue;
      const otherCost = data[other + COST];
      if ((state & BACKWARD) !== side) {
        this.meet(side === FORWARD ? visit : other, side === FORWARD ? other : visit, cost + steps + otherCost);
      } else if (state & CLOSED && otherCost + steps <= cost) return false;
      else if (cost + steps <= otherCost) data[other + STATE] |= CLOSED;
    }
    return true;
  }

  private meet(forward: number, backward: number, cost: number): void {
    if (cost >= this.bestCost) return;
    this.bestCost = cost;
    this.bestForward = forward;
    this.bestBackward = backward;
  }

  /** Makes a push or a pull, and files the visit that it leads to. */
  private follow(parent: number, move: number, side: number): void {
    const { next } = this.board;
    const box = move >> 2;
    const direction = move & 3;
    const from = this.position.boxes[box];
    const to = next[from * 4 + direction];
    const stand = side === FORWARD ? next[from * 4 + (direction ^ 2)] : to;
    const player = next[stand * 4 + direction];
    const cost = this.visits.data[parent + COST] + this.walk.costTo(stand) + 1;
    const state = (player << PLAYER_SHIFT) | side | direction;
    const arrangement = this.position.arrangementAfter(box, to);
    if (!this.improves(arrangement, state, cost) || !this.estimate(parent, arrangement, box, to, player)) return;
    const bound = side === FORWARD ? this.estimator.toGoals : this.estimator.fromStart;
    if (cost + bound >= this.bestCost) return;
    const visit = this.enqueue(arrangement, parent, cost, state);
    if (side === FORWARD && bound === 0) this.meet(visit, NO_VISIT, cost);
  }

  /** Whether a cost beats the same search's earlier visits with the player on the same square, which it then closes. */
  private improves(arrangement: number, state: number, cost: number): boolean {
    const { data, newest } = this.visits;
    for (let other = newest[arrangement]; other !== NO_VISIT; other = data[other + SIBLING]) {
      if ((data[other + STATE] ^ state) & ~(CLOSED | DIRECTION)) continue;
      if (data[other + COST] <= cost) return false;
      data[other + STATE] |= CLOSED;
    }
    return true;
  }

  /** Leaves a child's bounds in the estimator. An earlier visit often has them already, which spares the matching. */
  private estimate(parent: number, arrangement: number, box: number, to: number, player: number): boolean {
    const { estimator } = this;
    const { data, newest } = this.visits;
    const other = newest[arrangement];
    if (other !== NO_VISIT && estimator.agreeAfter(box, to, player, data[other + STATE] >> PLAYER_SHIFT)) {
      estimator.toGoals = data[other + BOUND_TO_GOALS];
      estimator.fromStart = data[other + BOUND_FROM_START];
      return true;
    }
    this.isEstimated ||= estimator.estimate(data[parent + STATE] >> PLAYER_SHIFT);
    return estimator.estimateAfter(box, to, player);
  }

  private enqueue(arrangement: number, parent: number, cost: number, state: number): number {
    const { toGoals, fromStart } = this.estimator;
    const visit = this.visits.add(arrangement, parent, cost, state, toGoals, fromStart);
    if (state & BACKWARD) this.backward.push(2 * cost + fromStart - toGoals - this.boundOfStart, visit, 0);
    else if (this.twoWay) this.forward.push(2 * cost + toGoals - fromStart - this.boundOfStart, visit, 0);
    else this.forward.push(2 * (cost + toGoals - this.boundOfStart), visit, 0);
    return visit;
  }
}
