// Rates positions for a novelty search, by how far they are from the squares that it aims at.
import type { Random } from "@solveyard/solver";
import { FREE, HAS_BOX } from "../search/board.ts";
import type { Distances } from "../search/distances.ts";
import type { Effort } from "../search/effort.ts";
import type { Matching } from "../search/matching.ts";
import type { Position } from "../search/position.ts";
import { flood } from "../search/reach.ts";

/** A position's rank is the sum of its features times these whole numbers. */
export interface AimSettings {
  /** For each push in the cheapest matching of boxes to targets. */
  distance: number;
  /** For each box that is not on a target. */
  misplaced: number;
  /** For each corral that the player has yet to enter or open. */
  regions: number;
  /** For each misplaced box and each empty target that the player cannot get at. */
  shutOut: number;
  /** The most that a box off the targets adds or takes away by its square. It is drawn at random for each square. */
  noise: number;
}

/** The weights of `gap`, besides 1 for each push. */
const GAP_PER_BOX = 2;
const GAP_PER_CORRAL = 4;

export class AimGuide {
  /** An occupancy table of the targets. */
  private readonly isTarget: Uint8Array;
  private readonly targets: Int16Array;
  private readonly nearest: Uint16Array;
  /** What a box adds to the rank by standing on each square. */
  private readonly costs: Int32Array;
  private readonly position: Position;
  private readonly effort: Effort;
  private readonly marks: Uint8Array;
  private readonly members: Int16Array;

  /** On a board that is too large for a matching, a box's distance is that to the nearest target. */
  constructor(
    { targets, nearest }: Distances,
    private readonly matching: Matching | null,
    private readonly settings: AimSettings,
    { position, effort, random }: { position: Position; effort: Effort; random: Random },
  ) {
    const { board } = position;
    const { misplaced, noise } = settings;
    this.position = position;
    this.effort = effort;
    this.targets = targets;
    this.nearest = nearest;
    this.isTarget = board.occupancy(targets);
    this.costs = Int32Array.from(this.isTarget, (is) => (is ? 0 : misplaced - noise + random.below(2 * noise + 1)));
    this.marks = new Uint8Array(board.size + 1);
    this.members = new Int16Array(board.size + 1);
  }

  /** The rank of the refreshed position, lower being better. */
  rate(): number {
    const { settings, costs } = this;
    const { boxes, count } = this.position;
    let rank = this.measure() * settings.distance;
    for (let box = 0; box < count; box++) rank += costs[boxes[box]];
    if (settings.regions !== 0) rank += this.countUnfinishedCorrals() * settings.regions;
    if (settings.shutOut !== 0) rank += this.countShutOut() * settings.shutOut;
    return rank;
  }

  /** How far the refreshed position is from the aim, whatever the settings. */
  gap(): number {
    const misplaced = this.position.boxes.filter((square) => !this.isTarget[square]).length;
    return this.measure() + misplaced * GAP_PER_BOX + this.countUnfinishedCorrals() * GAP_PER_CORRAL;
  }

  /** The distance of the refreshed position. It prepares `changeOf`, as `rate` does. */
  measure(): number {
    const { boxes, count } = this.position;
    if (this.matching !== null) return this.matching.solve(boxes, count);
    let distance = 0;
    for (let box = 0; box < count; box++) distance += this.nearest[boxes[box]];
    return distance;
  }

  /** A quick guess at what one push or pull adds to the rank. */
  changeOf(from: number, to: number): number {
    const { settings, costs, matching, nearest } = this;
    const change = matching === null ? nearest[to] - nearest[from] : matching.changeKeeping(from, to);
    // A box that loses the way to its own target can mostly swap with another, so a push never costs more than one.
    return Math.min(change, 1) * settings.distance + costs[to] - costs[from];
  }

  /**
   * Tidying up one part of a board tends to shut the player out of the rest. That makes just one corral, however much
   * work is left behind it. The idea of counting the boxes that the player does not touch is from Andrew Healey's soksolv.
   */
  private countShutOut(): number {
    const { isTarget, targets } = this;
    const { boxes, count, reach } = this.position;
    let shutOut = 0;
    for (let box = 0; box < count; box++) if (!isTarget[boxes[box]] && reach.sidesOf(boxes[box]) === 0) shutOut++;
    for (let at = 0; at < targets.length; at++) if (reach.marks[targets[at]] === FREE) shutOut++;
    this.effort.add(count >> 1);
    return shutOut;
  }

  /** A corral that the aim has too is no obstacle, and many levels end with the floor cut into single squares. */
  private countUnfinishedCorrals(): number {
    const { marks, members } = this;
    const { board, reach, count } = this.position;
    let left = board.size - count - reach.count;
    if (left === 0) return 0;
    this.effort.add(left >> 1);
    marks.set(reach.marks);
    let corrals = 0;
    for (let square = 0; left > 0; square++) {
      if (marks[square] !== FREE) continue;
      const size = flood(board.next, marks, members, 0, square);
      left -= size;
      if (this.isUnfinished(size)) corrals++;
    }
    return corrals;
  }

  /** Whether the corral in `members` holds a target, or borders a box that is not on one. */
  private isUnfinished(size: number): boolean {
    const { marks, members, isTarget } = this;
    const { next } = this.position.board;
    for (let member = 0; member < size; member++) {
      if (isTarget[members[member]]) return true;
      for (let at = members[member] * 4, end = at + 4; at < end; at++) {
        if (marks[next[at]] === HAS_BOX && !isTarget[next[at]]) return true;
      }
    }
    return false;
  }
}
