// Tests the claim that pinned queens cannot be completed, by a plain exhaustive search that shares no code with the solvers.
import {
  allowedWork,
  type Budget,
  EffortBudget,
  type Options,
  suggestionOf,
  type UnsolvableCheck,
  withinBudget,
} from "@solveyard/solver";
import { checkPlacement } from "./check.ts";
import type { Queens } from "./puzzle.ts";
import { auto } from "./search/complete.ts";

/** A unit of the search's work is one square looked at. Placing a queen and copying a free line count as several. */
const SEARCH_WORK = 400_000_000;
const QUEEN_WORK = 100;
const COPY_WORK = 8;
/** The search recurses once for each queen that it places. */
const MAX_DEPTH = 2000;
/** What the solver gets for finding a solution, which plain backtracking seldom does on a large board. */
const SOLVER_WORK = 200_000;
const SOLVER_WORK_PER_QUEEN = 20;

type Square = [column: number, row: number];

/** A column or a row with no queen yet, and those of its squares that no queen attacks. */
interface Line {
  name: string;
  squares: Square[];
}

/** For each column, row and diagonal, the column of its queen plus 1, or 0 if it has none. */
class Chessboard {
  private readonly columns: Int32Array;
  private readonly rows: Int32Array;
  private readonly rising: Int32Array;
  private readonly falling: Int32Array;
  /** The row of each column's queen, where it has one. */
  readonly placement: Int32Array;

  constructor(readonly size: number) {
    this.columns = new Int32Array(size);
    this.rows = new Int32Array(size);
    this.rising = new Int32Array(2 * size);
    this.falling = new Int32Array(2 * size);
    this.placement = new Int32Array(size);
  }

  /** The column of a queen that attacks the square, or -1. */
  attackerOf(column: number, row: number): number {
    const diagonal = this.rising[row + column] || this.falling[row - column + this.size];
    return (diagonal || this.rows[row] || this.columns[column]) - 1;
  }

  set(column: number, row: number, hasQueen: boolean): void {
    const mark = hasQueen ? column + 1 : 0;
    this.columns[column] = this.rows[row] = this.rising[row + column] = this.falling[row - column + this.size] = mark;
    this.placement[column] = row;
  }

  free(lines: "columns" | "rows"): number[] {
    const free: number[] = [];
    for (let line = 0; line < this.size; line++) if (this[lines][line] === 0) free.push(line);
    return free;
  }
}

/** Places the pinned queens, or says which two of them attack each other. */
function placePins(board: Chessboard, { pins }: Queens): string | null {
  for (const [at, column] of pins.columns.entries()) {
    const row = pins.rows[at];
    const other = board.attackerOf(column, row);
    if (other >= 0)
      return `the pinned queens at ${other},${board.placement[other]} and ${column},${row} attack each other`;
    board.set(column, row, true);
  }
  return null;
}

/** The free column or row with the fewest safe squares. There must be a free one. */
function tightestLine(board: Chessboard, columns: number[], rows: number[], budget: Budget): Line {
  let best = { isColumn: true, line: 0, count: Infinity };
  for (const isColumn of [true, false]) {
    const [lines, crossing] = isColumn ? [columns, rows] : [rows, columns];
    for (const line of lines) {
      let count = 0;
      let at = 0;
      for (; at < crossing.length && count < best.count; at++) {
        if ((isColumn ? board.attackerOf(line, crossing[at]) : board.attackerOf(crossing[at], line)) < 0) count++;
      }
      budget.work(1 + at);
      if (count < best.count) best = { isColumn, line, count };
    }
  }
  const { isColumn, line } = best;
  const squares = (isColumn ? rows : columns)
    .filter((other) => (isColumn ? board.attackerOf(line, other) : board.attackerOf(other, line)) < 0)
    .map((other): Square => (isColumn ? [line, other] : [other, line]));
  return { name: `${isColumn ? "column" : "row"} ${line}`, squares };
}

/**
 * Whether the board can be completed, in which case it is left so. A solution has a queen in every column and every row,
 * so trying each safe square of any one line loses none.
 */
function complete(board: Chessboard, columns: number[], rows: number[], budget: Budget, depth = 0): boolean {
  if (columns.length === 0) return true;
  if (depth > MAX_DEPTH) budget.work(Infinity);
  for (const [column, row] of tightestLine(board, columns, rows, budget).squares) {
    budget.work(QUEEN_WORK + COPY_WORK * columns.length);
    board.set(column, row, true);
    const [otherColumns, otherRows] = [columns.filter((free) => free !== column), rows.filter((free) => free !== row)];
    if (complete(board, otherColumns, otherRows, budget, depth + 1)) return true;
    board.set(column, row, false);
  }
  return false;
}

function searchPlainly(board: Chessboard, puzzle: Queens, budget: Budget): UnsolvableCheck {
  const [columns, rows] = [board.free("columns"), board.free("rows")];
  if (complete(board, columns, rows, budget)) return { finding: "refuted", solution: board.placement.join(" ") };
  const { name, squares } = tightestLine(board, columns, rows, budget);
  if (squares.length === 0)
    return { finding: "confirmed", message: `the pinned queens attack every square of ${name}` };
  const queens = puzzle.pins.rows.length > 0 ? "the queens that are not pinned" : `${puzzle.size} queens`;
  return { finding: "confirmed", message: `every way to place ${queens} leaves two that attack each other` };
}

export function checkNoPlacement(
  puzzle: Queens,
  _options?: Options,
  onProgress?: () => void,
  brief = false,
): UnsolvableCheck {
  const board = new Chessboard(puzzle.size);
  const clash = placePins(board, puzzle);
  if (clash) return { finding: "confirmed", message: clash };
  const budget = new EffortBudget(SOLVER_WORK + SOLVER_WORK_PER_QUEEN * puzzle.size, onProgress);
  const claim = suggestionOf(auto, puzzle, { budget });
  if (claim.status === "solved" && checkPlacement(puzzle, claim.solution).valid) {
    return { finding: "refuted", solution: claim.solution };
  }
  const check = withinBudget(() =>
    searchPlainly(board, puzzle, new EffortBudget(allowedWork(SEARCH_WORK, brief), onProgress)),
  );
  return check ?? { finding: "unknown" };
}
