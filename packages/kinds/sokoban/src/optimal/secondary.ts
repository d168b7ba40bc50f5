// Among the solutions that are optimal in one measure, finds the shortest in the other. It is a search of its own,
// because the rules that make the first proof quick, such as PI-corrals, keep just one of the optimal solutions.

import { type Filter, FilteredSearch } from "../optimize/filtered-search.ts";
import type { Line, Objective } from "../optimize/line.ts";
import type { PushRules } from "../search/push-rules.ts";
import { BoxStates } from "./bound/box-states.ts";
import { PushBound } from "./bound/push-bound.ts";
import { Estimator } from "./estimator.ts";

/** Admits a push unless its cost and the matching bound pass the optimum. Pushes are moves too, so it suits both. */
class WithinOptimum implements Filter {
  private readonly boxes: Int16Array;
  private readonly estimator: Estimator;
  private isAlive = false;

  constructor(
    { distances, effort }: PushRules,
    private readonly optimum: number,
  ) {
    const { board } = distances;
    const boxStates = new BoxStates(board);
    const toGoals = new PushBound(board, boxStates, "goals", effort.budget);
    this.boxes = board.boxes.slice();
    this.estimator = new Estimator(boxStates, this.boxes, toGoals, null, effort.budget);
  }

  enter(boxes: Int16Array, player: number): void {
    this.boxes.set(boxes);
    this.isAlive = this.estimator.estimate(player);
  }

  admits(box: number, from: number, to: number, cost: number): boolean {
    return this.isAlive && this.estimator.estimateAfter(box, to, from) && cost + this.estimator.ahead <= this.optimum;
  }
}

/** Null if the search would take more than `mostNodes`. */
export function bestOfOptimal(rules: PushRules, objective: Objective, optimum: number, mostNodes: number): Line | null {
  return new FilteredSearch(rules, new WithinOptimum(rules, optimum)).run(objective, mostNodes);
}
