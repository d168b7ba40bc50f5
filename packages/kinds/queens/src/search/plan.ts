// The board of a local search, on which queens may attack each other, with its cost kept up to date.
import type { Budget, Random } from "@solveyard/solver";
import { freeColumns, type Queens, UNASSIGNED } from "../puzzle.ts";

export const NONE = -1;

/** A set of small numbers that keeps members until a draw finds that they no longer belong. */
class LazySet {
  private count = 0;
  private readonly members: Int32Array;
  private readonly listed: Uint8Array;

  constructor(
    size: number,
    private readonly belongs: (member: number) => boolean,
    budget: Budget,
  ) {
    this.members = budget.allocate(Int32Array, size);
    this.listed = budget.allocate(Uint8Array, size);
  }

  add(member: number): void {
    if (this.listed[member]) return;
    this.listed[member] = 1;
    this.members[this.count++] = member;
  }

  /** A random member that belongs, or `NONE`. */
  draw(random: Random): number {
    while (this.count > 0) {
      const at = random.below(this.count);
      const member = this.members[at];
      if (this.belongs(member)) return member;
      this.listed[member] = 0;
      this.members[at] = this.members[--this.count];
    }
    return NONE;
  }
}

/**
 * The planning model: one queen a column, whose row is the variable. Each attacking pair costs 1, and the cost is kept
 * current by counting the queens on each row and diagonal.
 */
export class Plan {
  readonly size: number;
  readonly rows: Int32Array;
  /** The columns that are not pinned. */
  readonly movable: Int32Array;
  /** The number of attacking pairs. The score is its negative. */
  cost = 0;
  /** The movable queens that are attacked. */
  readonly attacked: LazySet;
  readonly emptyRows: LazySet;
  /** The queens on each line: the rows, then the ascending diagonals, then the descending ones. */
  private readonly counts: Int32Array;
  /** The exclusive or of the columns on each line, which names the queen on a line that has just one. */
  private readonly occupants: Int32Array;

  /** Starts with the pinned queens alone, no two of which share a column. */
  constructor(puzzle: Queens, budget: Budget) {
    const { size, pins } = puzzle;
    const pinned = budget.allocate(Uint8Array, size);
    this.size = size;
    this.rows = budget.allocate(Int32Array, size).fill(UNASSIGNED);
    this.movable = budget.allocate(Int32Array, freeColumns(puzzle));
    this.counts = budget.allocate(Int32Array, 5 * size);
    this.occupants = budget.allocate(Int32Array, 5 * size);
    this.attacked = new LazySet(size, (column) => !pinned[column] && this.attackersOf(column) > 0, budget);
    this.emptyRows = new LazySet(size, (row) => this.counts[row] === 0, budget);
    for (const [pin, column] of pins.columns.entries()) {
      budget.work(1);
      pinned[column] = 1;
      this.assign(column, pins.rows[pin]);
    }
    for (let line = 0, count = 0; line < size; line++) {
      budget.work(1);
      if (!pinned[line]) this.movable[count++] = line;
      this.emptyRows.add(line);
    }
  }

  /** How many queens are on the three lines through a square. */
  queensThrough(column: number, row: number): number {
    return this.counts[row] + this.counts[this.ascending(column, row)] + this.counts[this.descending(column, row)];
  }

  attackersOf(column: number): number {
    return this.rows[column] === UNASSIGNED ? 0 : this.queensThrough(column, this.rows[column]) - 3;
  }

  /** The change in cost if a queen took another row. No line runs through both its old square and the new one. */
  changeDelta(column: number, row: number): number {
    return row === this.rows[column] ? 0 : this.queensThrough(column, row) - this.attackersOf(column);
  }

  /** The change in cost if two assigned queens exchanged rows. */
  swapDelta(a: number, b: number): number {
    const rowA = this.rows[a];
    const rowB = this.rows[b];
    if (rowA === rowB) return 0;
    // The rows keep their counts. The four squares are a rectangle's corners, so a diagonal joins only the two old or
    // the two new ones, and it does both just when the rectangle is a square: that pair is then subtracted twice below
    // and never added.
    const mutual = Math.abs(a - b) === Math.abs(rowA - rowB) ? 2 : 0;
    const before = this.onDiagonals(a, rowA) + this.onDiagonals(b, rowB) - 4;
    return this.onDiagonals(a, rowB) + this.onDiagonals(b, rowA) - before + mutual;
  }

  /** Gives a queen a row, or `UNASSIGNED`. */
  assign(column: number, row: number): void {
    const old = this.rows[column];
    if (old !== UNASSIGNED) {
      this.leave(old, column);
      this.leave(this.ascending(column, old), column);
      this.leave(this.descending(column, old), column);
      if (this.counts[old] === 0) this.emptyRows.add(old);
    }
    this.rows[column] = row;
    if (row === UNASSIGNED) return;
    this.enter(row, column);
    this.enter(this.ascending(column, row), column);
    this.enter(this.descending(column, row), column);
  }

  swap(a: number, b: number): void {
    const rowA = this.rows[a];
    this.assign(a, this.rows[b]);
    this.assign(b, rowA);
  }

  private ascending(column: number, row: number): number {
    return this.size + column + row;
  }

  private descending(column: number, row: number): number {
    return 4 * this.size + row - column;
  }

  private onDiagonals(column: number, row: number): number {
    return this.counts[this.ascending(column, row)] + this.counts[this.descending(column, row)];
  }

  private enter(line: number, column: number): void {
    const others = this.counts[line]++;
    if (others === 1) this.attacked.add(this.occupants[line]);
    if (others > 0) this.attacked.add(column);
    this.occupants[line] ^= column;
    this.cost += others;
  }

  private leave(line: number, column: number): void {
    this.occupants[line] ^= column;
    this.cost -= --this.counts[line];
  }
}
