// The deadlock tests that cost too much to run on every generated move, in the order in which they are tried. There is
// one set for pushing and one for pulling.
import { type Board, FREE } from "../search/board.ts";
import { ALL_SIDES, BoxWalk } from "../search/box-walk.ts";
import type { Distances } from "../search/distances.ts";
import type { Effort } from "../search/effort.ts";
import { Freeze } from "../search/freeze.ts";
import { Layout } from "../search/layout.ts";
import { toOf, VANISHES } from "../search/move.ts";
import type { Position } from "../search/position.ts";
import type { PushRules } from "../search/push-rules.ts";
import { Reach } from "../search/reach.ts";
import { CorralSearch } from "./corral-search.ts";
import type { Part } from "./parts.ts";
import { takePullable } from "./pullable.ts";
import { UnfillableGoals } from "./unfillable.ts";

/** The costly tests, for a refreshed position and the move that led to it. They flag no position that can be solved. */
export interface Deadlocks {
  isDead(position: Position, move: number): boolean;
}

export class PushDeadlocks implements Deadlocks {
  private readonly board: Board;
  private readonly effort: Effort;
  private readonly freeze: Freeze;
  private readonly corrals: CorralSearch;
  private readonly unfillable: UnfillableGoals | null;
  private readonly walk: BoxWalk;
  private readonly reach: Reach;

  constructor(
    { distances, effort, deadGroups }: PushRules,
    private readonly without: Part,
  ) {
    this.effort = effort;
    this.board = distances.board;
    this.freeze = new Freeze(this.board, distances.dead);
    this.corrals = new CorralSearch(this.board, distances.dead, effort, deadGroups, without !== "learning");
    const hasSpareGoals = this.board.goals.length > this.board.boxes.length;
    this.unfillable =
      hasSpareGoals || without === "unfillable" ? null : new UnfillableGoals(this.board, distances.dead, effort);
    this.walk = new BoxWalk(new Layout(this.board));
    this.reach = new Reach(this.board);
  }

  isDead(position: Position, move: number): boolean {
    if (move & VANISHES) return false;
    this.effort.add(10 + (position.reach.count >> 2));
    if (this.without !== "freezing" && this.isFrozen(position, toOf(move))) return true;
    return this.without !== "corral-search" && !position.isOpen() && this.corrals.isDead(position, toOf(move));
  }

  private isFrozen(position: Position, square: number): boolean {
    return this.freeze.check(position.occupied, square) || (this.freeze.count > 0 && this.isWalledOff(position));
  }

  /** Frozen boxes are as good as walls. Each other box must still reach a goal, and each goal that is needed a box. */
  private isWalledOff({ occupied, boxes, count, player }: Position): boolean {
    const { freeze, walk, reach } = this;
    const { goals, isGoal } = this.board;
    if (freeze.checkAll(occupied, boxes, count)) return true;
    if (this.unfillable?.isDead(occupied, freeze.frozen, freeze.count)) return true;
    walk.layout.set(freeze.frozen, 0, freeze.count);
    const walls = walk.layout.occupied;
    reach.fill(walls, player);
    walk.clear();
    for (const goal of goals) if (reach.has(goal)) walk.start(goal, ALL_SIDES);
    walk.spread(true, null);
    this.effort.add(walk.count * 5 + reach.count + count * 4);
    for (let box = 0; box < count; box++) if (!isGoal[boxes[box]] && !walk.seen[boxes[box]]) return true;
    if (goals.length > count) return false;
    walk.clear();
    for (let box = 0; box < count; box++) if (reach.has(boxes[box])) walk.start(boxes[box], ALL_SIDES);
    walk.spread(false, null);
    return goals.some((goal) => occupied[goal] === FREE && !walk.seen[goal]);
  }
}

export class PullDeadlocks implements Deadlocks {
  private readonly distances: Distances;
  private readonly effort: Effort;
  private readonly reach: Reach;
  private readonly stuck: Int16Array;

  constructor(
    { distances, effort }: PushRules,
    private readonly without: Part,
  ) {
    this.distances = distances;
    this.effort = effort;
    this.reach = new Reach(distances.board);
    this.stuck = new Int16Array(distances.board.boxes.length);
  }

  isDead(position: Position): boolean {
    return this.without !== "freezing" && this.isStuck(position);
  }

  /** The boxes that can never be pulled must stand where boxes start, and must not shut the player out from the start. */
  private isStuck(position: Position): boolean {
    const { reach, stuck } = this;
    const { board, nearest, targets, dead } = this.distances;
    reach.copy(position.reach);
    stuck.set(position.boxes);
    const count = takePullable(board, dead, reach, stuck, position.count);
    this.effort.add(reach.count + position.count * 3);
    for (let box = 0; box < count; box++) if (nearest[stuck[box]] !== 0) return true;
    return !reach.has(board.player) || (count > 0 && targets.some((target) => reach.marks[target] === FREE));
  }
}
