// The complete N-Queens search: backtracking that rules out attacked squares as it places each queen.
import type { Budget, Random } from "@solveyard/solver";
import { type Lines, listClear, lowestBit } from "./lines.ts";

export type Progress = "solved" | "unsolvable" | "unknown";

const NONE = -1;

/**
 * Complete search over the free columns and rows, which are numbered among themselves. Each needs exactly one queen,
 * so the search branches on whichever has the fewest squares left: a square takes a queen, or else it is ruled out.
 */
export class Backtracker {
  backtracks = 0;
  private readonly words: number;
  /** The board's index of each free column and of each free row, and the number of each of the board's rows. */
  private readonly columnAt: Int32Array;
  private readonly rowAt: Int32Array;
  private readonly rowNumber: Int32Array;
  /** For each column, a bit for each row whose square is not attacked diagonally or ruled out. */
  private readonly masks: Int32Array;
  private readonly openRowBits: Int32Array;
  /** For each column or row with no queen, how many of its squares could take one. */
  private readonly columnChoices: Int32Array;
  private readonly rowChoices: Int32Array;
  /** The first `open` have no queen. The others pair up as the queens, the latest first. */
  private readonly columns: Int32Array;
  private readonly rows: Int32Array;
  private open: number;
  /** The squares taken out of `masks`, and the trail's length before each queen. */
  private trail: Int32Array;
  private trailLength = 0;
  private readonly marks: Int32Array;

  /** `lines` holds the pinned queens alone, which leave `free` columns. */
  constructor(
    lines: Lines,
    private readonly free: number,
    private readonly random: Random,
    private readonly budget: Budget,
  ) {
    const table = (length = free): Int32Array => budget.allocate(Int32Array, length);
    this.words = Math.ceil(free / 32);
    this.open = free;
    this.masks = table(free * this.words);
    this.openRowBits = table(this.words).fill(-1);
    this.columnAt = table();
    this.rowAt = table();
    this.rowNumber = table(lines.size).fill(NONE);
    this.columnChoices = table();
    this.rowChoices = table();
    this.columns = table();
    this.rows = table();
    this.marks = table();
    this.trail = table(8 * free + 8);
    listClear(lines.takenColumns, lines.size, this.columnAt);
    listClear(lines.takenRows, lines.size, this.rowAt);
    for (let line = 0; line < free; line++) {
      budget.work(1 + (free >> 3));
      this.columns[line] = line;
      this.rows[line] = line;
      this.rowNumber[this.rowAt[line]] = line;
      for (let row = 0; row < free; row++) {
        if (lines.diagonalsFree(this.columnAt[line], this.rowAt[row])) this.change(line, row, 1);
      }
    }
  }

  /** Searches afresh until it has backtracked this often. A square that was ruled out with no queen placed stays so. */
  run(backtracks: number): Progress {
    while (this.open < this.free) this.lift();
    for (const end = this.backtracks + backtracks; this.backtracks < end; ) {
      if (this.open === 0) return "solved";
      this.budget.work(this.open >> 3);
      if (this.trailLength + 4 * this.open + 2 > this.trail.length) {
        this.trail = this.budget.grow(this.trail, 2 * this.trail.length);
      }
      if (this.placeNext()) continue;
      if (this.open === this.free) return "unsolvable";
      this.backtracks++;
      this.lift();
      this.ruleOut(this.columns[this.open - 1], this.rows[this.open - 1]);
    }
    return "unknown";
  }

  /** Writes the solution's queens into each column's row. */
  writeInto(rows: Int32Array): void {
    for (let at = 0; at < this.free; at++) rows[this.columnAt[this.columns[at]]] = this.rowAt[this.rows[at]];
  }

  /** Places a queen on the tightest line, where it crosses the tightest of the others. False at a dead end. */
  private placeNext(): boolean {
    const { columns, rows, columnChoices, rowChoices } = this;
    let column = this.tightest(columns, columnChoices);
    let row = this.tightest(rows, rowChoices);
    const [inColumn, inRow] = [columnChoices[columns[column]], rowChoices[rows[row]]];
    if (inColumn === 0 || inRow === 0) return false;
    this.budget.explore();
    if (inColumn <= inRow) row = this.tightestCrossing(rows, rowChoices, columns[column], NONE);
    else column = this.tightestCrossing(columns, columnChoices, NONE, rows[row]);
    this.place(column, row);
    return true;
  }

