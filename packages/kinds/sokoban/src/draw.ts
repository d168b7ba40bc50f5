// A level as a picture for a terminal.
import type { Core } from "@solveyard/solver";
import { replayMoves } from "./check.ts";
import { type Level, printLevel } from "./level.ts";

/** The boxes of a core, off a goal and on one. */
const MARKS: Record<string, string> = { $: "X", "*": "x" };

export function drawLevel(level: Level, solution: string | null, core?: Core | null): string {
  const picture = printLevel(replayMoves(level, solution ?? "").position).trimEnd();
  const rows = picture.split("\n").map((row) => [...row]);
  for (const [row, column] of core ?? []) {
    const mark = MARKS[rows[row]?.[column]];
    if (mark !== undefined) rows[row][column] = mark;
  }
  return rows.map((row) => row.join("")).join("\n");
}
