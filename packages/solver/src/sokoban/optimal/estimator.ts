import type { Budget } from "../../core/budget.ts";
import type { Board } from "../search/board.ts";
import { NO_MATCHING } from "../search/matching.ts";
import { PushBound } from "./push-bound.ts";
import { Stances } from "./stances.ts";

/** Gives a position its two bounds: the pushes still to come, and the pushes that it must have taken. */
export class Estimator {
  /** The results of the last `estimate` or `estimateAfter`. */
  toGoals = 0;
  fromStart = 0;
  readonly goalBound: PushBound;
  /** Null for a search that only goes forward. */
  readonly startBound: PushBound | null;
  private readonly stances: Stances;
  private readonly boxStances: Int16Array;

  /** `boxes` is the list that the search keeps its current position in. */
  constructor(
    board: Board,
    private readonly boxes: Int16Array,
    twoWay: boolean,
    budget: Budget,
  ) {
    this.stances = new Stances(board);
    this.goalBound = new PushBound(board, this.stances, "goals", budget);
    this.startBound = twoWay ? new PushBound(board, this.stances, "start", budget) : null;
    this.boxStances = boxes.slice();
  }

  /** Returns false if the position lies on no way from the start to the goals. */
  estimate(player: number): boolean {
    const { boxes, boxStances, stances } = this;
    for (let box = 0; box < boxes.length; box++) boxStances[box] = stances.of(boxes[box], player);
    this.toGoals = this.goalBound.matching.solve(boxStances);
    this.fromStart = this.startBound?.matching.solve(boxStances) ?? 0;
    return this.toGoals !== NO_MATCHING && this.fromStart !== NO_MATCHING;
  }

  /** The same, for the position last given to `estimate` with one box moved. */
  estimateAfter(box: number, to: number, player: number): boolean {
    const stance = this.stances.of(to, player);
    this.toGoals = this.goalBound.matching.costAfter(box, stance);
    if (this.toGoals === NO_MATCHING) return false;
    this.fromStart = this.startBound?.matching.costAfter(box, stance) ?? 0;
    return this.fromStart !== NO_MATCHING;
  }

  /** Whether, with one box moved, two squares for the player give every box the same stance, and so the same bounds. */
  agreeAfter(moved: number, to: number, player: number, otherPlayer: number): boolean {
    const { boxes, stances } = this;
    for (let box = 0; box < boxes.length; box++) {
      const square = box === moved ? to : boxes[box];
      if (stances.of(square, player) !== stances.of(square, otherPlayer)) return false;
    }
    return true;
  }
}
