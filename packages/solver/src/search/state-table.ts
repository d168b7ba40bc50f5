// The transposition table: a hash set that gives each distinct position a number, by which other arrays refer to it.
import type { Budget } from "../core/budget.ts";

export const ABSENT = -1;

const FIRST_CAPACITY = 256;

function hashAt(keys: Int32Array, start: number, words: number): number {
  let hash = 0;
  for (let at = start; at < start + words; at++) {
    hash = Math.imul(hash ^ keys[at], 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    hash ^= hash >>> 13;
  }
  return hash;
}

/** A set of keys of `words` integers each, numbered from 0 as they are added. Keys are compared in full. */
export class StateTable {
  count = 0;
  /** Key number `n` starts at `n * words`. The array is replaced when the table grows. */
  keys: Int32Array;
  /** Open addressing, at most half full. A slot is a key's hash, then its number plus one. */
  private slots: Int32Array;

  constructor(
    private readonly budget: Budget,
    readonly words: number,
  ) {
    this.keys = budget.allocate(Int32Array, FIRST_CAPACITY * words);
    this.slots = budget.allocate(Int32Array, FIRST_CAPACITY * 4);
  }

  /** How many keys fit before the table grows, for arrays kept beside it. */
  get capacity(): number {
    return this.slots.length / 4;
  }

  /** The key's number, or `ABSENT`. */
  find(key: Int32Array): number {
    return this.slots[this.slotOf(key, hashAt(key, 0, this.words)) + 1] - 1;
  }

  /** The hash by which a key is filed. It is the same in every table. */
  hashOf(number: number): number {
    return hashAt(this.keys, number * this.words, this.words);
  }

  /** The number of some key with this hash, or `ABSENT`. */
  findByHash(hash: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
    return slots[slot + 1] - 1;
  }

  /** The key's number. A new key gets the number that `count` had before the call. */
  add(key: Int32Array): number {
    if (this.count * 4 === this.slots.length) this.grow();
    const { slots, keys, words } = this;
    const hash = hashAt(key, 0, words);
    const slot = this.slotOf(key, hash);
    if (slots[slot + 1] !== 0) return slots[slot + 1] - 1;
    for (let word = 0; word < words; word++) keys[this.count * words + word] = key[word];
    slots[slot] = hash;
    slots[slot + 1] = ++this.count;
    return this.count - 1;
  }

  read(number: number, into: Int32Array): void {
    const { keys, words } = this;
    for (let word = 0; word < words; word++) into[word] = keys[number * words + word];
  }

  /** Forgets every key, and keeps the memory. */
  clear(): void {
    this.slots.fill(0);
    this.count = 0;
  }

  /** Gives the memory back to the budget. The table must not be used afterwards. */
  release(): void {
    this.budget.release(this.keys.byteLength + this.slots.byteLength);
  }

  private slotOf(key: Int32Array, hash: number): number {
    const { slots, keys, words } = this;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      if (slots[slot + 1] === 0) return slot;
      if (slots[slot] !== hash) continue;
      const start = (slots[slot + 1] - 1) * words;
      let word = 0;
      while (word < words && keys[start + word] === key[word]) word++;
      if (word === words) return slot;
    }
  }

  private grow(): void {
    const old = this.slots;
    this.keys = this.budget.grow(this.keys, this.keys.length * 2);
    const slots = this.budget.allocate(Int32Array, old.length * 2);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
    this.budget.release(old.byteLength);
  }
}
