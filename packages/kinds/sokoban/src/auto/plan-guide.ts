// The features and advisors with which a feature-space search follows a packing plan.
import type { Random } from "@solveyard/solver";
import { FREE, HAS_BOX } from "../search/board.ts";
import { fromOf, sideOf, toOf } from "../search/move.ts";
import type { Position } from "../search/position.ts";
import type { Guide } from "./feature-search.ts";
import type { MoveList } from "./move-list.ts";
import { NEVER, type Plan } from "./plan.ts";
import type { SearchSpace } from "./search-space.ts";

/** The features, as bits. An advisor of the same bit proposes the best move that improves the feature. */
export const PROGRESS = 1;
export const REGIONS = 2;
export const DOORS = 4;
export const OUT_OF_PLAN = 16;
/** These advisors have no feature. The first two make room for later progress, and the last takes any better rank. */
const OPENER = 32;
const EXPLORER = 64;
export const GREEDY = 128;
export const ALL_ADVISORS = 255;

/** A position's rank is the sum of its features times these weights. */
export interface GuideSettings {
  /** For each placement of the plan that does not hold. */
  progress: number;
  /** For each separate region of free floor. */
  regions: number;
  /** For each box that narrows a way between two rooms. */
  doors: number;
  /** For each box on a square that the plan will cut off. */
  outOfPlan: number;
  /** For each gap between two obstacles that a box closes. */
  closedGaps: number;
  /** The most that a box adds by standing on a square, drawn at random for each square. */
  noise: number;
  /** The features that make up a cell. */
  cells: number;
  /** The advisors whose moves are tried first. */
  advisors: number;
  /** Whether `outOfPlan` counts only the squares that are cut off next, and not all that ever will be. */
  horizon: boolean;
  /** Whether a placement earns nothing while it would cut a box off. */
  strict: boolean;
}

export interface GuideParts {
  space: SearchSpace;
  plan: Plan;
  isDoor: Uint8Array;
  random: Random;
}

/** Of moves that are otherwise alike, the shortest goes first. */
const PER_PUSH = 0.001;
const CELL_RANGE = 1024;
/** Until a position's moves are all rated, this bit marks those that cost no progress and close nothing off. */
const PRESERVES = GREEDY;

/** Steers a search along a plan while keeping the board open. */
export class PlanGuide implements Guide {
  rank = 0;
  cell = 0;
  private progress = 0;
  /** The two earliest deadlines among the position's boxes. */
  private earliest = NEVER;
  private nextEarliest = NEVER;
  private isOutOfPlan: Uint8Array;
  /** A fixed random number for each square, which breaks ties the same way throughout a search. */
  private readonly noise: Float64Array;

  constructor(
    private readonly parts: GuideParts,
    private readonly settings: GuideSettings,
  ) {
    const { size } = parts.space.distances.board;
    this.isOutOfPlan = Uint8Array.from(parts.plan.deadlines, (deadline) => +(deadline !== NEVER));
    this.noise = Float64Array.from({ length: size }, () => parts.random.fraction() * settings.noise);
  }

  rate(position: Position, list: MoveList): void {
    this.rateOwn(position, list);
    let packs = 0;
    for (let mover = 0; mover < list.movers; mover++) packs |= this.rateBox(position, list, mover);
    const { advisors } = this.settings;
    if (advisors & OPENER && !(packs & PROGRESS)) this.adviseOpener(position, list);
    if (advisors & EXPLORER && !(packs & REGIONS)) this.adviseExplorer(position, list);
    for (let at = 0; at < list.count; at++) {
      list.advice[at] = ((list.advice[at] & ~PRESERVES) | (list.ranks[at] < this.rank ? GREEDY : 0)) & advisors;
    }
    this.parts.space.effort.add(list.count * 2 + 40);
  }

  private rateOwn(position: Position, list: MoveList): void {
    const { settings } = this;
    const { plan, isDoor } = this.parts;
    const regions = position.countRegions();
    if (settings.strict) this.findEarliest(position);
    this.progress = Math.min(plan.measure(position.occupied), Math.max(this.earliest - 1, 0));
    if (settings.horizon) this.isOutOfPlan = plan.zoneAfter(this.progress);
    let doors = 0;
    let outOfPlan = 0;
    let noise = 0;
    for (let box = 0; box < position.count; box++) {
      doors += isDoor[position.boxes[box]];
      outOfPlan += this.isOutOfPlan[position.boxes[box]];
      noise += this.noise[position.boxes[box]];
    }
    this.rank =
      (plan.length - this.progress) * settings.progress +
      regions * settings.regions +
      doors * settings.doors +
      outOfPlan * settings.outOfPlan +
      list.ownClosedGaps * settings.closedGaps +
      noise;
    let cell = settings.cells & PROGRESS ? this.progress : 0;
    if (settings.cells & REGIONS) cell = cell * CELL_RANGE + regions;
    if (settings.cells & DOORS) cell = cell * CELL_RANGE + doors;
    this.cell = settings.cells & OUT_OF_PLAN ? cell * CELL_RANGE + outOfPlan : cell;
  }

