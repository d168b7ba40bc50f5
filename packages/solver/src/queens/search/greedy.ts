import type { Budget } from "../../core/budget.ts";
import type { Random } from "../../core/random.ts";
import { freeColumns, type Queens } from "../puzzle.ts";
import { hasBit, type Lines, listClear, lowestBit } from "./lines.ts";

/** A column that this many rows in turn do not suit is left for the repair. */
const MAX_MISSES = 200;
/** Work is done in batches between calls on the budget, which also gives the compiler short functions to optimise. */
const BATCH = 4096;

/**
 * Places queens where none attacks another, then fits in the few that are left over by moving others. This nearly
 * always solves a large board at once, and proves nothing when it fails.
 */
export class Greedy {
  /** From `next` to `end`, the rows that have no queen. */
  private readonly pool: Int32Array;
  private readonly pinned: Int32Array;
  private next = 0;
  private end = 0;
  /** Every column before this one has a queen or is in `skipped`. */
  private column = 0;
  private skipped: number[] = [];

  /** `lines` holds the pinned queens alone. */
  constructor(
    puzzle: Queens,
    private readonly lines: Lines,
    private readonly random: Random,
    private readonly budget: Budget,
  ) {
    this.pool = budget.allocate(Int32Array, freeColumns(puzzle));
    this.pinned = budget.allocate(Int32Array, lines.takenColumns.length);
    this.pinned.set(lines.takenColumns);
  }

  /** Completes the queens on `lines`, with at most `tries` moves of repair. */
  run(tries: number): boolean {
    const { lines, budget } = this;
    this.next = 0;
    this.end = listClear(lines.takenRows, lines.size, this.pool);
    this.column = 0;
    this.skipped = [];
    for (let first = 0; first < this.end; first += BATCH) {
      budget.work(BATCH >> 4);
      this.shuffle(first, Math.min(first + BATCH, this.end));
    }
    while (this.column < lines.size) budget.explore(this.fill(Math.min(this.column + BATCH, lines.size)));
    for (let left = tries; left > 0 && this.skipped.length > 0; left--) {
      budget.explore();
      this.repair();
    }
    return this.skipped.length === 0;
  }

  private shuffle(first: number, end: number): void {
    for (let at = first; at < end; at++) this.exchange(at, this.random.below(at + 1));
  }

  private exchange(a: number, b: number): void {
    const { pool } = this;
    const kept = pool[a];
    pool[a] = pool[b];
    pool[b] = kept;
  }

  /**
   * Gives each row in turn the first column that suits it, testing 32 columns at once. A row's diagonals through
   * neighbouring columns are neighbouring bits, so a queen costs two random reads of memory. Returns the rows tried.
   */
  private fill(until: number): number {
    const { lines, pool, end } = this;
    let { next, column } = this;
    let tried = 0;
    let misses = 0;
    while (column < until) {
      if (hasBit(lines.takenColumns, column)) {
        column++;
        misses = 0;
        continue;
      }
      tried++;
      const free = lines.freeFrom(column, pool[next]);
      if (free !== 0) lines.place(column + lowestBit(free), pool[next++]);
      else if (++misses < Math.min(MAX_MISSES, 2 * (end - next)))
        this.exchange(next, next + this.random.below(end - next));
      else {
        this.skipped.push(column++);
        misses = 0;
      }
    }
    this.next = next;
    this.column = column;
    return tried;
  }

  /** Passes an empty column or an empty row on to a random queen, until one of each meet on free diagonals. */
  private repair(): void {
    const { lines, pool, skipped, random } = this;
    const hole = random.below(skipped.length);
    const spare = this.next + random.below(skipped.length);
    const [column, row] = [skipped[hole], pool[spare]];
    if (lines.diagonalsFree(column, row)) {
      lines.place(column, row);
      skipped[hole] = skipped[skipped.length - 1];
      skipped.pop();
      this.exchange(spare, this.next++);
      return;
    }
    const other = random.below(lines.size);
    if (hasBit(this.pinned, other) || !hasBit(lines.takenColumns, other)) return;
    const otherRow = lines.rows[other];
    if (lines.diagonalsFree(column, otherRow)) {
      lines.lift(other);
      lines.place(column, otherRow);
      skipped[hole] = other;
    } else if (lines.diagonalsFree(other, row)) {
      lines.lift(other);
      lines.place(other, row);
      pool[spare] = otherRow;
    }
  }
}
