// The main loop of the bitboard search.
import type { Budget } from "@solveyard/solver";
import { addCell, type Grid, STEPS } from "./grid.ts";
import { CELLS_REACHED, ENTRY, type Layer, LOG_CAPACITY, log } from "./log.ts";
import { ANY_STAND, boxesAfter, CLOSED, LATEST, RecordTable, records, STANDS, TWIN } from "./records.ts";
import { traceSolution } from "./trace.ts";

export const TOO_LARGE = Symbol("too large");

const NOT_FIRST_COLUMN = 0xfefefefe | 0;
const NOT_LAST_COLUMN = 0x7f7f7f7f;

const entriesAtStands = new Int32Array(LOG_CAPACITY);

/** The cells beside, above and below those of one word, as far as they lie in the same word. */
function around(bits: number): number {
  return ((bits << 1) & NOT_FIRST_COLUMN) | ((bits >> 1) & NOT_LAST_COLUMN) | (bits << 8) | (bits >>> 8);
}

/** A bit for each direction in which the player, on this cell, can move one of a record's boxes. */
function directionsAt(record: number, cell: number): number {
  const stands = record + STANDS + (cell >> 5);
  return (
    ((records[stands] >> cell) & 1) |
    (((records[stands + 2] >> cell) & 1) << 1) |
    (((records[stands + 4] >> cell) & 1) << 2) |
    (((records[stands + 6] >> cell) & 1) << 3)
  );
}

function isNonzero(bits: number): number {
  return (bits | -bits) >>> 31;
}

/**
 * Finds the fewest moves on a small board by breadth-first search from both ends. All of the player's cells for one
 * arrangement of boxes take their step together, in a few operations on two words.
 */
export class BitboardSearch {
  private readonly table: RecordTable;
  private readonly forward: Layer[] = [];
  private readonly backward: Layer[] = [];
  private logEnd = ENTRY;
  private layerStart = ENTRY;
  private standCount = 0;
  private hasMet = 0;
  private heldBytes = 0;

  constructor(
    private readonly grid: Grid,
    private readonly budget: Budget,
  ) {
    this.table = new RecordTable(grid);
  }

  /** Until the searches meet, every solution is longer than their depths together. */
  get lowerBound(): number {
    return this.forward.length + this.backward.length - 1;
  }

  /** A shortest solution, or null if there is none. The level must have no spare goal and must not start solved. */
  run(): string | null | typeof TOO_LARGE {
    const { forward, backward, grid } = this;
    const player = new Int32Array(2);
    addCell(player, 0, grid.player);
    this.begin(forward, grid.boxes, player, 0);
    this.begin(backward, grid.goals, grid.floor, 1);
    while (this.hasMet === 0) {
      const ahead = forward[forward.length - 1];
      const behind = backward[backward.length - 1];
      const pulls = behind.end - behind.start < ahead.end - ahead.start ? 1 : 0;
      const layer = pulls ? behind : ahead;
      if (layer.start === layer.end) return null;
      if (!this.advance(layer, pulls)) {
        this.budget.release(this.heldBytes);
        return TOO_LARGE;
      }
      (pulls ? backward : forward).push({ start: this.layerStart, end: this.logEnd });
    }
    return traceSolution(grid, forward, backward);
  }

  private begin(layers: Layer[], cells: number[], player: Int32Array, pulls: number): void {
    const boxes = new Int32Array(2);
    for (const cell of cells) addCell(boxes, 0, cell);
    const record = this.table.recordOf(boxes[0], boxes[1], pulls);
    this.layerStart = this.logEnd;
    this.reach(record, 0, player[0] & ~boxes[0]);
    this.reach(record, 1, player[1] & ~boxes[1]);
    layers.push({ start: this.layerStart, end: this.logEnd });
  }

