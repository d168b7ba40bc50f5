import type { ExportedPuzzle, ExportFormat } from "../core/kind.ts";
import { type Level, printLevel } from "./level.ts";

const MOVES_LINES = /.{1,70}/g;

/** Users' text goes after a key and on one line, so no reader can take it for a board, a note or moves. */
function note(key: string, value: string): string {
  return `${key}: ${value.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").trim()}`.trimEnd();
}

function linesOfEntry({ puzzle, title, status, message, solver, solution }: ExportedPuzzle<Level>): string[] {
  const notes = [note("Title", title), note("Status", message === null ? status : `${status} (${message})`)];
  // With no board of their own, plain notes would belong to the level above.
  if (puzzle === null) return notes.map((line) => `:: ${line}`);
  const level = [printLevel(puzzle).trimEnd(), ...notes];
  if (!solution) return level;
  return [...level, "", "Solution", ...(solution.match(MOVES_LINES) ?? []), note("Solver", solver)];
}

export const SOK_EXPORT: ExportFormat<Level> = {
  name: "sok",
  print: (entry) => `${linesOfEntry(entry).join("\n")}\n\n`,
};
