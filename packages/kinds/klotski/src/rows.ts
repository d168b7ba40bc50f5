// Splits the lines of a 4×5 grid into cells, however people, spreadsheets and programs separate them.
import { CLASSIC_CELLS, CLASSIC_HEIGHT, CLASSIC_WIDTH } from "./board.ts";

/** A line of the file, and its number from 1. */
export interface Line {
  text: string;
  number: number;
}

/** A row of a grid, and the number of the line that it starts on. */
export interface Row extends Line {
  cells: string[];
}

/** No row of a 4×5 grid is longer, so a longer line is cut before it is split. */
const MAX_ROW_LENGTH = 1000;
const QUOTES = /["'“”‘’]/g;
const FIELD_SEPARATOR = /[,;\t、]/;

/** Drops quotes, and makes full-width letters, digits and commas plain. */
export function plain(text: string): string {
  return text.slice(0, MAX_ROW_LENGTH).normalize("NFKC").replace(QUOTES, "");
}

/** A spreadsheet leaves an empty cell blank, and pads every row to the width of the widest. */
function fieldsOf(text: string): string[] {
  const fields = text.split(FIELD_SEPARATOR).map((field) => field.trim());
  while (fields.length > CLASSIC_WIDTH && fields.at(-1) === "") fields.pop();
  while (fields.length > CLASSIC_WIDTH && fields[0] === "") fields.shift();
  return fields;
}

/** A program may print a whole number with a point or an exponent, and an empty cell as its word for nothing. */
function withoutProgramSpelling(cell: string): string {
  if (/^\d+(\.\d*|(\.\d*)?e[+-]?\d+)$/i.test(cell)) return String(Number(cell));
  return /^(null|none|nan)$/i.test(cell) ? "" : cell;
}

/** The cells of a row, whether they stand side by side or are separated. */
export function cellsOf(line: string): string[] {
  const cells = splitRow(line);
  // Five words are a board's rows, of which one may be `12.0`.
  return cells.length === CLASSIC_HEIGHT ? cells : cells.map(withoutProgramSpelling);
}

function splitRow(line: string): string[] {
  const text = plain(line);
  const words = text.split(/[\s,;、|/]+/).filter(Boolean);
  if (words.length === 1 && [...words[0]].length >= CLASSIC_WIDTH - 1) return [...words[0]];
  if (words.length >= CLASSIC_WIDTH) return words;
  if (FIELD_SEPARATOR.test(text)) return fieldsOf(text);
  return words.length === 1 ? [...words[0]] : words;
}

/** The rows of a whole board that is written on one line, as twenty cells or as five words, or null. */
export function unfolded({ cells, number }: Row): Row[] | null {
  const asWords = cells.length === CLASSIC_HEIGHT && cells.every((word) => [...word].length === CLASSIC_WIDTH);
  const all = asWords ? cells.flatMap((word) => [...word]) : cells;
  if (all.length !== CLASSIC_CELLS) return null;
  return Array.from({ length: CLASSIC_HEIGHT }, (_, row) => {
    const rowCells = all.slice(row * CLASSIC_WIDTH, (row + 1) * CLASSIC_WIDTH);
    return { cells: rowCells, text: rowCells.join(rowCells.every((cell) => cell.length === 1) ? "" : ","), number };
  });
}

function listedRow({ text, number }: Line): Row {
  return { cells: cellsOf(text), text: text.trim(), number };
}

/** The boards in nested lists, however these are laid out over lines. An innermost list is a row or a whole board. */
export function* listedBoards(lines: Iterable<Line>): Iterable<Row[]> {
  let rows: Row[] = [];
  let open: Line | null = null;
  for (const { text, number } of lines) {
    for (const [token] of text.matchAll(/[[\]]|[^[\]]+/g)) {
      if (token === "[") open = { text: "", number };
      else if (token !== "]") {
        if (open && open.text.length < MAX_ROW_LENGTH) open.text += ` ${token.trim()}`;
      } else if (open) {
        const row = listedRow(open);
        const whole = unfolded(row);
        if (whole) yield whole;
        else if (rows.length < CLASSIC_CELLS) rows.push(row);
        open = null;
      } else if (rows.length > 0) {
        yield rows;
        rows = [];
      }
    }
  }
  if (open) rows.push(listedRow(open));
  if (rows.length > 0) yield rows;
}
