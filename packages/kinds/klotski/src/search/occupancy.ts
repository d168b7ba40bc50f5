// The move generator for boards of any shape, on bitboards of the cells that pieces can contest.
import type { Budget } from "@solveyard/solver";
import { DIRECTIONS, NOWHERE, type Places, RESERVED_BIT } from "./places.ts";

/** Indexed by direction. Opposite directions differ in their lowest bit. */
const LETTERS = "UDLR";

/**
 * The cells that a layout covers, and where its pieces can go. Most boards' cells fit in one word, which is tested
 * through tables; any further words are tested only for a step that the first one allows.
 */
export class Occupancy {
  /** After `flood`, the places that it found, starting with the piece's own. */
  readonly reached: Int32Array;
  private firstWord = 0;
  private readonly furtherWords: Int32Array;
  private readonly wide: boolean;
  /** In the first word: the cells that each place covers, and those that each step from it enters. */
  private readonly covers: Int32Array;
  private readonly enters: Int32Array;
  private readonly seen: Uint8Array;

  constructor(
    private readonly places: Places,
    budget: Budget,
  ) {
    const { cells, neighbours, masks, maskStarts, words } = places;
    this.wide = words > 1;
    this.furtherWords = budget.allocate(Int32Array, words);
    this.reached = budget.allocate(Int32Array, cells.length);
    this.seen = budget.allocate(Uint8Array, cells.length);
    this.covers = budget.allocate(Int32Array, cells.length);
    this.enters = budget.allocate(Int32Array, neighbours.length);
    for (let place = 0; place < cells.length; place++) {
      const at = maskStarts[place];
      if (at < maskStarts[place + 1] && masks[at] === 0) this.covers[place] = masks[at + 1];
    }
    for (const [step, next] of neighbours.entries()) {
      const place = Math.floor(step / DIRECTIONS);
      this.enters[step] = next === NOWHERE ? RESERVED_BIT : this.covers[next] & ~this.covers[place];
    }
  }

  load(layout: Int32Array): void {
    const { covers } = this;
    let covered = RESERVED_BIT;
    for (let piece = 0; piece < layout.length; piece++) covered |= covers[layout[piece]];
    this.firstWord = covered;
    if (!this.wide) return;
    this.furtherWords.fill(0);
    for (let piece = 0; piece < layout.length; piece++) this.toggle(layout[piece]);
  }

  /** A bit for each direction in which the piece at `place` may be able to step. `confirm` settles it. */
  likelySteps(place: number): number {
    return this.stepsAvoiding(this.firstWord, place);
  }

  /** Those of the likely steps that the piece can really take. */
  confirm(place: number, steps: number): number {
    if (!this.wide) return steps;
    this.toggle(place);
    let confirmed = 0;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const bit = steps & (1 << direction);
      if (bit !== 0 && this.isFree(this.places.neighbours[place * DIRECTIONS + direction])) confirmed |= bit;
    }
    this.toggle(place);
    return confirmed;
  }

  /** Fills `reached` with every place that the piece at `from` can slide to, and returns their number. */
  flood(from: number): number {
    const { reached, seen, wide } = this;
    const { neighbours } = this.places;
    const others = this.firstWord ^ this.covers[from];
    if (wide) this.toggle(from);
    reached[0] = from;
    seen[from] = 1;
    let count = 1;
    for (let next = 0; next < count; next++) {
      const place = reached[next];
      for (let steps = this.stepsAvoiding(others, place); steps !== 0; steps &= steps - 1) {
        const beside = neighbours[place * DIRECTIONS + firstDirection(steps)];
        if (seen[beside] === 1 || (wide && !this.isFree(beside))) continue;
        seen[beside] = 1;
        reached[count++] = beside;
      }
    }
    for (let next = 0; next < count; next++) seen[reached[next]] = 0;
    if (wide) this.toggle(from);
    return count;
  }

  /**
   * The letters of a shortest slide in the loaded layout. The flood is breadth-first, so the neighbour of a place that it
   * reached first is a step nearer to its source.
   */
  pathOf(from: number, to: number): string {
    const order = new Map([...this.reached.subarray(0, this.flood(from))].map((place, at) => [place, at]));
    let path = "";
    for (let place = to; place !== from; ) {
      const beside = [...this.places.neighbours.subarray(place * DIRECTIONS, (place + 1) * DIRECTIONS)];
      const ranks = beside.map((next) => order.get(next) ?? order.size);
      const back = ranks.indexOf(Math.min(...ranks));
      path = LETTERS[back ^ 1] + path;
      place = beside[back];
    }
    return path;
  }

  private stepsAvoiding(covered: number, place: number): number {
    const { enters } = this;
    const at = place * DIRECTIONS;
    const upOrDown = isZero(enters[at] & covered) | (isZero(enters[at + 1] & covered) << 1);
    return upOrDown | (isZero(enters[at + 2] & covered) << 2) | (isZero(enters[at + 3] & covered) << 3);
  }

  private toggle(place: number): void {
    const { masks, maskStarts } = this.places;
    for (let at = maskStarts[place]; at < maskStarts[place + 1]; at += 2) this.furtherWords[masks[at]] ^= masks[at + 1];
  }

  private isFree(place: number): boolean {
    const { masks, maskStarts } = this.places;
    for (let at = maskStarts[place]; at < maskStarts[place + 1]; at += 2) {
      if (this.furtherWords[masks[at]] & masks[at + 1]) return false;
    }
    return true;
  }
}

/** 1 or 0, with no branch for the processor to guess. */
function isZero(bits: number): number {
  return Math.clz32(bits) >> 5;
}

export function firstDirection(steps: number): number {
  return 31 - Math.clz32(steps & Math.imul(steps, -1));
}
