// A deadlock test for goals that can no longer be filled, because frozen boxes stand in the way of every order of filling them.
// The idea is from Andrew Healey's soksolv. It holds only where every goal must be filled.
//
// Play any solution backwards from the solved board. The frozen boxes never move, and each other box that moves at all has a
// first pull, for which two squares in line must be clear and within the player's reach. So take boxes away from the solved board
// for as long as one could be pulled. None of the rest can be the first of them to move, so they stand on their goals from now to
// the end, and a position that lacks one is dead. The player may end in any region, so this must hold for each.
import { StateTable } from "@solveyard/solver";
import { type Board, FREE } from "../search/board.ts";
import type { Effort } from "../search/effort.ts";
import { keyWords, toggleBox } from "../search/position-key.ts";
import { Reach } from "../search/reach.ts";
import { takePullable } from "./pullable.ts";

/** The rough size of an entry of `needed` and of each of its lists, besides the squares. */
const LIST_BYTES = 64;

export class UnfillableGoals {
  /** The sets of frozen boxes that have been met. */
  private readonly sets: StateTable;
  /** By the number of a set, and then for each region that the player may end in: the goals that must be filled already. */
  private readonly needed: number[][][] = [];
  private readonly key: Int32Array;
  private readonly solved: Uint8Array;
  private readonly reach: Reach;

  constructor(
    private readonly board: Board,
    private readonly dead: Uint8Array,
    private readonly effort: Effort,
  ) {
    this.sets = new StateTable(effort.budget, keyWords(board));
    this.key = new Int32Array(keyWords(board));
    this.solved = board.occupancy(board.goals);
    this.reach = new Reach(board);
  }

  /** The first `count` entries of `frozen` are the position's frozen boxes, which are all on goals. */
  isDead(occupied: Uint8Array, frozen: Int16Array, count: number): boolean {
    this.key.fill(0);
    for (let box = 0; box < count; box++) toggleBox(this.key, frozen[box]);
    const set = this.sets.add(this.key);
    this.needed[set] ??= this.findNeeded(this.board.occupancy(frozen.subarray(0, count)));
    this.effort.add(4 + (count >> 1));
    return !this.needed[set].some((goals) => goals.every((goal) => occupied[goal] !== FREE));
  }

  private findNeeded(frozen: Uint8Array): number[][] {
    const { board, reach, solved, effort } = this;
    const isCovered = solved.slice();
    const lists: number[][] = [];
    for (let player = 0; player < board.size && lists.at(-1)?.length !== 0; player++) {
      if (isCovered[player]) continue;
      const goals = board.goals.filter((goal) => frozen[goal] === FREE);
      reach.fill(solved, player);
      const stuck = takePullable(board, this.dead, reach, goals, goals.length);
      // A region that the pulls have opened could open no more by itself, so it needs no list of its own.
      for (let at = 0; at < reach.count; at++) isCovered[reach.squares[at]] = 1;
      effort.add(reach.count + goals.length * 3);
      effort.budget.hold(LIST_BYTES + stuck * Float64Array.BYTES_PER_ELEMENT);
      lists.push([...goals.subarray(0, stuck)]);
    }
    return lists;
  }
}
