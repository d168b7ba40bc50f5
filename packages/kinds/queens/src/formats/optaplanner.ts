// Makes a puzzle of the queens that OptaPlanner's JSON or XML lists.
import type { Reading } from "@solveyard/solver";
import { offBoard, onBoard, type Queens, queensOf, SquareList, sizeFault } from "../puzzle.ts";
import { readingOf } from "./reading.ts";

/** A queen of OptaPlanner's model. A reference that leads nowhere is `NaN`, and an unassigned row is null. */
export interface PlannedQueen {
  column: number;
  row: number | null;
  line: number;
}

function faultOf(size: number, { column, row }: PlannedQueen, seen: Uint8Array): string | null {
  if (Number.isNaN(column)) return "has no column, or one that the file does not list";
  if (Number.isNaN(row)) return "has a row that the file does not list";
  if (!onBoard(size, column)) return offBoard(size, `is in column ${column}, which`);
  if (row !== null && !onBoard(size, row)) return offBoard(size, `is in row ${row}, which`);
  return seen[column]++ > 0 ? `is the second in column ${column}` : null;
}

/** The puzzle of an `NQueens` solution object. Its queens' rows are a starting point, not pins. */
export function plannedReading(n: number | null, queens: PlannedQueen[], line: number): Reading<Queens> {
  if (n === null && queens.length === 0) return readingOf("the file gives neither n nor a list of queens", line);
  const size = n ?? queens.length;
  const fault = sizeFault(size);
  if (fault) return readingOf(fault, line);
  if (queens.length > 0 && queens.length !== size) {
    return readingOf(`n is ${size}, but ${queens.length} queens are listed`, line);
  }
  const starts = new SquareList();
  const seen = new Uint8Array(queens.length);
  for (const [at, queen] of queens.entries()) {
    const wrong = faultOf(size, queen, seen);
    if (wrong) return readingOf(`queen ${at + 1} of the list ${wrong}`, queen.line);
    if (queen.row !== null) starts.add(queen.column, queen.row);
  }
  return readingOf(queensOf(size, new SquareList(), starts), line);
}
