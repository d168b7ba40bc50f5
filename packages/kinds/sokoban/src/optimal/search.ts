// The search that proves the fewest pushes or the fewest moves.
import { BucketQueue, type Budget } from "@solveyard/solver";
import { type Board, FREE } from "../search/board.ts";
import type { Effort } from "../search/effort.ts";
import { Position } from "../search/position.ts";
import { CountedWalk, FreeWalk, OUT_OF_REACH, type Walk } from "../search/walk.ts";
import { BoxStates } from "./bound/box-states.ts";
import { PushBound } from "./bound/push-bound.ts";
import { CanonicalForms } from "./canonical.ts";
import { Estimator } from "./estimator.ts";
import { GroupSchedule } from "./group-schedule.ts";
import {
  AHEAD,
  BACKWARD,
  BEHIND,
  BOXES,
  CLOSED,
  COST,
  FORWARD,
  NO_NODE,
  NodeTable,
  PLAYER_SHIFT,
  SIBLING,
  STATE,
  TURN_SHIFT,
} from "./node-table.ts";
import { type Meeting, pushesThrough } from "./path.ts";
import { Successors } from "./successors.ts";
import { type Symmetry, symmetriesOf } from "./symmetry.ts";

const NO_SOLUTION = 0x3fffffff;

/**
 * A* from both ends at once: BAE* (Sadhukhan, 2013), which is two-way Dijkstra over costs that the two bounds reduce.
 *
 * A node's priority is twice its cost, plus its bound to the far end, minus its bound to its own end, counted from the
 * bound of the start. Both bounds are consistent, so priorities never fall along a path. If a cheaper solution than the
 * best so far exists, each search has an open node on it, the forward one first, and their priorities add up to at most
 * twice its excess over the start's bound. So the lowest priorities of the two queues bound every solution not yet found.
 *
 * Spare goals give too many solved positions to start from, and then this is plain A*.
 */
export class ShortestSearch {
  /** Whether the search has yet to prove its best solution optimal, or that there is none. */
  isLive = false;
  private bound = 0;
  private readonly budget: Budget;
  private boundOfStart = 0;
  private bestCost = NO_SOLUTION;
  private best: Meeting | null = null;
  private expansions = 0;
  private isEstimated = false;
  private readonly twoWay: boolean;
  /** With no spare goals, every push changes the colour of one box's square, so all solutions have one parity. */
  private readonly parityMask: number;
  private readonly nodes: NodeTable;
  private readonly forward: BucketQueue;
  private readonly backward: BucketQueue;
  private readonly position: Position;
  private readonly forms: CanonicalForms;
  private readonly walk: Walk;
  private readonly symmetries: readonly Symmetry[];
  private readonly forwardEstimator: Estimator;
  private readonly backwardEstimator: Estimator;
  /** 1 for a square that no starting box can be pushed to. */
  private readonly barred: Uint8Array;
  private readonly schedule: GroupSchedule;
  private readonly successors: Successors;

  /** An `eagerness` above 1 has dead groups learnt that much sooner. */
  constructor(
    private readonly board: Board,
    measure: "pushes" | "moves",
    private readonly effort: Effort,
    eagerness = 1,
  ) {
    const { budget } = effort;
    this.budget = budget;
    this.twoWay = board.goals.length === board.boxes.length;
    this.parityMask = this.twoWay && measure === "pushes" ? 1 : 0;
    this.nodes = new NodeTable(budget, (board.size + 31) >> 5);
    this.forward = new BucketQueue(budget);
    this.backward = new BucketQueue(budget);
    const boxStates = new BoxStates(board);
    this.symmetries = symmetriesOf(board, boxStates);
    this.position = new Position(board);
    this.forms = new CanonicalForms(this.position, this.nodes, this.symmetries);
    this.walk = measure === "pushes" ? new FreeWalk(board) : new CountedWalk(board);
    const players = this.symmetries.map(({ image }) => image[board.player]);
    const toGoals = new PushBound(board, boxStates, "goals", budget);
    const toStart = new PushBound(board, boxStates, "start", budget);
    const { boxes } = this.position;
    this.forwardEstimator = new Estimator(boxStates, boxes, toGoals, this.twoWay ? toStart : null, budget);
    this.backwardEstimator = new Estimator(boxStates, boxes, toStart, toGoals, budget);
    this.barred = toStart.dead;
    this.schedule = new GroupSchedule(board, [toGoals.dead, toStart.dead], players, budget, eagerness);
    this.successors = new Successors(board, this.position, this.walk, toGoals.dead, this.effort);
  }

  /** No solution costs less. It is infinite if there is none. */
  get lowerBound(): number {
    return this.bound === NO_SOLUTION ? Infinity : this.bound;
  }