  /** Writes the next layer, or returns false if it might not fit. */
  private advance({ start, end }: Layer, pulls: number): boolean {
    const count = (end - start) / ENTRY;
    if (!this.hasRoomFor(count, 0)) return false;
    this.budget.explore(count);
    this.layerStart = this.logEnd;
    this.walk(start, end);
    const mostMoves = this.grid.boxes.length * 4;
    for (let at = 0; at < this.standCount; at++) {
      if (!this.hasRoomFor(mostMoves, mostMoves)) return false;
      this.moveBoxes(entriesAtStands[at], pulls);
    }
    const bytes = this.table.bytes + this.logEnd * log.BYTES_PER_ELEMENT;
    this.budget.hold(bytes - this.heldBytes);
    this.heldBytes = bytes;
    return true;
  }

  private hasRoomFor(entryCount: number, recordCount: number): boolean {
    return this.logEnd + entryCount * ENTRY < log.length && this.table.hasRoomFor(recordCount);
  }

  /**
   * Takes every step that moves no box, and notes the entries where one can be moved. Branches here would be
   * mispredicted half of the time, so each result is written anyway and kept by advancing past it.
   */
  private walk(start: number, end: number): void {
    let { logEnd, hasMet } = this;
    let standCount = 0;
    for (let entry = start; entry < end; entry += ENTRY) {
      const record = log[entry];
      const low = log[entry + CELLS_REACHED];
      const high = log[entry + CELLS_REACHED + 1];
      const closedLow = records[record + CLOSED];
      const closedHigh = records[record + CLOSED + 1];
      const nextLow = (around(low) | (high << 24)) & ~closedLow;
      const nextHigh = (around(high) | (low >>> 24)) & ~closedHigh;
      const twin = records[record + TWIN];
      const kept = isNonzero(nextLow | nextHigh);
      hasMet |= (nextLow & records[twin + CLOSED]) | (nextHigh & records[twin + CLOSED + 1]);
      records[record + CLOSED] = closedLow | nextLow;
      records[record + CLOSED + 1] = closedHigh | nextHigh;
      records[record + LATEST] = logEnd & -kept;
      log[logEnd] = record;
      log[logEnd + CELLS_REACHED] = nextLow;
      log[logEnd + CELLS_REACHED + 1] = nextHigh;
      logEnd += ENTRY & -kept;
      entriesAtStands[standCount] = entry;
      standCount += isNonzero((low & records[record + ANY_STAND]) | (high & records[record + ANY_STAND + 1]));
    }
    this.logEnd = logEnd;
    this.hasMet = hasMet;
    this.standCount = standCount;
  }

  private moveBoxes(entry: number, pulls: number): void {
    const record = log[entry];
    let low = log[entry + CELLS_REACHED] & records[record + ANY_STAND];
    let high = log[entry + CELLS_REACHED + 1] & records[record + ANY_STAND + 1];
    while ((low | high) !== 0) {
      const inHigh = isNonzero(high);
      const cell = inHigh * 32 + 31 - Math.clz32(high | (low & (inHigh - 1)));
      high ^= inHigh << cell;
      low ^= (inHigh ^ 1) << cell;
      for (let directions = directionsAt(record, cell); directions !== 0; directions &= directions - 1) {
        const step = STEPS[31 - Math.clz32(directions & -directions)];
        const player = cell + step;
        const from = pulls ? cell - step : player;
        const child = this.table.recordOf(
          boxesAfter(record, 0, from, from + step),
          boxesAfter(record, 1, from, from + step),
          pulls,
        );
        this.reach(child, player >> 5, 1 << player);
      }
    }
  }

  /** Adds cells of one word to a record's entry in the layer being written. */
  private reach(record: number, word: number, bits: number): void {
    if ((bits & ~records[record + CLOSED + word]) === 0) return;
    records[record + CLOSED + word] |= bits;
    this.hasMet |= bits & records[records[record + TWIN] + CLOSED + word];
    let entry = records[record + LATEST];
    if (entry < this.layerStart) {
      entry = this.logEnd;
      this.logEnd += ENTRY;
      records[record + LATEST] = entry;
      log[entry] = record;
      log[entry + CELLS_REACHED] = 0;
      log[entry + CELLS_REACHED + 1] = 0;
    }
    log[entry + CELLS_REACHED + word] |= bits;
  }
}
