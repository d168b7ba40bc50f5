// Prints results as a SOK file. A level that was uploaded as text keeps every line that it came with, and gains a solution
// only where that is new or better. Any other level is printed afresh, with what its file says of it.
import {
  bestSolution,
  type ExportedPuzzle,
  type ExportFormat,
  type Note,
  type StoredSolution,
} from "@solveyard/solver";
import { checkSolution } from "./check.ts";
import { type Level, printLevel } from "./level.ts";
import { NEXT_FILE } from "./read/boards.ts";

const MEASURES = ["pushes", "moves"] as const;
const MOVES_LINES = /.{1,70}/g;
/** A line that every reader takes for the title of the moves below it. */
const SOLUTION_TITLE = /^(\p{L}[\p{L}\d ']{0,39})?solution[^:#\p{Cc}\p{Zl}\p{Zp}]{0,60}$/iu;
/** The notes of a solution that no reader takes for anything else. */
const PLAIN_NOTE = /^(author|copyright|date[\w ]{0,20}|name|note|optimizer|solver|source|time):/i;

function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").trim();
}

/** Users' text goes after a key and on one line, so no reader can take it for a board, a note or moves. */
function note(key: string, value: string): string {
  return `${key} ${oneLine(value)}`.trimEnd();
}

/** Lines from above and below a board stay apart, or moves on both sides would read as one solution. */
function linesOfNotes(notes: readonly Note[]): string[] {
  return notes.flatMap(({ name, text }, at) => {
    const lines = text.split("\n");
    if (name === null) return at === 0 ? lines : ["", ...lines];
    return lines.filter((line) => line.trim() !== "").map((line) => note(`${name}:`, line));
  });
}

/** With its title, it has two lines or more, so it is not taken for the next level's title. */
function solutionText(entry: ExportedPuzzle<Level>): string {
  const { solution, solver, source, solutionTitle = "Solution", solutionNotes } = entry;
  const title = [solutionTitle, `Solution (${solutionTitle})`].find((line) => SOLUTION_TITLE.test(line));
  const own = solutionNotes?.split("\n") ?? [];
  const lines = [
    title ?? "Solution",
    ...(solution?.match(MOVES_LINES) ?? []),
    ...(title ? [] : [note("Name:", solutionTitle)]),
    ...own.map((line) => (PLAIN_NOTE.test(line) ? oneLine(line) : note("Note:", line))),
    ...(solver ? [note("Solver:", solver)] : []),
    ...(source ? [note("Source:", source)] : []),
  ];
  return `\n${lines.join("\n")}\n`;
}

/**
 * Whether it beats the stored solutions by pushes or by moves. Authors keep a best one for each. A walk with no push
 * solves a level that starts solved, but does not stand in for a solution that pushes.
 */
function isNewOrBetter(level: Level, solution: string, stored: readonly StoredSolution[]): boolean {
  if (stored.length === 0) return true;
  const own = checkSolution(level, solution, {});
  const others = stored.map((other) => checkSolution(level, other.solution, { circular: Number(own.pushes) > 0 }));
  return MEASURES.some((by) => bestSolution([...others, own], MEASURES, by) === own);
}

function addition(entry: ExportedPuzzle<Level>): string {
  const { puzzle, solution, original } = entry;
  if (puzzle === null || !solution || !original || !isNewOrBetter(puzzle, solution, original.solutions)) return "";
  return solutionText(entry) + (original.passage?.tail.startsWith("\n") ? "" : "\n");
}

function printAfresh(entry: ExportedPuzzle<Level>): string {
  const { puzzle, title, status, message, solution, original } = entry;
  const own = original?.credits?.notes ?? [];
  const first = [note("Title:", title), note("Status:", message === null ? status : `${status} (${message})`)];
  const isRepeat = (line: string): boolean =>
    first.includes(line) || note("Title:", line.replace(/^;+/, "")) === first[0];
  const others = linesOfNotes(own).filter((line) => !isRepeat(line));
  const notes = [...first, ...others.slice(others[0] === "" ? 1 : 0)];
  if (puzzle === null) {
    // With no board of their own, plain notes would belong to the level above.
    const rows = original?.text?.split(/[\p{Cc}\p{Zl}\p{Zp}](?<!\t)/u) ?? [];
    return `${[...rows, ...notes].map((line) => `:: ${line}\n`).join("")}\n`;
  }
  // Lines that come from a SOK file hold its stored solutions too.
  const stored = own.some(({ name }) => name === null) ? (original?.solutions ?? []) : [];
  const isAdded = solution && isNewOrBetter(puzzle, solution, stored);
  return `${printLevel(puzzle)}${notes.join("\n")}\n${isAdded ? solutionText(entry) : ""}\n`;
}

export const SOK_EXPORT: ExportFormat<Level> = {
  name: "sok",
  keepsOriginal: true,
  addition,
  print(entry: ExportedPuzzle<Level>): string {
    const { original } = entry;
    if (!original) return printAfresh(entry);
    const { index, position, file, passage, credits } = original;
    const opening = index === 1 && position > 1 ? `\n${note(NEXT_FILE, file)}\n\n` : "";
    if (passage) return opening + passage.head + addition(entry) + passage.tail;
    const header = index === 1 ? linesOfNotes(credits?.header ?? []) : [];
    return opening + (header.length > 0 ? `${header.join("\n")}\n\n` : "") + printAfresh(entry);
  },
};