  /** The position in `lines` of the open one with the fewest choices. */
  private tightest(lines: Int32Array, choices: Int32Array): number {
    let best = 0;
    let fewest = choices[lines[0]];
    for (let at = 1; at < this.open; at++) {
      if (choices[lines[at]] >= fewest) continue;
      best = at;
      fewest = choices[lines[at]];
    }
    return best;
  }

  /** Like `tightest`, among those that cross the given column or row on a possible square. Chance breaks ties. */
  private tightestCrossing(lines: Int32Array, choices: Int32Array, column: number, row: number): number {
    let best = 0;
    let fewest = this.free + 1;
    let at = this.random.below(this.open);
    for (let left = this.open; left > 0; left--) {
      const line = lines[at];
      if (choices[line] < fewest && (row === NONE ? this.allows(column, line) : this.allows(line, row))) {
        best = at;
        fewest = choices[line];
      }
      if (++at === this.open) at = 0;
    }
    return best;
  }

  /** Takes positions in `columns` and `rows`. */
  private place(columnPosition: number, rowPosition: number): void {
    const { columns, columnAt, rowNumber } = this;
    const open = --this.open;
    const column = moveTo(columns, columnPosition, open);
    const row = moveTo(this.rows, rowPosition, open);
    this.marks[open] = this.trailLength;
    this.openRowBits[row >> 5] ^= 1 << row;
    this.countCrossings(column, row, -1);
    const boardColumn = columnAt[column];
    const boardRow = this.rowAt[row];
    for (let at = 0; at < open; at++) {
      const other = columns[at];
      const distance = Math.abs(columnAt[other] - boardColumn);
      if (boardRow >= distance) this.attack(other, rowNumber[boardRow - distance]);
      if (boardRow + distance < rowNumber.length) this.attack(other, rowNumber[boardRow + distance]);
    }
  }

  private lift(): void {
    const { trail, open } = this;
    for (let at = this.marks[open]; at < this.trailLength; at += 2) this.change(trail[at], trail[at + 1], 1);
    this.trailLength = this.marks[open];
    const row = this.rows[open];
    this.countCrossings(this.columns[open], row, 1);
    this.openRowBits[row >> 5] ^= 1 << row;
    this.open++;
  }

  /** Changes the choices of each open line that has a possible square in a queen's column or row. */
  private countCrossings(column: number, row: number, change: number): void {
    const { masks, words, columns, columnChoices, rowChoices } = this;
    for (let word = 0; word < words; word++) {
      for (let bits = masks[column * words + word] & this.openRowBits[word]; bits !== 0; bits &= bits - 1) {
        rowChoices[32 * word + lowestBit(bits)] += change;
      }
    }
    for (let at = 0; at < this.open; at++) {
      columnChoices[columns[at]] += change * ((masks[columns[at] * words + (row >> 5)] >>> row) & 1);
    }
  }

  private allows(column: number, row: number): boolean {
    return (this.masks[column * this.words + (row >> 5)] & this.openRowBits[row >> 5] & (1 << row)) !== 0;
  }

  private attack(column: number, row: number): void {
    if (row !== NONE && this.allows(column, row)) this.ruleOut(column, row);
  }

  private ruleOut(column: number, row: number): void {
    this.change(column, row, -1);
    this.trail[this.trailLength++] = column;
    this.trail[this.trailLength++] = row;
  }

  /** Adds a square (1) or removes it (-1). */
  private change(column: number, row: number, change: number): void {
    this.masks[column * this.words + (row >> 5)] ^= 1 << row;
    this.columnChoices[column] += change;
    this.rowChoices[row] += change;
  }
}

/** Exchanges two items, and returns the one that was at `from`. */
function moveTo(items: Int32Array, from: number, to: number): number {
  const item = items[from];
  items[from] = items[to];
  items[to] = item;
  return item;
}
