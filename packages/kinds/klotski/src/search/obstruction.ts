// Estimates how far a layout is from solved: by the target's distance from the goal, and by the pieces in its way.
import type { Budget } from "@solveyard/solver";
import { DIRECTIONS, NOWHERE, type Places, TARGET } from "./places.ts";

const PER_STEP = 6;
/** A cell on the target's way weighs 1, and this much more, divided by the number of steps until the target needs it. */
const NEARNESS = 2;
/** A piece of one cell is easily moved aside, so its cell counts for less. */
const SINGLE_SHARE = 0.4;

export class Obstruction {
  /** By the target's place: what a piece adds to the estimate in each place. Each is made on first use. */
  private readonly tables: (Int32Array | undefined)[];

  constructor(
    private readonly places: Places,
    private readonly budget: Budget,
  ) {
    this.tables = new Array(places.groups[TARGET].size).fill(undefined);
  }

  estimate(layout: Int32Array): number {
    const target = layout[TARGET];
    const costs = this.tables[target] ?? this.makeTable(target);
    let sum = PER_STEP * this.places.distances[target];
    for (let piece = 1; piece < layout.length; piece++) sum += costs[layout[piece]];
    return sum;
  }

  /** The numbers of the bits that stand for a place's cells. */
  private cellsOf(place: number): number[] {
    const { masks, maskStarts } = this.places;
    const cells: number[] = [];
    for (let at = maskStarts[place]; at < maskStarts[place + 1]; at += 2) {
      for (let rest = masks[at + 1]; rest !== 0; rest &= rest - 1) {
        cells.push(masks[at] * 32 + 31 - Math.clz32(rest & -rest));
      }
    }
    this.budget.work(1 + (cells.length >> 2));
    return cells;
  }

  /** Weighs the cells along one shortest way of the target over the empty board. */
  private makeTable(target: number): Int32Array {
    const { neighbours, distances, words, cells } = this.places;
    const weights = new Float64Array(words * 32);
    for (let place = target, step = 1; distances[place] > 0; step++) {
      const beside = neighbours.subarray(place * DIRECTIONS, (place + 1) * DIRECTIONS);
      [place] = beside.filter((next) => next !== NOWHERE && distances[next] === distances[target] - step);
      for (const cell of this.cellsOf(place)) weights[cell] ||= 1 + NEARNESS / step;
    }
    const costs = this.budget.allocate(Int32Array, cells.length);
    for (let place = this.tables.length; place < cells.length; place++) {
      const covered = this.cellsOf(place);
      const weight = covered.reduce((sum, cell) => sum + weights[cell], 0);
      costs[place] = Math.round(weight * (covered.length > 1 ? 1 : SINGLE_SHARE));
    }
    this.tables[target] = costs;
    return costs;
  }
}
