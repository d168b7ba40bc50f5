// The heuristic of the optimal search: the matching bound, kept up to date as the search moves from one position to the
// next.
import type { Budget } from "@solveyard/solver";
import { Effort } from "../search/effort.ts";
import { type Matching, matchingOfCosts, NO_MATCHING } from "../search/matching.ts";
import type { BoxStates } from "./bound/box-states.ts";
import type { PushBound } from "./bound/push-bound.ts";

/** Gives the positions of one search their two bounds: to the end that it heads for, and back to its own. */
export class Estimator {
  /** The results of the last `estimate` or `estimateAfter`. */
  ahead = 0;
  behind = 0;
  private readonly aheadMatching: Matching;
  private readonly behindMatching: Matching | null;
  /** By box of the position last estimated, its box state. */
  private readonly rows: Int16Array;

  /** `boxes` is the list that the search keeps its current position in. A one-way search has no `behind`. */
  constructor(
    private readonly boxStates: BoxStates,
    private readonly boxes: Int16Array,
    ahead: PushBound,
    behind: PushBound | null,
    budget: Budget,
  ) {
    const effort = new Effort(budget);
    const step = ahead.targetCount === boxes.length ? 2 : 1;
    this.aheadMatching = matchingOfCosts(ahead.costs, ahead.targetCount, effort, step);
    this.behindMatching = behind && matchingOfCosts(behind.costs, behind.targetCount, effort, step);
    this.rows = new Int16Array(boxes.length);
  }

  /** Returns false if the position lies on no way from the start to the goals. */
  estimate(player: number): boolean {
    const { boxes, rows, boxStates } = this;
    for (let box = 0; box < boxes.length; box++) rows[box] = boxStates.of(boxes[box], player);
    this.ahead = this.aheadMatching.solve(rows);
    this.behind = this.behindMatching?.solve(rows) ?? 0;
    return this.ahead !== NO_MATCHING && this.behind !== NO_MATCHING;
  }

  /** The same, for the position last given to `estimate` with one box moved. That brings the far end one nearer at most. */
  estimateAfter(box: number, to: number, player: number): boolean {
    const from = this.rows[box];
    const boxState = this.boxStates.of(to, player);
    this.ahead = this.aheadMatching.costAfter(from, boxState, -1);
    if (this.ahead === NO_MATCHING) return false;
    this.behind = this.behindMatching?.costAfter(from, boxState, -NO_MATCHING) ?? 0;
    return this.behind !== NO_MATCHING;
  }

  /** Whether, with one box moved, two squares for the player give every box the same box state, and so the same bounds. */
  agreeAfter(moved: number, to: number, player: number, otherPlayer: number): boolean {
    const { boxes, boxStates } = this;
    for (let box = 0; box < boxes.length; box++) {
      const square = box === moved ? to : boxes[box];
      if (boxStates.of(square, player) !== boxStates.of(square, otherPlayer)) return false;
    }
    return true;
  }
}
