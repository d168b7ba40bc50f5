// The search of `retargeting` and `repair`: greedy best-first over single pushes or pulls, with charges that keep
// it from trying unrelated moves in every combination. One is for moves that are no longer novel, and one for turning to
// another box. The last is for jumps to another part of the board, and is a soft form of the relevance cuts of Junghanns
// and Schaeffer.
import { BucketQueue, type Budget } from "@solveyard/solver";
import { moveOf, sideOf, toOf } from "../search/move.ts";
import type { Position } from "../search/position.ts";
import { DEAD, StateSet, UNTESTED } from "../search/search-tree.ts";
import { NO_CORRAL } from "../search/survey.ts";
import type { AimGuide } from "./aim-guide.ts";
import { MOST_LEVEL, Novelty } from "./novelty.ts";
import type { Finish, SearchSpace } from "./search-space.ts";

/** What is added to the rank of the position that a move leads to, in whole numbers. */
export interface NoveltyStyle {
  /** For each level of `Novelty` that the move has. Moves are counted anew whenever a line reaches a better rank. */
  novelty: number;
  /** For each level of `Visits` that the position before the move has. */
  revisit: number;
  /** A move is a jump if its box is more than this many steps from the box that moved last. */
  nearby: number;
  /** For each jump since the line last reached a better rank. */
  jump: number;
  /** For a move of another box than the last. */
  inertia: number;
  /** Whether the positions that lead to a better rank get the costly deadlock tests too, besides the one that has it. */
  testsLines: boolean;
}

/** The integers kept for each node. */
const STATE = 0;
const RANK = 1;
/** The best rank on the path to the node, and the number of jumps since it was reached. */
const BEST_RANK = 2;
const JUMPS = 3;
/** The node before, and the move from it. A start has a move that only names the player's square. */
const PARENT = 4;
const MOVE = 5;
/** The rank with the charges that all its moves bear. */
const PRIORITY = 6;
const FIELDS = 7;

const FIRST_NODES = 1024;
const NO_NODE = -1;
/** In the queue, a move is `square * 4 + direction`, with this bit if it is a jump. */
const JUMP = 1 << 30;
/** In place of a move in the queue: all the jumps from a node, which are listed only when their turn comes. */
const ALL_JUMPS = -1;
/** An entry's first number is `node * LEVELS + level`, with the level of novelty that its priority includes. */
const LEVELS = MOST_LEVEL + 1;
const MOST_NODES = Math.floor(2 ** 31 / LEVELS);
const MOST_PRIORITY = 1 << 20;

export class NoveltySearch {
  finish: Finish | null = null;
  /** The best position so far, as a state of the space's tree. */
  best = 0;
  bestRank = Infinity;
  private readonly budget: Budget;
  /** An entry is a node and a move from it. The child is made only when the entry is taken. */
  private readonly queue: BucketQueue;
  private readonly visited: StateSet;
  private readonly novelty: Novelty;
  /** `FIELDS` integers a node. */
  private nodes: Int32Array;
  private count = 0;
  private hasPruned = false;

  /** It goes on from all these states of the space's tree. */
  constructor(
    private readonly space: SearchSpace,
    private readonly guide: AimGuide,
    private readonly style: NoveltyStyle,
    private readonly position: Position,
    starts: readonly number[],
  ) {
    this.budget = space.effort.budget;
    this.queue = new BucketQueue(this.budget);
    this.visited = new StateSet(this.budget);
    this.novelty = new Novelty(this.budget);
    this.nodes = this.budget.allocate(Int32Array, FIRST_NODES * FIELDS);
    for (const state of starts) {
      position.load(space.tree.table, state);
      this.refresh();
      this.visited.add(state);
      this.expand(state, NO_NODE, 0, false);
    }
  }

  get isLive(): boolean {
    return this.finish === null && this.queue.size > 0 && this.count < MOST_NODES;
  }

  step(): void {
    const { queue } = this;
    queue.pop();
    const node = (queue.first / LEVELS) | 0;
    const entry = queue.second;
    if (this.hasPruned && this.space.tree.statuses[this.nodes[node * FIELDS + STATE]] === DEAD) return;
    if (entry === ALL_JUMPS) {
      this.listJumps(node);
      return;
    }
    // Levels only rise, so a move that has been played elsewhere meanwhile just goes back into the queue.
    const rise =
      this.novelty.levelOf(this.nodes[node * FIELDS + BEST_RANK], entry & ~JUMP) - (queue.first - node * LEVELS);
    this.space.effort.spent += 2;
    if (rise > 0) queue.push(queue.priority + rise * this.style.novelty, queue.first + rise, entry);
    else this.play(node, entry & ~JUMP, (entry & JUMP) !== 0);
  }

  release(): void {
    this.queue.release();
    this.visited.release();
    this.novelty.release();
    this.budget.release(this.nodes.byteLength);
  }

  private refresh(): void {
    this.space.refresh(this.position, this.guide.survey);
  }

  private play(node: number, step: number, isJump: boolean): void {
    const { space, position } = this;
    const move = space.moveOf(step);
    const parent = this.nodes[node * FIELDS + STATE];
    position.load(space.tree.table, parent);
    position.play(move);
    space.effort.add(6);
    if (space.isFatal(position.occupied, toOf(move), sideOf(move))) return;
    this.refresh();
    space.effort.add(8);
    this.novelty.count(this.nodes[node * FIELDS + BEST_RANK], step);
    const state = space.enter(position, parent, move);
    if (state === null) this.finish = { space, state: parent, move };
    else if (this.visited.add(state) && space.tree.statuses[state] !== DEAD) this.expand(state, node, move, isJump);
  }

