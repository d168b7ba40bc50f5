import type { Budget } from "../../core/budget.ts";

const FIRST_CAPACITY = 1024;

export class LayoutStore {
  count = 0;
  records: Int32Array;
  readonly stride: number;
  private slots: Int32Array;

  constructor(
    private readonly words: number,
    private readonly budget: Budget,
  ) {
    this.stride = words + 1;
    this.records = budget.allocate(Int32Array, FIRST_CAPACITY * this.stride);
    this.slots = budget.allocate(Int32Array, FIRST_CAPACITY * 2);
  }

  add(key: Int32Array, from: number, parent: number): boolean {
    if (this.count * this.stride === this.records.length) this.grow();
    const { words, stride, slots, records } = this;
    const mask = slots.length - 1;
    let slot = this.hashOf(key, from) & mask;
    for (let known = slots[slot]; known !== 0; known = slots[slot]) {
      const at = (known - 1) * stride;
      let word = 0;
      while (word < words && records[at + word] === key[from + word]) word++;
      if (word === words) return false;
      slot = (slot + 1) & mask;
    }
    const at = this.count * stride;
    for (let word = 0; word < words; word++) records[at + word] = key[from + word];
    records[at + words] = parent;
    slots[slot] = ++this.count;
    return true;
  }

  private hashOf(keys: Int32Array, at: number): number {
    let hash = 0;
    for (let word = 0; word < this.words; word++) {
      hash = Math.imul(hash ^ keys[at + word], 0x2c1b3c6d);
      hash ^= hash >>> 15;
    }
    hash = Math.imul(hash, 0x297a2d39);
    return hash ^ (hash >>> 15);
  }

  private grow(): void {
    this.records = this.budget.grow(this.records, this.records.length * 2);
    this.budget.release(this.slots.byteLength);
    const slots = this.budget.allocate(Int32Array, this.slots.length * 2);
    this.slots = slots;
    const mask = slots.length - 1;
    for (let index = 0; index < this.count; index++) {
      let slot = this.hashOf(this.records, index * this.stride) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = index + 1;
    }
  }
}
