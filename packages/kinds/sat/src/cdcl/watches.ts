// The watch lists: for each literal, the clauses that propagation has to look at when it becomes false.
import type { Budget } from "@solveyard/solver";

/**
 * The list of literal `l` is described by the words of `lists` from `l << LIST_SHIFT` on: where in the pool its watches
 * start, where they end, and where their room ends. All three are even.
 */
export const LIST_SHIFT = 2;
const LIST_WORDS = 1 << LIST_SHIFT;
export const LIST_END = 1;
export const LIST_LIMIT = 2;

const SPARE_WORDS = 8;

/**
 * A watch is two words: a literal of the clause, the blocker, whose truth spares the visit, and the clause's place in
 * the arena. The place is negated if the clause is binary, so that the blocker is its only other literal.
 * All lists share one pool. A full list moves to the pool's end, and `layOut` closes the gaps.
 */
export class Watches {
  pool = new Int32Array(0);
  lists = new Int32Array(0);
  private used = 0;

  constructor(private readonly budget: Budget) {}

  reserve(capacity: number): void {
    this.lists = this.budget.grow(this.lists, 2 * capacity * LIST_WORDS);
  }

  add(literal: number, blocker: number, clause: number): void {
    const list = literal * LIST_WORDS;
    if (this.lists[list + LIST_END] === this.lists[list + LIST_LIMIT]) this.enlarge(list);
    const end = this.lists[list + LIST_END];
    this.pool[end] = blocker;
    this.pool[end + 1] = clause;
    this.lists[list + LIST_END] = end + 2;
  }

  /** The search starts at the list's end, where the watches of a recent clause are. */
  remove(literal: number, clause: number): void {
    const { lists, pool } = this;
    const last = lists[literal * LIST_WORDS + LIST_END] - 2;
    let at = last;
    while (pool[at + 1] !== clause) at -= 2;
    pool[at] = pool[last];
    pool[at + 1] = pool[last + 1];
    lists[literal * LIST_WORDS + LIST_END] = last;
  }

  /** May replace `pool`, but moves no other list within it. */
  enlarge(list: number): void {
    const { lists, used } = this;
    const start = lists[list];
    const words = lists[list + LIST_END] - start;
    const room = 2 * words + SPARE_WORDS;
    this.ensurePool(used + room);
    const { pool } = this;
    for (let at = 0; at < words; at++) pool[used + at] = pool[start + at];
    lists[list] = used;
    lists[list + LIST_END] = used + words;
    lists[list + LIST_LIMIT] = used + room;
    this.used = used + room;
  }

  /** Empties every list. Follow it with `expect` for each watch to come, then `layOut`, then `add`. */
  clear(): void {
    this.lists.fill(0);
  }

  expect(literal: number): void {
    this.lists[literal * LIST_WORDS + LIST_LIMIT] += 2;
  }

  layOut(): void {
    const { lists } = this;
    let used = 0;
    for (let list = 0; list < lists.length; list += LIST_WORDS) {
      lists[list] = used;
      lists[list + LIST_END] = used;
      used += 2 * lists[list + LIST_LIMIT];
      lists[list + LIST_LIMIT] = used;
    }
    this.used = used;
    this.ensurePool(used);
  }

  private ensurePool(words: number): void {
    if (words > this.pool.length) this.pool = this.budget.grow(this.pool, Math.ceil(1.5 * words) + 1024);
  }
}
