// Finds a packing plan, an order in which the goals can be filled, by emptying them in a relaxed backward search.
import type { Random } from "@solveyard/solver";
import { FREE, HAS_BOX } from "../search/board.ts";
import { ALL_SIDES, type BoxWalk } from "../search/box-walk.ts";
import { fromOf, toOf, VANISHES } from "../search/move.ts";
import type { Position } from "../search/position.ts";
import { Reach } from "../search/reach.ts";
import { NO_PARENT } from "../search/search-tree.ts";
import type { Guide } from "./feature-search.ts";
import type { MoveList } from "./move-list.ts";
import { ANYWHERE, Plan, type Step } from "./plan.ts";
import type { Rooms } from "./rooms.ts";
import type { SearchSpace } from "./search-space.ts";

const NO_GROUP = -1;
const CELL_RANGE = 1024;

const BOXES_LEFT = 2 ** 40;
/** Only a position with no box left ranks below this. */
export const ALL_GONE = BOXES_LEFT / 2;
const PER_REGION = 2 ** 30;
const PER_GOAL = 2 ** 20;
const PER_DOOR = 2 ** 14;
/** Longer distances all count the same. */
const MOST_STEPS = 99;
/** A parked box is removed before one that is on a goal, whatever that does to the regions. */
const PER_PARKED = 4 * PER_REGION;

/** The advisors. */
const EMPTIES_GOAL = 1;
const JOINS_REGIONS = 2;

/** By square, a number for each group of targets between which a lone box can travel both ways. */
export function groupTargets(space: SearchSpace, walk: BoxWalk): Int16Array {
  const { board, targets } = space.distances;
  const groups = new Int16Array(board.size).fill(NO_GROUP);
  walk.layout.set(targets, 0, 0);
  for (const [group, first] of targets.entries()) {
    if (groups[first] !== NO_GROUP) continue;
    walk.run(first, ALL_SIDES, false, null);
    const onward = targets.filter((target) => groups[target] === NO_GROUP && walk.seen[target]);
    space.effort.add(walk.count * 3);
    walk.run(first, ALL_SIDES, true, null);
    for (const target of onward) if (walk.seen[target]) groups[target] = group;
    groups[first] = group;
    space.effort.add(walk.count * 3);
  }
  return groups;
}

export interface UnpackSettings {
  /** For each step between a box and the nearest square where boxes start. */
  depth: number;
  /** These two bring a removal forward: for each of its pulls, and for each obstacle that its box touches. */
  longPull: number;
  wedged: number;
  /** Parks boxes far from the goals or, if negative, near them. */
  parkFar: number;
  /** The most that a box adds by standing on a square, drawn at random for each square. */
  noise: number;
  /** For each gap between two obstacles that a box closes. */
  closedGaps: number;
  /** A box has left the goals behind after this many pulls, or in another room. */
  farEnough: number;
  /** Whether boxes may vanish in every group of start squares, or only in the largest. */
  anyGroup: boolean;
  /** Whether a box uses up the nearest start square that it can, or the farthest. */
  nearestExit: boolean;
}

/**
 * Guides a relaxed search that empties the goals: a box vanishes when it is pulled to a square where some box starts,
 * and uses that square up. The best line, reversed, is a plan for filling them.
 */
export class UnpackGuide implements Guide {
  rank = 0;
  cell = 0;
  private readonly isOrigin: Uint8Array;
  /** By square: 1 where a box may vanish now. */
  private readonly isExit: Uint8Array;
  private readonly groupSizes: Int16Array;
  /** What a box adds to the rank by standing on each square. */
  private readonly costs: Float64Array;
  private readonly reach: Reach;

  constructor(
    private readonly space: SearchSpace,
    private readonly groups: Int16Array,
    private readonly rooms: Rooms,
    fromOrigin: Uint16Array,
    private readonly settings: UnpackSettings,
    random: Random,
  ) {
    const { board, targets, nearest } = space.distances;
    this.isOrigin = board.occupancy(space.origin);
    this.isExit = new Uint8Array(board.size);
    this.groupSizes = new Int16Array(targets.length);
    this.reach = new Reach(board);
    this.costs = Float64Array.from({ length: board.size }, (_, square) => {
      const door = rooms.isDoor[square] * PER_DOOR + random.fraction() * settings.noise;
      if (this.isOrigin[square]) return PER_GOAL + door - Math.min(nearest[square], MOST_STEPS) * settings.depth;
      return door - Math.min(fromOrigin[square], MOST_STEPS) * settings.parkFar;
    });
  }

