// What the readers of the N-Queens formats share.
import type { Reading, TextSource } from "@solveyard/solver";
import type { Queens, ReadQueens } from "../puzzle.ts";

const QUOTED_LENGTH = 30;

/** `read` is a puzzle, or why there is none. A puzzle with no title of its own is called by its size. */
export function readingOf(read: ReadQueens | string, line: number, title: string | null = null): Reading<Queens> {
  if (typeof read === "string") return { type: "invalid", title, line, message: `line ${line}: ${read}` };
  const { size } = read.puzzle;
  return { type: "puzzle", title: title ?? (size === 1 ? "1 queen" : `${size} queens`), line, ...read };
}

export function quoted(text: string): string {
  return `"${text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text}"`;
}

/** The whole text, or null if it is longer than the limit. */
export function wholeText(source: TextSource, maxLength: number): string | null {
  let text = "";
  for (const chunk of source.chunks()) {
    if (text.length + chunk.length > maxLength) return null;
    text += chunk;
  }
  return text;
}

/** The number of the line that holds the character at `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", end + 1)) line++;
  return line;
}
