// Reads a grade of `verify --answers` as the result that an import of the same answer would export.
import type { Cells } from "@solveyard/intake";

export function isGrade(cells: Cells): boolean {
  return typeof cells.valid === "boolean" && !("solver" in cells);
}

/** The grade of a row that should have brought its own puzzle, and had none that could be read. */
export function isGradeOfNoKind(cells: Cells): boolean {
  return isGrade(cells) && cells.hash === null && (cells.kind ?? null) === null;
}

/** A file of grades names no solver, so `solver` stands in. A row that names no puzzle counts as an invalid one. */
export function resultOfGradeCells(grade: Cells, solver: string): Cells {
  const { valid, hash, status, evidence } = grade;
  return {
    ...grade,
    solver,
    file: grade.file ?? "",
    index: grade.index ?? grade.line,
    status: hash === null ? "invalid" : (status ?? (valid ? "solved" : "rejected")),
    evidence: evidence ?? (valid ? "checked" : null),
    // Rows that brought their own puzzles answer for those alone.
    collectionSize: grade.collectionSize ?? 0,
  };
}
