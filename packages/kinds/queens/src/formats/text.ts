// Reads the text form of N-Queens, which has a size, a range or a size with squares on each line.
import {
  linesOf,
  lineTooLong,
  MAX_LINE_LENGTH,
  type Reading,
  type ReadLimits,
  type TextSource,
} from "@solveyard/solver";
import {
  MAX_SIZE,
  NO_SQUARES,
  offBoard,
  onBoard,
  type Queens,
  queensOf,
  type ReadQueens,
  SquareList,
  START_WORD,
  sizeFault,
  TOO_LARGE,
  TOO_MANY_SQUARES,
} from "../puzzle.ts";
import { quoted, readingOf } from "./reading.ts";

/** A line without its comment, its quotes and the empty fields that a spreadsheet adds. */
export interface Entry {
  text: string;
  line: number;
  title: string | null;
}

const PADDING = ' \t,;"\u3000';
/** A semicolon between fields is followed by a number, or by nothing. `#REF!` is a size that a spreadsheet lost. */
const COMMENT = /^[\s"]*;|^```|^sep=|#(?!N\/A|[A-Z/0]{3,6}[!?])|\/\/|\s;(?=\s)|;(?=\s{0,9}[^\s\d;"(])/;
/** A dash with a space on its left alone is a minus sign. */
const RANGE = /^(\d+)(?:\s*(?:\.{2,3}|…)\s*|[-–]|\s+[-–]\s+)(\d+)/;
/** `1,000,000` has a group that starts with 0, so it cannot be a list of sizes or a size and a square. */
const SIZE =
  /^(?:[1-9]\d{0,2}(?=[\d,]{0,12},0\d\d)(?:,\d{3}){1,4}|\d(?:\.\d{1,20})?[eE]\+?\d\d?|\d[\d_]*)(?:\.0+)?(?![^\s,;"])/;
const SQUARE = new RegExp(`[\\s,;"]+(?:(${START_WORD})|\\(?(-?\\d+) *, *(-?\\d+)\\)?)(?![^\\s,;"])`, "iy");
/** The first line of a spreadsheet's column. */
const HEADING = /^(n|sizes?|queens)(?![\w/])[^\d]*$/i;
const FORM = "write a size (8), a range (4..100), or a size and pinned queens as column,row (8 3,1 4,3)";

function unpadded(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && PADDING.includes(text[start])) start++;
  while (end > start && PADDING.includes(text[end - 1])) end--;
  return text.slice(start, end);
}

/** A comment that starts with a semicolon is the title of its own line, or else of the next. A line that is too long comes as it is, and last. */
export function* entriesOf(source: TextSource): Iterable<Entry> {
  let line = 0;
  let title: string | null = null;
  let first = true;
  for (const whole of linesOf(source, MAX_LINE_LENGTH)) {
    line++;
    if (whole.length > MAX_LINE_LENGTH) {
      yield { text: whole, line, title };
      return;
    }
    const comment = COMMENT.exec(whole);
    if (comment?.[0].endsWith(";")) title = unpadded(whole.slice(comment.index)) || title;
    const text = unpadded(comment ? whole.slice(0, comment.index) : whole).normalize("NFKC");
    if (text === "") continue;
    if (!(first && HEADING.test(text))) yield { text, line, title };
    title = null;
    first &&= !/^\d/.test(text);
  }
}

/** Whether a line starts as a puzzle does, be its numbers right or wrong. */
export function startsLikeEntry(text: string): boolean {
  const head = RANGE.exec(text) ?? SIZE.exec(text);
  SQUARE.lastIndex = head?.[0].length ?? 0;
  return head !== null && (head[0] === text || SQUARE.test(text));
}

/** Reads a size and its squares. */
export function readLine(text: string): ReadQueens | string {
  const head = SIZE.exec(text)?.[0];
  if (head === undefined) return `${quoted(text)} is not a puzzle; ${FORM}`;
  const size = Number(head.replace(/[_,]/g, ""));
  const fault = sizeFault(size);
  if (fault) return fault;
  if (head === text) return { puzzle: { size, pins: NO_SQUARES, starts: NO_SQUARES }, warnings: [] };
  const [pins, starts] = [new SquareList(), new SquareList()];
  let list = pins;
  for (let at = head.length; at < text.length; at = SQUARE.lastIndex) {
    SQUARE.lastIndex = at;
    const match = SQUARE.exec(text);
    if (!match) return `${quoted(text.slice(at).trimStart())} is not a square; ${FORM}`;
    const [column, row] = [Number(match[2]), Number(match[3])];
    if (match[1]) list = starts;
    else if (onBoard(size, column) && onBoard(size, row)) list.add(column, row);
    else return offBoard(size, `the square ${column},${row}`);
    if (list.isPastLimit) return TOO_MANY_SQUARES;
  }
  return queensOf(size, pins, starts);
}

/** Null where the line is no range. */
function rangeOf(text: string): { low: number; high: number } | string | null {
  const match = RANGE.exec(text);
  if (!match) return null;
  const [low, high] = [Number(match[1]), Number(match[2])];
  if (match[0] !== text) return "a range stands alone on its line, with no pinned queens";
  return low > high ? `the range ${quoted(text)} runs backwards` : { low, high };
}

/** Counts the whole file before any range expands, so that a refusal is quick. */
function refusal(source: TextSource, { puzzlesLeft, maxPuzzles }: ReadLimits): string | null {
  let count = 0;
  for (const { text, line } of entriesOf(source)) {
    if (text.length > MAX_LINE_LENGTH) return lineTooLong(line);
    const range = rangeOf(text);
    count += range === null || typeof range === "string" ? 1 : range.high - range.low + 1 || 1;
    if (count > puzzlesLeft) {
      const limit = maxPuzzles.toLocaleString("en-US");
      return `line ${line}: ${quoted(text)} takes the collection past the limit of ${limit} puzzles`;
    }
  }
  return null;
}

export function* parseText(source: TextSource, limits: ReadLimits): Iterable<Reading<Queens>> {
  const message = refusal(source, limits);
  if (message !== null) {
    yield { type: "refused", message };
    return;
  }
  for (const { text, line, title } of entriesOf(source)) {
    const range = rangeOf(text);
    if (range === null || typeof range === "string") yield readingOf(range ?? readLine(text), line, title);
    else if (range.high > MAX_SIZE) yield readingOf(TOO_LARGE, line, title);
    else {
      for (let size = range.low; size <= range.high; size++) {
        yield readingOf(readLine(String(size)), line, title && `${title} (${size})`);
      }
    }
  }
}