  private findEarliest({ boxes, count }: Position): void {
    const { deadlines } = this.parts.plan;
    this.earliest = this.nextEarliest = NEVER;
    for (let box = 0; box < count; box++) {
      this.nextEarliest = Math.min(this.nextEarliest, Math.max(this.earliest, deadlines[boxes[box]]));
      this.earliest = Math.min(this.earliest, deadlines[boxes[box]]);
    }
  }

  /** Returns the advisors that have a use for some move of this box. */
  private rateBox(position: Position, list: MoveList, mover: number): number {
    const { settings, isOutOfPlan, noise, progress } = this;
    const { plan, isDoor, space } = this.parts;
    const { moves, ranks, advice } = list;
    const first = list.starts[mover];
    const end = list.starts[mover + 1];
    const from = fromOf(moves[first]);
    space.effort.add(plan.lift(position.occupied, from) + 4);
    const othersDeadline = plan.deadlines[from] === this.earliest ? this.nextEarliest : this.earliest;
    const base = this.rank - noise[from];
    let advisors = 0;
    for (let at = first; at < end; at++) {
      const to = toOf(moves[at]);
      const most = settings.strict ? Math.max(Math.min(othersDeadline, plan.deadlines[to]) - 1, 0) : NEVER;
      const setback = (progress - Math.min(plan.progressWith(to), most)) * settings.progress;
      const regions = list.regions[at];
      const doors = isDoor[to] - isDoor[from];
      const outOfPlan = isOutOfPlan[to] - isOutOfPlan[from];
      ranks[at] =
        base +
        setback +
        regions * settings.regions +
        doors * settings.doors +
        outOfPlan * settings.outOfPlan +
        list.closedGaps[at] * settings.closedGaps +
        list.pushes[at] * PER_PUSH +
        noise[to];
      let bits = 0;
      if (setback <= 0) {
        bits = (setback < 0 ? PROGRESS : 0) | (regions < 0 ? REGIONS : 0);
        if (regions <= 0) bits |= doors < 0 ? DOORS : 0;
        if (regions <= 0 && doors <= 0) bits |= PRESERVES | (outOfPlan < 0 ? OUT_OF_PLAN : 0);
      }
      advice[at] = bits;
      advisors |= bits;
    }
    return advisors;
  }

  /** When nothing can be placed, proposes to move the box nearest the next square of the plan away from it. */
  private adviseOpener(position: Position, list: MoveList): void {
    const { plan } = this.parts;
    const distances = plan.distancesToNext(this.progress, position.occupied);
    if (distances === null) return;
    const { moves, advice, starts } = list;
    let nearest = -1;
    let least = Infinity;
    for (let mover = 0; mover < list.movers; mover++) {
      const distance = distances[fromOf(moves[starts[mover]])];
      for (let at = starts[mover]; distance < least && at < starts[mover + 1]; at++) {
        if (!(advice[at] & PRESERVES) || distances[toOf(moves[at])] <= distance) continue;
        nearest = mover;
        least = distance;
      }
    }
    if (nearest < 0) return;
    for (let at = starts[nearest]; at < starts[nearest + 1]; at++) {
      if (advice[at] & PRESERVES && distances[toOf(moves[at])] > least) advice[at] |= OPENER;
    }
  }

  /** Proposes the moves that can be undone and that uncover a side of another box, or a way into a corral. */
  private adviseExplorer(position: Position, list: MoveList): void {
    const { moves, advice, starts, walk } = list;
    for (let mover = 0; mover < list.movers; mover++) {
      const from = fromOf(moves[starts[mover]]);
      if (!this.hidesSomething(position, from)) continue;
      let searched = false;
      for (let at = starts[mover]; at < starts[mover + 1]; at++) {
        if (!(advice[at] & PRESERVES)) continue;
        if (!searched) list.findReturns(this.parts.space, position, from);
        searched = true;
        if (walk.seen[toOf(moves[at])] & (1 << sideOf(moves[at]))) advice[at] |= EXPLORER;
      }
    }
  }

  private hidesSomething({ board, reach }: Position, square: number): boolean {
    const { marks } = reach;
    for (let side = 0; side < 4; side++) {
      const other = board.next[square * 4 + side];
      if (marks[other] === FREE) return true;
      if (marks[other] === HAS_BOX && !(marks[board.next[other * 4 + side]] & 3)) return true;
    }
    return false;
  }
}
