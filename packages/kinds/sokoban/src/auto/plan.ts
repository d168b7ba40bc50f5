// A packing plan, and how far along it a position is.
import { type Board, FREE, HAS_BOX } from "../search/board.ts";
import { ALL_SIDES, type BoxWalk } from "../search/box-walk.ts";
import type { SearchSpace } from "./search-space.ts";

export const ANYWHERE = -1;
export const NEVER = 0x7fff;

/** One placement of a plan. A box that a later step takes `from` this square is only parked here. */
export interface Step {
  from: number;
  to: number;
}

/** The order in which to place boxes: first on some squares in any order, then step by step. */
export class Plan {
  readonly length: number;
  /** How many placements hold, in the position last given to `measure`. */
  progress = 0;
  /** By square, the progress from which a box there can reach no later placement. */
  readonly deadlines: Int16Array;
  /** By square: the progress with one more box there, if it beats `progress`. */
  private readonly gains: Int16Array;
  private readonly gained: Int16Array;
  private gainCount = 0;
  /** An occupancy table of all the squares that the plan ever puts a box on. */
  private readonly isPlanned: Uint8Array;
  private lacksPlannedBox = false;
  private readonly froms: Int16Array;
  private readonly tos: Int16Array;
  private readonly zones = new Map<number, Uint8Array>();
  private readonly walks = new Map<number, Uint16Array>();

  constructor(
    private readonly board: Board,
    readonly unordered: Int16Array,
    readonly steps: Step[] = [],
  ) {
    this.length = unordered.length + steps.length;
    this.deadlines = new Int16Array(board.size).fill(NEVER);
    this.gains = new Int16Array(board.size);
    this.gained = new Int16Array(this.length + 1);
    this.froms = Int16Array.from(steps, (step) => step.from);
    this.tos = Int16Array.from(steps, (step) => step.to);
    this.isPlanned = board.occupancy([...unordered, ...this.tos]);
  }

  /** The progress is the last step after which the plan has boxes only where the position has them. */
  measure(occupied: Uint8Array): number {
    const { unordered, froms, tos, gains, gained } = this;
    while (this.gainCount > 0) gains[gained[--this.gainCount]] = 0;
    let missing = 0;
    // With one square missing, the sum of the missing squares names it.
    let sum = 0;
    for (let at = 0; at < unordered.length; at++) {
      if (occupied[unordered[at]] !== FREE) continue;
      missing++;
      sum += unordered[at];
    }
    let progress = unordered.length - missing;
    for (let at = 0; at < unordered.length && missing > 0; at++) {
      if (occupied[unordered[at]] === FREE) this.offer(unordered[at], progress + 1);
    }
    for (let step = 0; step < tos.length; step++) {
      if (froms[step] !== ANYWHERE && occupied[froms[step]] === FREE) {
        missing--;
        sum -= froms[step];
      }
      if (occupied[tos[step]] === FREE) {
        missing++;
        sum += tos[step];
      }
      if (missing === 0) progress = unordered.length + step + 1;
      else if (missing === 1) this.offer(sum, unordered.length + step + 1);
    }
    this.progress = progress;
    this.lacksPlannedBox = false;
    return progress;
  }

  /** Measures the position last given to `measure` without one of its boxes. Returns the effort that this took. */
  lift(occupied: Uint8Array, square: number): number {
    // A box that stands outside the plan counts for nothing, so its absence changes nothing.
    if (!this.isPlanned[square] && !this.lacksPlannedBox) return 0;
    occupied[square] = FREE;
    this.measure(occupied);
    occupied[square] = HAS_BOX;
    this.lacksPlannedBox = this.isPlanned[square] === HAS_BOX;
    return this.length >> 2;
  }

  progressWith(square: number): number {
    return Math.max(this.progress, this.gains[square]);
  }

  /** Marks with 1 the squares that are cut off at this progress, and those that will be next. */
  zoneAfter(progress: number): Uint8Array {
    let zone = this.zones.get(progress);
    if (zone === undefined) {
      const next = this.deadlines.reduce((least, at) => (at > progress ? Math.min(least, at) : least), NEVER - 1);
      zone = Uint8Array.from(this.deadlines, (deadline) => +(deadline <= next));
      this.zones.set(progress, zone);
    }
    return zone;
  }

  /** The walking distances on the empty board to the next square to fill, if there is one. */
  distancesToNext(progress: number, occupied: Uint8Array): Uint16Array | null {
    const { unordered, board } = this;
    const target =
      progress < unordered.length ? unordered.find((at) => !occupied[at]) : this.tos.at(progress - unordered.length);
    if (target === undefined) return null;
    let distances = this.walks.get(target);
    if (distances === undefined) {
      distances = new Uint16Array(board.size + 1);
      distances[target] = distances[board.wall] = 1;
      const queue = [target];
      for (const square of queue) {
        for (let at = square * 4; at < square * 4 + 4; at++) {
          if (distances[board.next[at]] === 0) queue.push(board.next[at]);
          distances[board.next[at]] ||= distances[square] + 1;
        }
      }
      this.walks.set(target, distances);
    }
    return distances;
  }

  /** Works out `deadlines`, with the boxes that are placed for good as walls. */
  findDeadlines({ pull, effort }: SearchSpace, walk: BoxWalk): void {
    const { steps, unordered, deadlines } = this;
    const { layout } = walk;
    const stays = (square: number, after: number): boolean => !steps.slice(after).some((step) => step.from === square);
    layout.set(unordered.filter((square) => stays(square, 0)));
    for (const [number, { to }] of steps.entries()) {
      walk.clear();
      for (const later of steps.slice(number)) if (layout.occupied[later.to] === FREE) walk.start(later.to, ALL_SIDES);
      walk.spread(!pull, null);
      for (let square = 0; square < deadlines.length; square++) {
        if (deadlines[square] !== NEVER || walk.seen[square] || layout.occupied[square] !== FREE) continue;
        deadlines[square] = unordered.length + number;
      }
      if (stays(to, number + 1) && layout.occupied[to] === FREE) layout.add(to);
      effort.add(walk.count * 3 + steps.length);
    }
  }

  private offer(square: number, progress: number): void {
    if (this.gains[square] === 0) this.gained[this.gainCount++] = square;
    this.gains[square] = progress;
  }
}
