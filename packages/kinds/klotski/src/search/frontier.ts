// The hash table and queue of the general search.
import { type Budget, BudgetSpent } from "@solveyard/solver";

const FIRST_SLOTS = 512;
const RECORDS_GROWTH = 1.5;
/** A slot is a 32-bit offset. */
const MAX_RECORD_WORDS = 2 ** 31 - 1;
const RECORDS_PER_BATCH = 4096;

function hashOf(keys: Int32Array, at: number, words: number): number {
  let hash = 0;
  for (let word = 0; word < words; word++) {
    hash = Math.imul(hash ^ keys[at + word], 0x2c1b3c6d);
    hash ^= hash >>> 15;
  }
  hash = Math.imul(hash, 0x297a2d39);
  return hash ^ (hash >>> 15);
}

/**
 * The layer that a breadth-first search is expanding, followed by the one that it is making. Earlier layers are
 * dropped, which saves memory and keeps the table in the processor's cache. A record is a layout's key, then its marks.
 */
export class Frontier {
  records: Int32Array;
  readonly stride: number;
  /** Offsets in `records`: where the current layer ends, and where the next one ends so far. */
  currentEnd = 0;
  end = 0;
  /** Open addressing over the first `mask + 1`. A slot holds a record's offset plus 1, or 0. */
  private slots: Int32Array;
  private mask = 0;
  /** The offset of the first record in the table, and the value of `end` at which the table is half full. */
  private indexedFrom = 0;
  private halfFullAt = 0;

  /** `meetsOwnLayer` tells whether a move can lead from one layout of a layer to another. */
  constructor(
    private readonly keyWords: number,
    markWords: number,
    private readonly meetsOwnLayer: boolean,
    private readonly budget: Budget,
  ) {
    this.stride = keyWords + markWords;
    this.records = budget.allocate(Int32Array, 16 * this.stride);
    this.slots = budget.allocate(Int32Array, FIRST_SLOTS);
  }

  /** The offset of the record with this key. One that is not there yet is added at the end, with no marks. */
  find(key: Int32Array): number {
    if (this.end >= this.halfFullAt) this.reindex(1);
    if (this.end === this.records.length) this.growRecords();
    const { keyWords, slots, records, mask } = this;
    let slot = hashOf(key, 0, keyWords) & mask;
    for (let known = slots[slot] - 1; known >= 0; known = slots[slot] - 1) {
      let word = 0;
      while (word < keyWords && records[known + word] === key[word]) word++;
      if (word === keyWords) return known;
      slot = (slot + 1) & mask;
    }
    const at = this.end;
    const end = at + this.stride;
    for (let word = 0; word < keyWords; word++) records[at + word] = key[word];
    for (let word = at + keyWords; word < end; word++) records[word] = 0;
    slots[slot] = at + 1;
    this.end = end;
    return at;
  }

  /** Makes the next layer the current one, and expects the one after it to be somewhat larger. */
  advance(): void {
    this.records.copyWithin(0, this.currentEnd, this.end);
    this.end -= this.currentEnd;
    this.currentEnd = this.end;
    this.indexedFrom = this.meetsOwnLayer ? 0 : this.end;
    this.reindex((RECORDS_GROWTH * this.end) / this.stride);
  }

  private growRecords(): void {
    const length = Math.ceil((RECORDS_GROWTH * this.end) / this.stride) * this.stride;
    if (length > MAX_RECORD_WORDS) throw new BudgetSpent("memory");
    this.records = this.budget.grow(this.records, length);
  }

  /** Rebuilds the table, with room for at least this many more records. */
  private reindex(room: number): void {
    const { stride, budget, indexedFrom, end } = this;
    let length = FIRST_SLOTS;
    while (length < 2 * ((end - indexedFrom) / stride + room)) length *= 2;
    if (length <= this.slots.length) this.slots.fill(0, 0, length);
    else {
      budget.release(this.slots.byteLength);
      this.slots = budget.allocate(Int32Array, length);
    }
    this.mask = length - 1;
    this.halfFullAt = Math.min(indexedFrom + (length >>> 1) * stride, MAX_RECORD_WORDS);
    for (let first = indexedFrom; first < end; first += RECORDS_PER_BATCH * stride) {
      budget.work(RECORDS_PER_BATCH >> 4);
      this.index(first, Math.min(end, first + RECORDS_PER_BATCH * stride));
    }
  }

  private index(first: number, end: number): void {
    const { records, slots, mask, keyWords, stride } = this;
    for (let at = first; at < end; at += stride) {
      let slot = hashOf(records, at, keyWords) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = at + 1;
    }
  }
}
