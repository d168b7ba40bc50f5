// Splits the matching bound into a number for each square, so that each push can be charged for what it wastes. These
// numbers are the dual solution of the assignment problem, and the charges are its reduced costs.

import type { Board } from "../../search/board.ts";
import type { Effort } from "../../search/effort.ts";
import { matchingOfCosts, NO_MATCHING } from "../../search/matching.ts";
import { type BoxStates, NO_BOX_STATE } from "./box-states.ts";
import type { PushBound } from "./push-bound.ts";

/**
 * Each goal has a price, from the cheapest matching of the start. The potential of a box is the least, over the goals,
 * of its distance to a goal plus that goal's price. A push that lowers the potential by one wastes nothing, and any
 * other has an excess. A box that ends on a goal has a final excess too: the goal's price less its potential there.
 *
 * Summed along a solution, the potentials cancel. What remains is that its pushes are at least `bound` plus all its
 * excess, and exactly that with no spare goal. No excess is negative, so the excess of just some boxes, or of some
 * pushes, still gives a lower bound.
 */
export class Excess {
  /** The matching bound of the start, or `NO_MATCHING`. In that case the tables mean nothing. */
  readonly bound: number;
  /** By push, its excess, or `NO_MATCHING` if it leaves even a lone box with no way to a goal. */
  readonly ofPush: Int32Array;
  /** At `square * 4 + side`, with the player on that side: the final excess, or `NO_MATCHING` off the goals. */
  readonly ofEnd: Int32Array;

  constructor(board: Board, boxStates: BoxStates, { costs }: PushBound, effort: Effort) {
    const { goals, next } = board;
    const matching = matchingOfCosts(costs, goals.length, effort);
    this.bound = matching.solve(board.boxes.map((square) => boxStates.of(square, board.player)));
    const { prices } = matching;
    const potentials = new Int32Array(boxStates.count).fill(NO_MATCHING);
    for (let state = 0; state < boxStates.count; state++) {
      for (let goal = 0; goal < goals.length; goal++) {
        potentials[state] = Math.min(potentials[state], costs[state * goals.length + goal] + prices[goal]);
      }
      effort.add(goals.length >> 2);
    }
    const potentialAt = (square: number, side: number): number => {
      const state = square === board.wall ? NO_BOX_STATE : boxStates.bySide[square * 4 + side];
      return state === NO_BOX_STATE ? NO_MATCHING : potentials[state];
    };
    this.ofPush = Int32Array.from({ length: board.size * 4 }, (_, push) => {
      const side = (push & 3) ^ 2;
      const [before, after] = [potentialAt(push >> 2, side), potentialAt(next[push], side)];
      return before === NO_MATCHING || after === NO_MATCHING ? NO_MATCHING : 1 + after - before;
    });
    this.ofEnd = new Int32Array(board.size * 4).fill(NO_MATCHING);
    for (const [goal, square] of goals.entries()) {
      for (let side = 0; side < 4; side++) {
        const potential = potentialAt(square, side);
        if (potential !== NO_MATCHING) this.ofEnd[square * 4 + side] = prices[goal] - potential;
      }
    }
  }
}