  /** Call once, before the first `step`. */
  start(): void {
    const hasStart = this.startForward();
    if (hasStart && this.twoWay) this.startBackward();
    this.judge(hasStart && this.forward.pop() && (!this.twoWay || this.backward.pop()));
  }

  step(): void {
    const { forward, backward } = this;
    const queue = this.twoWay && backward.size < forward.size ? backward : forward;
    this.expand(queue.first);
    if (this.expansions >= this.schedule.dueAt) this.learn();
    this.judge(queue.pop());
  }

  /** Tells the search of a solution that was found elsewhere, so that it looks only for cheaper ones. */
  beat(cost: number): void {
    if (cost >= this.bestCost) return;
    this.bestCost = cost;
    this.best = null;
  }

  /** The pushes of the cheapest solution found, which has at least one. Null if there is none, or none beat `beat`'s. */
  solution(): number[] | null {
    return this.best && pushesThrough(this.best, this.nodes, this.board, this.symmetries);
  }

  /** Updates the bound from the heads of the queues. Once either runs dry, it has met the other wherever it can. */
  private judge(isOpen: boolean): void {
    const excess = (this.forward.priority + this.backward.priority + 1) >> 1;
    const open = isOpen ? this.boundOfStart + excess + (excess & this.parityMask) : NO_SOLUTION;
    this.bound = Math.min(this.bestCost, open);
    this.isLive = this.bound < this.bestCost;
  }

  private learn(): void {
    this.schedule.learn(this.expansions, this.nodes, this.position);
    this.successors.groups = this.schedule.groups;
  }

  private startForward(): boolean {
    const { board, forwardEstimator: estimator, nodes } = this;
    const arrangement = this.forms.place(board.boxes);
    if (!estimator.estimate(board.player)) return false;
    this.boundOfStart = this.bound = estimator.ahead;
    const root = nodes.add(arrangement, NO_NODE, 0, board.player << PLAYER_SHIFT, estimator.ahead, 0);
    // A solved start must neither count as a meeting nor hide the nodes that come back to it.
    if (estimator.ahead === 0) nodes.newest[arrangement] = NO_NODE;
    this.expand(root);
    return true;
  }

  /** A solution ends with the player next to the box just pushed, and free floor behind. */
  private startBackward(): void {
    const { next, goals } = this.board;
    const { occupied } = this.position;
    const arrangement = this.forms.place(goals);
    for (let choice = 0; choice < goals.length * 4; choice++) {
      const player = next[goals[choice >> 2] * 4 + (choice & 3)];
      if (occupied[next[player * 4 + (choice & 3)]] !== FREE || occupied[player] !== FREE) continue;
      if (!this.backwardEstimator.estimate(player)) continue;
      this.enqueue(arrangement, NO_NODE, 0, (player << PLAYER_SHIFT) | BACKWARD, this.backwardEstimator);
    }
  }

  private expand(node: number): void {
    const { position, walk, successors } = this;
    const { data } = this.nodes;
    const state = data[node + STATE];
    const side = state & BACKWARD;
    if (state & CLOSED || data[node + COST] + data[node + AHEAD] >= this.bestCost) return;
    this.effort.add(20 + (this.board.size >> 1));
    this.forms.load(data[node + BOXES]);
    walk.fill(position.occupied, state >> PLAYER_SHIFT);
    if (!this.compare(node)) return;
    data[node + STATE] |= CLOSED;
    this.budget.explore();
    this.isEstimated = false;
    this.expansions++;
    const count = side === BACKWARD ? successors.listPulls(this.barred) : successors.listPushes();
    this.effort.add(count * (20 + position.count * 2));
    for (let at = 0; at < count; at++) this.follow(node, successors.moves[at], side);
  }

  /**
   * Holds a node against all others of its arrangement. One from the other search makes a solution. Of two from the same
   * search, one is useless if walking over from the other costs no more. Returns false if that one is this node.
   */
  private compare(node: number): boolean {
    const { data, newest } = this.nodes;
    const side = data[node + STATE] & BACKWARD;
    const cost = data[node + COST];
    for (let other = newest[data[node + BOXES]]; other !== NO_NODE; other = data[other + SIBLING]) {
      if (other === node) continue;
      const state = data[other + STATE];
      const turn = this.nearestImage(state >> PLAYER_SHIFT);
      const steps = this.walk.costTo(this.symmetries[turn].image[state >> PLAYER_SHIFT]);
      if (steps === OUT_OF_REACH) continue;
      const otherCost = data[other + COST];
      if ((state & BACKWARD) !== side) {
        if (side === FORWARD) this.meet(node, other, this.symmetries[turn].image, cost + steps + otherCost);
        else this.meet(other, node, this.symmetries[turn].source, cost + steps + otherCost);
      } else if (state & CLOSED && otherCost + steps <= cost) return false;
      else if (cost + steps <= otherCost) data[other + STATE] |= CLOSED;
    }
    return true;
  }

