// The transposition table of the bitboard search, with one record for each arrangement of boxes and direction of
// search.
import { type Grid, SIDE } from "./grid.ts";

export const NO_RECORD = 0;

// A record is what one of the two searches knows about one arrangement of boxes. These are its fields.
/** A set of cells. */
export const BOXES = 0;
/** A set: walls, boxes, and the cells where the search has had the player. */
export const CLOSED = 2;
/** A set: the union of `STANDS`. */
export const ANY_STAND = 4;
/** The other search's record of the same arrangement. The fields of `NO_RECORD` are all zero. */
export const TWIN = 6;
/** The record's newest entry in the search's log. */
export const LATEST = 7;
const PULLS = 8;
const NEXT_IN_BUCKET = 9;
/** A set for each direction: the cells from which the player can move a box that way. */
export const STANDS = 10;
const FIELDS = 18;

const CAPACITY = 1 << 16;
const BUCKET_BITS = 13;

/** Serves one search after another, since allocating it would take a good part of a search's time. */
export const records = new Int32Array(CAPACITY * FIELDS);
const buckets = new Int32Array(1 << BUCKET_BITS);

/** The hash table over `records`. Making one empties it. */
export class RecordTable {
  private end = FIELDS;
  private readonly pushStands: Int32Array;
  private readonly pullStands: Int32Array;

  constructor(private readonly grid: Grid) {
    buckets.fill(NO_RECORD);
    this.pushStands = grid.stands(false);
    this.pullStands = grid.stands(true);
  }

  get bytes(): number {
    return this.end * records.BYTES_PER_ELEMENT + buckets.byteLength;
  }

  hasRoomFor(count: number): boolean {
    return this.end + count * FIELDS <= records.length;
  }

  /** Finds or makes a record. `pulls` is 1 for the backward search and 0 for the forward one. */
  recordOf(low: number, high: number, pulls: number): number {
    const bucket =
      (Math.imul(low ^ (low >>> 15), 0x9e3779b1) ^ Math.imul(high ^ (high >>> 15), 0x85ebca6b)) >>> (32 - BUCKET_BITS);
    let twin = NO_RECORD;
    for (let record = buckets[bucket]; record !== NO_RECORD; record = records[record + NEXT_IN_BUCKET]) {
      if (((records[record + BOXES] ^ low) | (records[record + BOXES + 1] ^ high)) !== 0) continue;
      if (records[record + PULLS] === pulls) return record;
      twin = record;
    }
    return this.create(low, high, pulls, bucket, twin);
  }

  private create(low: number, high: number, pulls: number, bucket: number, twin: number): number {
    const record = this.end;
    this.end += FIELDS;
    records[record + BOXES] = low;
    records[record + BOXES + 1] = high;
    records[record + CLOSED] = low | ~this.grid.floor[0];
    records[record + CLOSED + 1] = high | ~this.grid.floor[1];
    records[record + TWIN] = twin;
    if (twin !== NO_RECORD) records[twin + TWIN] = record;
    records[record + LATEST] = 0;
    records[record + PULLS] = pulls;
    records[record + NEXT_IN_BUCKET] = buckets[bucket];
    buckets[bucket] = record;
    records[record + ANY_STAND] = 0;
    records[record + ANY_STAND + 1] = 0;
    if (pulls) this.findPulls(record, low, high);
    else this.findPushes(record, low, high);
    return record;
  }

  /** A push needs a box one step ahead and none two steps ahead. */
  private findPushes(record: number, low: number, high: number): void {
    const possible = this.pushStands;
    setStands(record, 0, possible, (low << 1) & ~(low << 2), (high << 1) & ~(high << 2));
    setStands(
      record,
      1,
      possible,
      (low << 8) & ~(low << 16),
      ((high << 8) | (low >>> 24)) & ~((high << 16) | (low >>> 16)),
    );
    setStands(record, 2, possible, (low >> 1) & ~(low >> 2), (high >> 1) & ~(high >> 2));
    setStands(
      record,
      3,
      possible,
      ((low >>> 8) | (high << 24)) & ~((low >>> 16) | (high << 16)),
      (high >>> 8) & ~(high >>> 16),
    );
  }

  /** A pull needs a box one step behind and none ahead. */
  private findPulls(record: number, low: number, high: number): void {
    const possible = this.pullStands;
    const belowLow = low << SIDE;
    const belowHigh = (high << SIDE) | (low >>> (32 - SIDE));
    const aboveLow = (low >>> SIDE) | (high << (32 - SIDE));
    const aboveHigh = high >>> SIDE;
    setStands(record, 0, possible, (low >> 1) & ~(low << 1), (high >> 1) & ~(high << 1));
    setStands(record, 1, possible, aboveLow & ~belowLow, aboveHigh & ~belowHigh);
    setStands(record, 2, possible, (low << 1) & ~(low >> 1), (high << 1) & ~(high >> 1));
    setStands(record, 3, possible, belowLow & ~aboveLow, belowHigh & ~aboveHigh);
  }
}

/** `possible` holds only cells whose whole move lies on the floor, so bits that a shift carried round an edge drop out. */
function setStands(record: number, direction: number, possible: Int32Array, low: number, high: number): void {
  const standsLow = low & possible[direction * 2];
  const standsHigh = high & possible[direction * 2 + 1];
  records[record + STANDS + direction * 2] = standsLow;
  records[record + STANDS + direction * 2 + 1] = standsHigh;
  records[record + ANY_STAND] |= standsLow;
  records[record + ANY_STAND + 1] |= standsHigh;
}

/** One word of a record's boxes, after one has moved. */
export function boxesAfter(record: number, word: number, from: number, to: number): number {
  return records[record + BOXES + word] ^ (((from >> 5) ^ word ^ 1) << from) ^ (((to >> 5) ^ word ^ 1) << to);
}
