// A board of queens that do not attack each other, held as bit sets of the rows, columns and diagonals that they take.
// Bit `i` of a set is bit `i % 32` of its word `i / 32`. Each set has spare words, so that 32 bits can be read from any line.
import type { Budget } from "@solveyard/solver";
import { type Queens, UNASSIGNED } from "../puzzle.ts";

export function hasBit(bits: Int32Array, index: number): boolean {
  return (bits[index >> 5] & (1 << index)) !== 0;
}

export function flipBit(bits: Int32Array, index: number): void {
  bits[index >> 5] ^= 1 << index;
}

/** The number of the lowest set bit. `imul` negates with no overflow, which would cost a recompilation. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & Math.imul(word, -1));
}

/** The 32 bits from `index` on. */
function window(bits: Int32Array, index: number): number {
  const word = index >> 5;
  // Two shifts, because one by 32 would shift by nothing.
  return (bits[word] >>> index) | ((bits[word + 1] << 1) << ~index);
}

/** Queens that do not attack each other, with one bit for each line that they take. */
export class Lines {
  readonly size: number;
  /** Each column's row. */
  readonly rows: Int32Array;
  readonly takenRows: Int32Array;
  readonly takenColumns: Int32Array;
  /** Where `placeInTurn` looks for columns. */
  firstOpen = 0;
  /** Both are numbered so that the next column is the next bit. */
  private readonly ascending: Int32Array;
  private readonly descending: Int32Array;

  constructor(
    private readonly puzzle: Queens,
    private readonly budget: Budget,
  ) {
    const words = (bits: number): Int32Array => budget.allocate(Int32Array, (bits >> 5) + 3);
    this.size = puzzle.size;
    this.rows = budget.allocate(Int32Array, this.size);
    this.takenRows = words(this.size);
    this.takenColumns = words(this.size);
    this.ascending = words(2 * this.size);
    this.descending = words(2 * this.size);
  }

  /** Leaves only the pinned queens. False if they attack each other. */
  reset(): boolean {
    this.rows.fill(UNASSIGNED);
    for (const bits of [this.takenRows, this.takenColumns, this.ascending, this.descending]) bits.fill(0);
    for (let beyond = this.size; beyond < this.takenColumns.length * 32; beyond++) flipBit(this.takenColumns, beyond);
    const { columns, rows } = this.puzzle.pins;
    return columns.every((column, pin) => {
      this.budget.work(1);
      return this.tryPlace(column, rows[pin]);
    });
  }

  /** Places each starting queen that no other attacks. */
  placeStarts(): void {
    const { columns, rows } = this.puzzle.starts;
    for (let at = 0; at < columns.length; at++) {
      this.budget.work(1);
      this.tryPlace(columns[at], rows[at]);
    }
  }

  isFree(column: number, row: number): boolean {
    return !hasBit(this.takenColumns, column) && !hasBit(this.takenRows, row) && this.diagonalsFree(column, row);
  }

  tryPlace(column: number, row: number): boolean {
    const free = this.isFree(column, row);
    if (free) this.place(column, row);
    return free;
  }

  place(column: number, row: number): void {
    this.rows[column] = row;
    this.flip(column, row);
  }

  lift(column: number): void {
    this.flip(column, this.rows[column]);
    this.rows[column] = UNASSIGNED;
  }

  diagonalsFree(column: number, row: number): boolean {
    return !hasBit(this.ascending, column + row) && !hasBit(this.descending, column - row + this.size);
  }

  /**
   * Gives each row from `pool[next]` on the first column that suits it, among the 32 from `firstOpen`, until `end` or
   * a row that none suits. Returns where it stopped. A row's diagonals through neighbouring columns are neighbouring
   * bits, so two reads test them all.
   */
  placeInTurn(pool: Int32Array, next: number, end: number): number {
    const { ascending, descending, takenColumns, takenRows, rows, size } = this;
    let at = next;
    for (; at < end; at++) {
      const row = pool[at];
      const open = ~window(takenColumns, this.firstOpen);
      const free = open & ~(window(ascending, this.firstOpen + row) | window(descending, this.firstOpen - row + size));
      if (free === 0) break;
      const bit = lowestBit(free);
      const column = this.firstOpen + bit;
      rows[column] = row;
      flipBit(takenColumns, column);
      flipBit(takenRows, row);
      flipBit(ascending, column + row);
      flipBit(descending, column - row + size);
      this.firstOpen += lowestBit((open ^ (1 << bit)) | (1 << 31));
    }
    return at;
  }

  private flip(column: number, row: number): void {
    flipBit(this.takenColumns, column);
    flipBit(this.takenRows, row);
    flipBit(this.ascending, column + row);
    flipBit(this.descending, column - row + this.size);
  }
}

/** Writes the indexes below `size` whose bits are clear, and returns how many there are. */
export function listClear(bits: Int32Array, size: number, into: Int32Array): number {
  let count = 0;
  for (let index = 0; index < size; index++) if (!hasBit(bits, index)) into[count++] = index;
  return count;
}