  /** Where the boxes are their own image, a player counts as being on each image of its square. Picks the symmetry. */
  private nearestImage(player: number): number {
    const { symmetries, walk } = this;
    let nearest = 0;
    for (let rest = this.forms.ownSymmetries; rest !== 0; rest &= rest - 1) {
      const turn = 31 - Math.clz32(rest & -rest);
      if (walk.costTo(symmetries[turn].image[player]) < walk.costTo(symmetries[nearest].image[player])) nearest = turn;
    }
    return nearest;
  }

  private meet(forward: number, backward: number, view: Int16Array, cost: number): void {
    if (cost >= this.bestCost) return;
    this.bestCost = cost;
    this.best = { forward, backward, view };
  }

  /** Makes a push or a pull, and files the node that it leads to. */
  private follow(parent: number, move: number, side: number): void {
    const { next } = this.board;
    const box = move >> 2;
    const direction = move & 3;
    const from = this.position.boxes[box];
    const to = next[from * 4 + direction];
    const stand = side === FORWARD ? next[from * 4 + (direction ^ 2)] : to;
    const player = next[stand * 4 + direction];
    const cost = this.nodes.data[parent + COST] + this.walk.costTo(stand) + 1;
    const arrangement = this.forms.arrangementAfter(from, to);
    const { turn } = this.forms;
    const { image, turns } = this.symmetries[turn];
    const state = (image[player] << PLAYER_SHIFT) | (turn << TURN_SHIFT) | side | turns[direction];
    if (!this.improves(arrangement, state, cost)) return;
    const estimator = side === FORWARD ? this.forwardEstimator : this.backwardEstimator;
    if (!this.recall(estimator, arrangement, side, box, to, player)) {
      this.isEstimated ||= estimator.estimate(this.nodes.data[parent + STATE] >> PLAYER_SHIFT);
      if (!estimator.estimateAfter(box, to, player)) return;
    }
    if (cost + estimator.ahead >= this.bestCost) return;
    const node = this.enqueue(arrangement, parent, cost, state, estimator);
    if (side === FORWARD && estimator.ahead === 0) this.meet(node, NO_NODE, image, cost);
  }

  /** Whether a cost beats the same search's earlier nodes with the player on the same square, which it then closes. */
  private improves(arrangement: number, state: number, cost: number): boolean {
    const { data, newest } = this.nodes;
    for (let other = newest[arrangement]; other !== NO_NODE; other = data[other + SIBLING]) {
      if ((data[other + STATE] ^ state) & (BACKWARD | (-1 << PLAYER_SHIFT))) continue;
      if (data[other + COST] <= cost) return false;
      data[other + STATE] |= CLOSED;
    }
    return true;
  }

  /** Gives the estimator a child's bounds if an earlier node has them already, which spares the matching. */
  private recall(
    estimator: Estimator,
    arrangement: number,
    side: number,
    box: number,
    to: number,
    player: number,
  ): boolean {
    const { data, newest } = this.nodes;
    const other = newest[arrangement];
    if (other === NO_NODE || (data[other + STATE] & BACKWARD) !== side) return false;
    const otherPlayer = this.symmetries[this.forms.turn].source[data[other + STATE] >> PLAYER_SHIFT];
    if (!estimator.agreeAfter(box, to, player, otherPlayer)) return false;
    estimator.ahead = data[other + AHEAD];
    estimator.behind = data[other + BEHIND];
    return true;
  }

  private enqueue(
    arrangement: number,
    parent: number,
    cost: number,
    state: number,
    { ahead, behind }: Estimator,
  ): number {
    const node = this.nodes.add(arrangement, parent, cost, state, ahead, behind);
    const priority = this.twoWay
      ? 2 * cost + ahead - behind - this.boundOfStart
      : 2 * (cost + ahead - this.boundOfStart);
    const queue = state & BACKWARD ? this.backward : this.forward;
    // Taking a node early is harmless, and one that may join the other search can end this one at once.
    queue.push(this.mayMeet(node) ? queue.priority : priority, node, 0);
    return node;
  }

  private mayMeet(node: number): boolean {
    const { data } = this.nodes;
    for (let other = data[node + SIBLING]; other !== NO_NODE; other = data[other + SIBLING]) {
      const isOpposite = (data[other + STATE] ^ data[node + STATE]) & BACKWARD;
      if (isOpposite && data[other + COST] + data[node + COST] <= this.bound) return true;
    }
    return false;
  }
}
