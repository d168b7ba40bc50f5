// The quick, incomplete half of `auto`: greedy placement in time linear in the size, and then repair.
import type { Budget, Random } from "@solveyard/solver";
import { freeColumns, type Queens } from "../puzzle.ts";
import { hasBit, type Lines } from "./lines.ts";

/** A column that this many rows in turn do not suit is left for the repair. */
const MAX_MISSES = 200;
/**
 * Rows are dealt from this many strips of the board in turn. That spreads them over the diagonals as a full shuffle
 * would, while each strip's diagonals stay in the processor's cache from one turn to the next.
 */
const STRIPS = 256;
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
  private misses = 0;
  /** The columns before `lines.firstOpen` that have no queen. */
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
    lines.firstOpen = 0;
    this.skipped = [];
    this.dealAll();
    this.fillAll();
    for (let left = tries; left > 0 && this.skipped.length > 0; left--) {
      budget.explore();
      this.repair();
    }
    return this.skipped.length === 0;
  }

  /**
   * After a failed run, with `lines` back to the pinned queens: whether they attack every square of a column or row
   * that was left over. Each needs a queen, so that proves that there is no solution, and such a line is always left over.
   */
  leftDeadLine(): boolean {
    const { lines, pool, next, budget } = this;
    const hasRoom = (allows: (crossing: number) => boolean): boolean => {
      for (let crossing = 0; crossing < lines.size; crossing++) {
        budget.work(1);
        if (allows(crossing)) return true;
      }
      return false;
    };
    return this.skipped.some(
      (column, at) =>
        !hasRoom((row) => lines.isFree(column, row)) || !hasRoom((other) => lines.isFree(other, pool[next + at])),
    );
  }

  private dealAll(): void {
    const stripHeight = Math.ceil(this.lines.size / STRIPS);
    this.end = 0;
    for (let first = 0; first < stripHeight; first++) {
      this.budget.work(STRIPS >> 4);
      this.deal(first, stripHeight);
    }
  }

  private fillAll(): void {
    while (this.lines.firstOpen < this.lines.size) this.fill();
  }

  /** Adds one row of each strip to the pool, shuffled in among the latest. */
  private deal(first: number, stripHeight: number): void {
    const { pool, random } = this;
    const { size, takenRows } = this.lines;
    let { end } = this;
    for (let row = first; row < size; row += stripHeight) {
      if (hasBit(takenRows, row)) continue;
      const other = end - random.below(Math.min(end + 1, STRIPS));
      pool[end++] = pool[other];
      pool[other] = row;
    }
    this.end = end;
  }

  private exchange(a: number, b: number): void {
    const { pool } = this;
    const kept = pool[a];
    pool[a] = pool[b];
    pool[b] = kept;
  }

  /** Places a batch of rows, or finds that the next row fits nowhere near and puts another in its place. */
  private fill(): void {
    const { lines, next, end } = this;
    this.next = lines.placeInTurn(this.pool, next, Math.min(next + BATCH, end));
    this.budget.explore(Math.max(1, this.next - next));
    if (this.next > next) this.misses = 0;
    else if (hasBit(lines.takenColumns, lines.firstOpen)) lines.firstOpen++;
    else if (++this.misses < Math.min(MAX_MISSES, 2 * (end - next))) {
      this.exchange(next, next + this.random.below(Math.min(end - next, STRIPS)));
    } else {
      this.skipped.push(lines.firstOpen++);
      this.misses = 0;
    }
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