  private expand(state: number, parent: number, move: number, isJump: boolean): void {
    const { space, position, style } = this;
    this.budget.explore();
    space.effort.add(14 + (position.count >> 2));
    const rank = this.guide.rate();
    const isBetter = parent === NO_NODE || rank < this.nodes[parent * FIELDS + BEST_RANK];
    // The costly tests are kept for progress, where an unnoticed deadlock would draw the search in.
    const isProgress = isBetter && parent !== NO_NODE;
    if (isProgress && space.isDead(state, position, move)) {
      this.testLine(parent);
      return;
    }
    const node = this.count++;
    if (node * FIELDS === this.nodes.length) this.nodes = this.budget.grow(this.nodes, node * FIELDS * 2);
    const { nodes } = this;
    const at = node * FIELDS;
    nodes[at + STATE] = state;
    nodes[at + RANK] = rank;
    nodes[at + BEST_RANK] = isBetter ? rank : nodes[parent * FIELDS + BEST_RANK];
    nodes[at + JUMPS] = isBetter ? 0 : nodes[parent * FIELDS + JUMPS] + +isJump;
    nodes[at + PRIORITY] = rank + nodes[at + JUMPS] * style.jump + space.visits.add(state) * style.revisit;
    nodes[at + PARENT] = parent;
    nodes[at + MOVE] = parent === NO_NODE ? moveOf(position.player, position.player, 0) : move;
    this.listMoves(node, parent === NO_NODE ? NO_CORRAL : space.findForcedPushes(this.guide.survey));
    if (isProgress && !space.pull) this.testLine(parent);
    this.noteRank(node);
  }

  private noteRank(node: number): void {
    const state = this.nodes[node * FIELDS + STATE];
    const rank = this.nodes[node * FIELDS + RANK];
    if (rank >= this.bestRank || this.space.tree.statuses[state] === DEAD) return;
    this.best = state;
    this.bestRank = rank;
  }

  /**
   * Runs the costly tests on a node and on those before it that have not had them. The tests for pushes look only around the
   * box that has just moved, so progress elsewhere can hide a deadlock. Those for pulls see the whole board.
   */
  private testLine(last: number): void {
    const { nodes, space, position } = this;
    if (!this.style.testsLines) return;
    let firstDead = NO_NODE;
    for (let node = last; nodes[node * FIELDS + PARENT] !== NO_NODE; node = nodes[node * FIELDS + PARENT]) {
      const state = nodes[node * FIELDS + STATE];
      if (space.tree.statuses[state] !== UNTESTED) break;
      space.load(state, position);
      if (space.isDead(state, position, nodes[node * FIELDS + MOVE])) firstDead = node;
      else if (space.pull) break;
    }
    if (firstDead !== NO_NODE) this.prune(firstDead);
  }

  /** Marks all that follows from a dead node as dead: a solution from there would be one from the dead node too. */
  private prune(dead: number): void {
    const { nodes, count, space } = this;
    const { statuses } = space.tree;
    this.hasPruned = true;
    // A node comes after its parent, so one pass reaches all.
    for (let at = (dead + 1) * FIELDS; at < count * FIELDS; at += FIELDS) {
      const parent = nodes[at + PARENT];
      if (parent >= dead && statuses[nodes[parent * FIELDS + STATE]] === DEAD) statuses[nodes[at + STATE]] = DEAD;
    }
    space.effort.add((count - dead) >> 2);
    if (statuses[this.best] !== DEAD) return;
    this.bestRank = Infinity;
    for (let node = 0; node < count; node++) this.noteRank(node);
    space.effort.add(count >> 2);
  }

  private listMoves(node: number, forced: number): void {
    if (forced !== NO_CORRAL) {
      this.offer(node, forced, 0);
      return;
    }
    this.offerBoxes(node, false);
    const priority = this.nodes[node * FIELDS + PRIORITY] + this.style.jump;
    this.queue.push(Math.min(priority, MOST_PRIORITY), node * LEVELS, ALL_JUMPS);
  }

  private listJumps(node: number): void {
    this.position.load(this.space.tree.table, this.nodes[node * FIELDS + STATE]);
    this.refresh();
    this.guide.measure();
    this.offerBoxes(node, true);
  }

  /** The square on which the last box arrived. */
  private lastOf(node: number): number {
    return toOf(this.nodes[node * FIELDS + MOVE]);
  }

  /** Offers the moves that are jumps, or those that are not. */
  private offerBoxes(node: number, jumps: boolean): void {
    const count = this.guide.survey.listNear(this.space.pull, this.lastOf(node), this.style.nearby, jumps);
    this.offer(node, count, jumps ? JUMP : 0);
  }

  /** Queues the first `count` of the survey's moves. `mark` is `JUMP` or 0. */
  private offer(node: number, count: number, mark: number): void {
    const { guide, novelty, queue, style } = this;
    const { moves } = guide.survey;
    const { next } = this.position.board;
    const base = this.nodes[node * FIELDS + PRIORITY] + (mark === JUMP ? style.jump : 0);
    const bestRank = this.nodes[node * FIELDS + BEST_RANK];
    const last = this.lastOf(node);
    for (let at = 0; at < count; at++) {
      const step = moves[at];
      const level = novelty.levelOf(bestRank, step);
      const turn = step >> 2 === last ? 0 : style.inertia;
      const priority = base + guide.changeOf(step >> 2, next[step]) + level * style.novelty + turn;
      queue.push(Math.max(Math.min(priority, MOST_PRIORITY), 0), node * LEVELS + level, step | mark);
    }
    this.space.effort.add(count);
  }
}
