// Rates positions for a novelty search, by how far they are from the squares that it aims at.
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
}

export class AimGuide {
  /** An occupancy table of the targets. */
  private readonly isTarget: Uint8Array;
  private readonly nearest: Uint16Array;
  private readonly marks: Uint8Array;
  private readonly members: Int16Array;

  /** On a board that is too large for a matching, a box's distance is that to the nearest target. */
  constructor(
    { targets, nearest }: Distances,
    private readonly matching: Matching | null,
    private readonly settings: AimSettings,
    private readonly position: Position,
    private readonly effort: Effort,
  ) {
    const { board } = position;
    this.nearest = nearest;
    this.isTarget = board.occupancy(targets);
    this.marks = new Uint8Array(board.size + 1);
    this.members = new Int16Array(board.size + 1);
  }

  /** The rank of the refreshed position, lower being better. */
  rate(): number {
    const { settings, isTarget } = this;
    const { boxes, count } = this.position;
    let misplaced = count;
    for (let box = 0; box < count; box++) misplaced -= isTarget[boxes[box]];
    const corrals = settings.regions === 0 ? 0 : this.countUnfinishedCorrals();
    return this.measure() * settings.distance + misplaced * settings.misplaced + corrals * settings.regions;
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
    const { settings, isTarget, matching, nearest } = this;
    const change = matching === null ? nearest[to] - nearest[from] : matching.changeKeeping(from, to);
    // A box that loses the way to its own target can mostly swap with another, so a push never costs more than one.
    return Math.min(change, 1) * settings.distance + (isTarget[from] - isTarget[to]) * settings.misplaced;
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