  rate(position: Position, list: MoveList, state: number): void {
    const { costs, isOrigin } = this;
    const regions = position.countRegions();
    let home = 0;
    let doors = 0;
    this.rank = position.count * BOXES_LEFT + regions * PER_REGION + list.ownClosedGaps * this.settings.closedGaps;
    for (let box = 0; box < position.count; box++) {
      home += isOrigin[position.boxes[box]];
      doors += this.rooms.isDoor[position.boxes[box]];
      this.rank += costs[position.boxes[box]];
    }
    this.cell = ((position.count * CELL_RANGE + home) * CELL_RANGE + regions) * CELL_RANGE + doors;
    this.findExits(state);
    this.space.effort.add(list.count * 2 + position.count * 4 + 40);
    if (this.keepRemovals(position, list, regions)) return;
    for (let at = 0; at < list.count; at++) {
      const from = fromOf(list.moves[at]);
      const to = toOf(list.moves[at]);
      const change =
        list.regions[at] * PER_REGION + costs[to] - costs[from] + list.closedGaps[at] * this.settings.closedGaps;
      list.ranks[at] = this.rank + change;
      const leaves = isOrigin[from] > isOrigin[to] && list.regions[at] <= 0;
      list.advice[at] = (leaves ? EMPTIES_GOAL : 0) | (list.regions[at] < 0 ? JOINS_REGIONS : 0);
    }
  }

  /** The plan that undoes the line to a state. */
  planFor(state: number, position: Position): Plan {
    const { tree } = this.space;
    const steps: Step[] = [];
    for (const move of tree.lineTo(state).moves.reverse()) {
      const from = move & VANISHES ? ANYWHERE : toOf(move);
      const last = steps.at(-1);
      if (last?.to === from) last.to = fromOf(move);
      else steps.push({ from, to: fromOf(move) });
    }
    position.load(tree.table, state);
    position.refresh();
    const moved = steps.filter((step) => step.from !== step.to);
    return new Plan(position.board, position.boxes.slice(0, position.count), moved);
  }

  /** The exits are the unused targets of the groups that have the most of them. */
  private findExits(state: number): void {
    const { isExit, groupSizes, groups } = this;
    const { tree, distances } = this.space;
    const { targets } = distances;
    for (let at = 0; at < targets.length; at++) isExit[targets[at]] = 1;
    for (let at = state; tree.parentOf(at) !== NO_PARENT; at = tree.parentOf(at)) {
      if (tree.moveTo(at) & VANISHES) isExit[toOf(tree.moveTo(at))] = 0;
    }
    if (this.settings.anyGroup) return;
    groupSizes.fill(0);
    let largest = 0;
    for (let at = 0; at < targets.length; at++) {
      if (isExit[targets[at]]) largest = Math.max(largest, ++groupSizes[groups[targets[at]]]);
    }
    for (let at = 0; at < targets.length; at++) if (groupSizes[groups[targets[at]]] < largest) isExit[targets[at]] = 0;
  }

  /** If any box can be taken to an exit, replaces the list by one such move for each. */
  private keepRemovals(position: Position, list: MoveList, regions: number): boolean {
    const { moves, starts } = list;
    let count = 0;
    for (let mover = 0; mover < list.movers; mover++) {
      const from = fromOf(moves[starts[mover]]);
      const at = this.wayOut(list, mover);
      if (at < 0) continue;
      if (regions > 1 && !this.opensGroup(position, from, this.groups[toOf(moves[at])])) continue;
      const rank = this.rank - BOXES_LEFT - this.costs[from] - (this.isOrigin[from] ? 0 : PER_PARKED);
      const preference = list.arcsAt(from) * this.settings.wedged + list.pushes[at] * this.settings.longPull;
      moves[count] = moves[at] | VANISHES;
      list.ranks[count] = rank + list.regionsWithout(from) * PER_REGION - preference;
      list.advice[count++] = EMPTIES_GOAL;
    }
    if (count > 0) list.count = count;
    return count > 0;
  }

  /** The move that takes a box to the nearest or the farthest exit, or -1. */
  private wayOut({ moves, starts, pushes }: MoveList, mover: number): number {
    for (let first = starts[mover], last = starts[mover + 1] - 1; last >= starts[mover]; first++, last--) {
      const at = this.settings.nearestExit ? first : last;
      if (this.leadsOut(fromOf(moves[at]), toOf(moves[at]), pushes[at])) return at;
    }
    return -1;
  }

  private leadsOut(from: number, to: number, pushes: number): boolean {
    if (!this.isExit[to]) return false;
    return (
      pushes >= this.settings.farEnough || (this.rooms.roomOf[from] !== this.rooms.roomOf[to] && !this.isOrigin[to])
    );
  }

  /** Whether the player could walk to all free exits of a group once the box on `from` is gone. */
  private opensGroup({ occupied }: Position, from: number, group: number): boolean {
    occupied[from] = FREE;
    this.reach.fill(occupied, from);
    occupied[from] = HAS_BOX;
    this.space.effort.add(this.reach.count >> 1);
    const { marks } = this.reach;
    return !this.space.distances.targets.some((to) => this.isExit[to] && this.groups[to] === group && !marks[to]);
  }
}
