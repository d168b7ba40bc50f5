// The open list of the best-first searches. Their priorities are small whole numbers, so a list for each priority is
// quicker than a heap.
import type { Budget } from "../core/budget.ts";

const FIRST_CAPACITY = 256;
const END = 0;

/** A priority queue of pairs of integers, for small whole priorities. Of equal priorities, the newest comes first. */
export class BucketQueue {
  size = 0;
  /** The entry that `pop` took last. */
  first = 0;
  second = 0;
  priority = 0;
  /** By priority, the offset of its newest entry, or `END`. No bucket below `lowest` has one. */
  private heads: Int32Array;
  /** Three integers an entry: the pair, and the next entry of its bucket or of the free list. */
  private entries: Int32Array;
  private used = 3;
  private free = END;
  private lowest = 0;

  constructor(private readonly budget: Budget) {
    this.heads = budget.allocate(Int32Array, FIRST_CAPACITY);
    this.entries = budget.allocate(Int32Array, FIRST_CAPACITY * 3);
  }

  push(priority: number, first: number, second: number): void {
    if (priority >= this.heads.length) this.heads = this.budget.grow(this.heads, priority * 2);
    let entry = this.free;
    if (entry === END) {
      if (this.used === this.entries.length) this.entries = this.budget.grow(this.entries, this.used * 2);
      entry = this.used;
      this.used += 3;
    } else this.free = this.entries[entry + 2];
    const { entries, heads } = this;
    entries[entry] = first;
    entries[entry + 1] = second;
    entries[entry + 2] = heads[priority];
    heads[priority] = entry;
    if (this.size++ === 0 || priority < this.lowest) this.lowest = priority;
  }

  /** Takes an entry of the lowest priority, or returns false if there is none. */
  pop(): boolean {
    if (this.size === 0) return false;
    const { entries, heads } = this;
    while (heads[this.lowest] === END) this.lowest++;
    const entry = heads[this.lowest];
    this.priority = this.lowest;
    this.first = entries[entry];
    this.second = entries[entry + 1];
    heads[this.lowest] = entries[entry + 2];
    entries[entry + 2] = this.free;
    this.free = entry;
    this.size--;
    return true;
  }

  /** Gives the memory back to the budget. The queue must not be used afterwards. */
  release(): void {
    this.budget.release(this.heads.byteLength + this.entries.byteLength);
  }
}
