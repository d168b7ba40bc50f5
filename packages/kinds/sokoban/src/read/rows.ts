// Expands the lines of a board, which may hold run lengths, into rows of one character a square, within the size limit.
import { expandRunLengths } from "../run-length.ts";

export const MAX_SIDE = 128;

/** A line of a board as it is written, or one row once run lengths are expanded. */
export interface Row {
  text: string;
  line: number;
  /** True where the text is already known to hold no run length and no tab. */
  plain?: boolean;
  /** The file's character behind the first in `text` that is no board symbol, where symbols were renamed. */
  stray?: string | undefined;
}

/** Why a board is no level. The text names its line. */
export interface Fault {
  message: string;
}

const NEEDS_WORK = /[\d()|\t]/;
const MAX_EXPANDED_LENGTH = (MAX_SIDE + 1) * MAX_SIDE;

export function faultAt(line: number, cause: string): Fault {
  return { message: `line ${line}: ${cause}` };
}

function tooLarge(line: number): Fault {
  return faultAt(line, `the board is larger than the limit of ${MAX_SIDE}×${MAX_SIDE} squares`);
}

/** Indentation that all rows share is no part of the board, even where it holds tabs. */
function unindented(rows: readonly Row[]): Row[] {
  let shared = /^[ \t]*/.exec(rows[0].text)?.[0] ?? "";
  for (const { text } of rows) {
    let length = 0;
    while (length < shared.length && text[length] === shared[length]) length++;
    shared = shared.slice(0, length);
  }
  return rows.map(({ text, line }) => ({ text: text.slice(shared.length), line }));
}

function isPlain({ text, plain }: Row): boolean {
  return text.length <= MAX_SIDE && (plain || !NEEDS_WORK.test(text));
}

/** The rows that these lines stand for: within the size limit, and with one character for each square. */
export function expandRows(lines: readonly Row[]): readonly Row[] | Fault {
  if (lines.length <= MAX_SIDE && lines.every(isPlain)) return lines;
  const rows: Row[] = [];
  for (const { text, line } of unindented(lines)) {
    if (text.includes("\t")) return faultAt(line, "a tab in a board row has no known width; use spaces or - instead");
    const expansion = expandRunLengths(text, MAX_EXPANDED_LENGTH);
    if ("tooLong" in expansion) return tooLarge(line);
    if ("fault" in expansion) return faultAt(line, `bad run lengths: ${expansion.fault}`);
    for (const row of expansion.text.replace(/\|$/, "").split("|")) {
      if (row.length > MAX_SIDE || rows.length === MAX_SIDE) return tooLarge(line);
      rows.push({ text: row, line });
    }
  }
  return rows;
}
