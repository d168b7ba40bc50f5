// Rates positions for a novelty search, by how far they are from the squares that it aims at.
import type { Random } from "@solveyard/solver";
import type { Distances } from "../search/distances.ts";
import type { Matching } from "../search/matching.ts";
import type { Position } from "../search/position.ts";
import type { Survey } from "../search/survey.ts";

/** A position's rank is the sum of its features times these whole numbers. */
export interface AimSettings {
  /** For each push in the cheapest matching of boxes to targets. */
  distance: number;
  /** For each box that is not on a target. */
  misplaced: number;
  /** For each corral that the player has yet to enter or open. One that the aim has too is no obstacle. */
  regions: number;
  /**
   * For each misplaced box and each empty target that the player cannot get at. Tidying up one part of a board tends to shut the
   * player out of the rest, which makes just one corral. The idea of counting untouched boxes is from Andrew Healey's soksolv.
   */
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
  private readonly nearest: Uint16Array;
  /** What a box adds to the rank by standing on each square. */
  private readonly costs: Int32Array;
  private readonly position: Position;

  /** On a board that is too large for a matching, a box's distance is that to the nearest target. */
  constructor(
    { targets, nearest }: Distances,
    private readonly matching: Matching | null,
    private readonly settings: AimSettings,
    readonly survey: Survey,
    { position, random }: { position: Position; random: Random },
  ) {
    const { board } = position;
    const { misplaced, noise } = settings;
    this.position = position;
    survey.aimAt(targets);
    this.nearest = nearest;
    this.isTarget = board.occupancy(targets);
    this.costs = Int32Array.from(this.isTarget, (is) => (is ? 0 : misplaced - noise + random.below(2 * noise + 1)));
  }

  /** The rank of the refreshed position, lower being better. */
  rate(): number {
    const { settings, costs } = this;
    const { boxes, count } = this.position;
    // Noise may take away from the rank, which must not fall below zero.
    let rank = this.measure() * settings.distance + count * settings.noise;
    for (let box = 0; box < count; box++) rank += costs[boxes[box]];
    if (settings.regions !== 0) rank += this.survey.countCorrals() * settings.regions;
    if (settings.shutOut !== 0) rank += this.survey.countShutOut() * settings.shutOut;
    return rank;
  }

  /** How far the refreshed position is from the aim, whatever the settings. */
  gap(): number {
    const misplaced = this.position.boxes.filter((square) => !this.isTarget[square]).length;
    return this.measure() + misplaced * GAP_PER_BOX + this.survey.countCorrals() * GAP_PER_CORRAL;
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
}
