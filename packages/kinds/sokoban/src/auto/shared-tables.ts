// The tables and scratch space that all strategies share while they work on one level.
import { Random } from "@solveyard/solver";
import type { Board } from "../search/board.ts";
import { BoxWalk } from "../search/box-walk.ts";
import { Distances } from "../search/distances.ts";
import type { Effort } from "../search/effort.ts";
import { Layout } from "../search/layout.ts";
import { type Matching, matchingOfSquares } from "../search/matching.ts";
import { Position } from "../search/position.ts";
import { MoveList } from "./move-list.ts";
import type { Part } from "./parts.ts";
import { groupTargets } from "./plan-search.ts";
import { Rooms } from "./rooms.ts";
import { SearchSpace } from "./search-space.ts";
import { type Choices, draw } from "./settings.ts";

/** A matching needs a distance for each square and target, and the first takes up to the cube of the targets. */
const MOST_DISTANCES = 2_500_000;
const MOST_TARGETS = 1000;
/** What the matching charges for a target that a box cannot reach. It is finite, so that every position has an estimate. */
export const OUT_OF_REACH = 2000;

function lazy<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}

/** What the strategies share for one level. Each part is made on first use, so an easy level pays for few. */
export class SharedTables {
  readonly random: Random;
  readonly position: Position;
  readonly forward: SearchSpace;
  /** Whether the first choices have had their round, on another thread or before a restart. */
  drawsFirstRound = false;
  /** Over a layout with no boxes. */
  private readonly emptyWalk: BoxWalk;
  /** What the budget held before these tables were made. */
  private readonly othersBytes: number;
  private madeRooms: Rooms | null = null;
  private madeList: MoveList | null = null;
  private madeWalk: BoxWalk | null = null;
  readonly groups = lazy((space: SearchSpace) => groupTargets(space, this.walk));

  constructor(
    readonly board: Board,
    readonly effort: Effort,
    seed: number,
    readonly without: Part = "nothing",
  ) {
    this.othersBytes = effort.budget.heldBytes;
    this.random = new Random(seed);
    this.position = new Position(board);
    this.emptyWalk = new BoxWalk(new Layout(board));
    this.forward = new SearchSpace(false, board.boxes, this.distancesTo(board.goals, false), this);
  }

  get hasSpareGoals(): boolean {
    return this.board.goals.length > this.board.boxes.length;
  }

  /** With spare goals, it starts from just one choice of them, so it proves nothing by running out. */
  get backward(): SearchSpace {
    if (this.forward.opposite === null) {
      const distances = this.distancesTo(this.board.boxes, true);
      this.forward.opposite = new SearchSpace(true, this.chooseGoals(distances), distances, this);
      this.forward.opposite.opposite = this.forward;
    }
    return this.forward.opposite;
  }

  get rooms(): Rooms {
    this.madeRooms ??= new Rooms(this.board);
    return this.madeRooms;
  }

  get list(): MoveList {
    this.madeList ??= new MoveList(this.board, this.effort);
    return this.madeList;
  }

  /** Over a layout that any part may fill as it likes. */
  get walk(): BoxWalk {
    this.madeWalk ??= new BoxWalk(new Layout(this.board));
    return this.madeWalk;
  }

  /** Gives back all memory that was taken since these tables were made. The strategies at work must be dropped too. */
  forget(): void {
    const { budget } = this.effort;
    const spaces = [this.forward, this.backward];
    for (const { distances } of spaces) distances.release();
    budget.release(budget.heldBytes - this.othersBytes);
    for (const space of spaces) space.forget(this.position);
    this.madeList = null;
    this.drawsFirstRound = true;
  }

  oppositeOf(space: SearchSpace): SearchSpace {
    return space.pull ? this.forward : this.backward;
  }

  draw<Settings>(choices: Choices<Settings>, round: number): Settings {
    return draw(choices, round + Number(this.drawsFirstRound), this.random, this.without);
  }

  distancesTo(targets: Int16Array, pull: boolean): Distances {
    return new Distances(this.board, this.effort.budget, targets, pull, this.emptyWalk);
  }

  /** `spare` is a matching to as many targets that is no longer needed. It is made into the new one. */
  matchingTo(distances: Distances, spare: Matching | null = null): Matching | null {
    const { targets } = distances;
    if (targets.length > MOST_TARGETS || targets.length * this.board.size > MOST_DISTANCES) return null;
    this.effort.add(targets.length * this.board.size * 2);
    spare?.retarget(distances, OUT_OF_REACH);
    return spare ?? matchingOfSquares(distances, this.effort, OUT_OF_REACH);
  }

  private chooseGoals(toStart: Distances): Int16Array {
    const { goals, boxes } = this.board;
    return goals.toSorted((one, other) => toStart.nearest[one] - toStart.nearest[other]).slice(0, boxes.length);
  }
}
