// Prints results as a SOK file. A level that was uploaded as text keeps every line that it came with, and gains a solution
// only where that is new or better. Any other level is printed from what is stored of it.
import type { ExportedPuzzle, ExportFormat } from "../core/export-format.ts";
import { bestSolution } from "../core/ranking.ts";
import type { Passage, StoredSolution } from "../core/reading.ts";
import { checkSolution } from "./check.ts";
import { type Level, printLevel } from "./level.ts";
import { NEXT_FILE } from "./read/boards.ts";

const MEASURES = ["pushes", "moves"] as const;
const MOVES_LINES = /.{1,70}/g;

/** Users' text goes after a key and on one line, so no reader can take it for a board, a note or moves. */
function note(key: string, value: string): string {
  return `${key} ${value.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").trim()}`.trimEnd();
}

/** The note at the end keeps the moves from being taken for the next level's title. */
function solutionText(solution: string, solver: string): string {
  return `\nSolution\n${solution.match(MOVES_LINES)?.join("\n")}\n${note("Solver:", solver)}\n`;
}

function printAfresh({ puzzle, title, status, message, solver, solution }: ExportedPuzzle<Level>): string {
  const notes = [note("Title:", title), note("Status:", message === null ? status : `${status} (${message})`)];
  // With no board of their own, plain notes would belong to the level above.
  if (puzzle === null) return `${notes.map((line) => `:: ${line}\n`).join("")}\n`;
  return `${printLevel(puzzle)}${notes.join("\n")}\n${solution ? solutionText(solution, solver) : ""}\n`;
}

/**
 * Whether it beats the stored solutions by pushes or by moves. Authors keep a best one for each. A walk with no push
 * solves a level that starts solved, but does not stand in for a solution that pushes.
 */
function isNewOrBetter(level: Level, solution: string, stored: readonly StoredSolution[]): boolean {
  const own = checkSolution(level, solution, {});
  const others = stored.map((other) => checkSolution(level, other.solution, { circular: (own.pushes ?? 0) > 0 }));
  return MEASURES.some((by) => bestSolution([...others, own], MEASURES, by) === own);
}

function printPassage(
  entry: ExportedPuzzle<Level>,
  { head, tail }: Passage,
  stored: readonly StoredSolution[],
): string {
  const { puzzle, solution, solver } = entry;
  if (puzzle === null || !solution || !isNewOrBetter(puzzle, solution, stored)) return head + tail;
  return head + solutionText(solution, solver) + (tail.startsWith("\n") ? "" : "\n") + tail;
}

export const SOK_EXPORT: ExportFormat<Level> = {
  name: "sok",
  keepsOriginal: true,
  print(entry: ExportedPuzzle<Level>): string {
    const { original } = entry;
    if (!original) return printAfresh(entry);
    const opening = original.index === 1 && original.position > 1 ? `\n${note(NEXT_FILE, original.file)}\n\n` : "";
    return (
      opening + (original.passage ? printPassage(entry, original.passage, original.solutions) : printAfresh(entry))
    );
  },
};
