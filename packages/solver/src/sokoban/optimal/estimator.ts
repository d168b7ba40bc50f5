import type { Budget } from "../../core/budget.ts";
import { NO_PAIRING, Pairing } from "./pairing.ts";
import type { PushBound } from "./push-bound.ts";
import type { Stances } from "./stances.ts";

/** Gives the positions of one search their two bounds: to the end that it heads for, and back to its own. */
export class Estimator {
  /** The results of the last `estimate` or `estimateAfter`. */
  ahead = 0;
  behind = 0;
  private readonly aheadPairing: Pairing;
  private readonly behindPairing: Pairing | null;
  private readonly boxStances: Int32Array;
  private readonly isPresent: Uint8Array;

  /** `boxes` is the list that the search keeps its current position in. A one-way search has no `behind`. */
  constructor(
    private readonly stances: Stances,
    private readonly boxes: Int16Array,
    ahead: PushBound,
    behind: PushBound | null,
    budget: Budget,
  ) {
    const step = ahead.targetCount === boxes.length ? 2 : 1;
    this.aheadPairing = new Pairing(ahead.costs, ahead.targetCount, step, budget);
    this.behindPairing = behind && new Pairing(behind.costs, behind.targetCount, step, budget);
    this.boxStances = new Int32Array(boxes.length);
    this.isPresent = new Uint8Array(stances.count + 1);
    this.isPresent[stances.count] = 1;
  }

  /** Returns false if the position lies on no way from the start to the goals. */
  estimate(player: number): boolean {
    const { boxes, boxStances, isPresent, stances } = this;
    for (let box = 0; box < boxes.length; box++) isPresent[boxStances[box]] = 0;
    for (let box = 0; box < boxes.length; box++) {
      boxStances[box] = stances.of(boxes[box], player);
      isPresent[boxStances[box]] = 1;
    }
    this.ahead = this.aheadPairing.solve(boxStances, isPresent);
    this.behind = this.behindPairing?.solve(boxStances, isPresent) ?? 0;
    return this.ahead !== NO_PAIRING && this.behind !== NO_PAIRING;
  }

  /** The same, for the position last given to `estimate` with one box moved. That brings the far end one nearer at most. */
  estimateAfter(box: number, to: number, player: number): boolean {
    const from = this.boxStances[box];
    const stance = this.stances.of(to, player);
    this.ahead = this.aheadPairing.costAfter(from, stance, -1);
    if (this.ahead === NO_PAIRING) return false;
    this.behind = this.behindPairing?.costAfter(from, stance, -NO_PAIRING) ?? 0;
    return this.behind !== NO_PAIRING;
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
