import type { Reading } from "../core/kind.ts";
import { linesOf, type TextSource } from "../core/text.ts";
import { type Board, CLASSIC_HEIGHT, CLASSIC_WIDTH, type Fault, type ReadBoard } from "./board.ts";
import { readCode } from "./code.ts";
import { readGrid } from "./grid.ts";
import { cellsOf, type Line, listedBoards, plain, type Row, unfolded } from "./rows.ts";
import { MAX_SIDE, readWalled, TARGET_SYMBOL } from "./walled.ts";

export type Notation = "walled" | "list" | "grid" | "code";

/** A board, or a failed attempt at one, with the number of the line of each of its rows. */
interface Found {
  read: ReadBoard | Fault;
  numbers: number[];
  title?: string;
}

/** A block's notation is judged on this many lines, which is more than a board has. */
const HEAD_LINES = MAX_SIDE + 2;
/** A spreadsheet saves an empty row as its separators alone. Its `sep=` line and a Markdown fence count as blank too. */
const BLANK = /^(?:[\s,;"]*|sep=.|```[a-z]*)$/;
/** A first cell left empty in a spreadsheet that separates by semicolons is no title. */
const TITLE = /^\s*"?[;；](?![^;\s]{0,2};[^;\s]{0,2};[^;\s]{0,2}$)/;
const COMMENT = /^# +\p{L}[^#*]*$/u;
/** A word that was meant as a layout code, though perhaps mistyped. */
const CODE_LIKE = /^(0x)?([0-9a-f]+|[0-9][0-9a-z]{4,11}|[0-9a-f]{5}[0-9a-z]{1,7})$/i;

function titleOf(text: string): string | null {
  let end = text.length;
  while (end > 0 && /[\s,;]/.test(text[end - 1])) end--;
  const unquoted = text.slice(0, end).replace(/^\s*"(.*)"$/, "$1");
  return unquoted.replace(/^\s*[;；#]+/, "").trim() || null;
}

/** A layout code may be followed by its title. */
function splitCode(text: string): { code: string; title?: string } {
  const [, code, rest] = /^[\s,;]*([^\s,;]*)[\s,;]*(.*)$/s.exec(plain(text)) ?? ["", "", ""];
  return { code, title: titleOf(rest) ?? undefined };
}

function share<T>(items: T[], test: (item: T) => boolean): number {
  return items.filter(test).length / items.length;
}

/** Null for prose. */
function notationOf(block: Line[]): Notation | null {
  const texts = block.map((line) => line.text);
  if (texts.every((text) => COMMENT.test(text))) return null;
  const wallRows = texts.filter((text) => text.includes("#")).length;
  if (texts.slice(0, 2).some((text) => /^[\w\s]*=?\s*\[/.test(plain(text))) && wallRows < 2) return "list";
  const rows = block.map(({ text, number }) => ({ cells: cellsOf(text), number }));
  const fourWide = share(rows, (row) => row.cells.length === CLASSIC_WIDTH);
  const starred = texts.filter((text) => text.includes(TARGET_SYMBOL)).length;
  if (wallRows >= 2 || (starred > 0 && texts.some((text) => /[.#]/.test(text)))) return "walled";
  const codes = texts.map((text) => splitCode(text).code);
  const coded = share(codes, (code) => CODE_LIKE.test(code) && (code.length > 1 || texts.length === 1));
  if (share(rows, (row) => unfolded(row) !== null) >= 0.5) return "grid";
  const shortCodes = share(codes, (code) => code.length <= CLASSIC_WIDTH);
  if (fourWide >= 0.5 && block.length >= CLASSIC_HEIGHT - 2 && (coded < 1 || shortCodes >= 0.5)) return "grid";
  if (coded >= 0.5) return "code";
  // What is left of a damaged board has rows of a few short cells; a sentence does not.
  const boardLike = ({ cells }: Row): boolean => cells.length > 2 && cells.length < 8 && cells.every(isLabel);
  return block.length > 1 && share(rows, boardLike) > 0.5 ? "grid" : null;
}

function isLabel(cell: string): boolean {
  return cell.length <= 2;
}

function foundGrid(rows: Row[], title?: string): Found {
  return { read: readGrid(rows.map((row) => row.cells)), numbers: rows.map((row) => row.number), title };
}

function* findGrids(lines: Iterable<Line>): Iterable<Found> {
  let rows: Row[] = [];
  let heading: string | undefined;
  let first = "";
  for (const { text, number } of lines) {
    const row = { cells: cellsOf(text), number };
    const whole = unfolded(row);
    if (whole) {
      if (rows.length > 1) yield foundGrid(rows);
      yield foundGrid(whole, rows.length === 1 ? (titleOf(first) ?? undefined) : undefined);
      rows = [];
    } else if (rows.length < HEAD_LINES && rows.push(row) === 1) first = text;
  }
  // A title may lack its semicolon, and a Chinese one often has four characters, none of which is a piece's label.
  const labels = new Set(rows.slice(1).flatMap((row) => row.cells));
  if (rows.length === CLASSIC_HEIGHT + 1) {
    const { cells } = rows[0];
    if (cells.length !== CLASSIC_WIDTH || !cells.some((cell) => labels.has(cell))) {
      heading = titleOf(first) ?? undefined;
      rows.shift();
    }
  }
  if (rows.length > 0) yield foundGrid(rows, heading);
}

function* findCodes(lines: Iterable<Line>): Iterable<Found> {
  let first = true;
  for (const { text, number } of lines) {
    const { code, title } = splitCode(text);
    const heading = code.startsWith("#") || (first && !CODE_LIKE.test(code));
    if (!heading) yield { read: readCode(code), numbers: [number], title };
    first = false;
  }
}

function startsFrame(lines: Line[], top: number): boolean {
  return /^\s*#{3,}\s*$/.test(lines[top].text) && /^\s*[#-]/.test(lines[top + 1]?.text ?? "");
}

/** A line such as `# Saved today` could be a row of a walled board, but not above a frame or a 4×5 board. */
function withoutComments(block: Line[]): Line[] {
  const first = block.findIndex(({ text }) => !COMMENT.test(text));
  if (first <= 0) return block;
  const rest = block.slice(first);
  return startsFrame(rest, 0) || !rest.some(({ text }) => /[#*]/.test(text)) ? rest : block;
}

/** Text with no symbol of a board in it, above the solid top of a frame, is a title that lacks its semicolon. */
function findWalled(lines: Line[]): Found {
  const top = lines.findIndex((line) => /[#*.-]/.test(line.text));
  const titled = top > 0 && startsFrame(lines, top);
  const rows = titled ? lines.slice(top) : lines;
  const read = readWalled(rows.map((line) => line.text));
  if (titled && "board" in read) read.warnings.push(`line ${lines[top - 1].number} is read as a title, not as a row`);
  const title = titled ? (titleOf(lines[top - 1].text) ?? undefined) : undefined;
  return { read, numbers: rows.map((line) => line.number), title };
}

/** Hands out a file's lines, a block at a time. A block ends at a blank line or a title. */
class Blocks {
  title: string | null = null;
  private readonly lines: Iterator<string>;
  private next: Line | null = null;
  private number = 0;

  constructor(source: TextSource) {
    this.lines = linesOf(source)[Symbol.iterator]();
    this.advance();
  }

  /** Moves to the next block, noting the title above it, and gives its first lines. Empty at the end of the file. */
  head(): Line[] {
    for (; this.next && this.endsBlock(this.next.text, false); this.advance()) {
      if (!BLANK.test(this.next.text)) this.title = titleOf(this.next.text);
    }
    const head: Line[] = [];
    let walled = false;
    for (; this.next && head.length < HEAD_LINES && !this.endsBlock(this.next.text, walled); this.advance()) {
      head.push(this.next);
      walled ||= this.next.text.includes("##");
    }
    return withoutComments(head);
  }

  *whole(head: Line[]): Iterable<Line> {
    yield* head;
    for (; this.next && !this.endsBlock(this.next.text, false); this.advance()) yield this.next;
  }

  skipRest(): void {
    while (this.next && !this.endsBlock(this.next.text, false)) this.advance();
  }

  /** Inside a walled board, a semicolon may be a piece. */
  private endsBlock(text: string, walled: boolean): boolean {
    return BLANK.test(text) || (TITLE.test(text) && (!walled || /^\s*; /.test(text)));
  }

  private advance(): void {
    const { done, value } = this.lines.next();
    this.next = done ? null : { text: value, number: ++this.number };
  }
}

function* findBoards(notation: Notation, head: Line[], blocks: Blocks): Iterable<Found> {
  if (notation === "walled") {
    yield findWalled(head);
    blocks.skipRest();
  } else if (notation === "list") for (const rows of listedBoards(blocks.whole(head))) yield foundGrid(rows);
  else yield* notation === "grid" ? findGrids(blocks.whole(head)) : findCodes(blocks.whole(head));
}

/** Every board of a file, with its notation and the first lines of the block that it stands in. */
export function* scanBoards(
  source: TextSource,
): Iterable<{ reading: Reading<Board>; notation: Notation; head: Line[] }> {
  const blocks = new Blocks(source);
  for (let head = blocks.head(); head.length > 0; head = blocks.head()) {
    const notation = notationOf(head);
    if (notation === null) {
      blocks.title = null;
      continue;
    }
    for (const { read, numbers, title: ownTitle } of findBoards(notation, head, blocks)) {
      const title = ownTitle ?? blocks.title;
      const [line] = numbers;
      blocks.title = null;
      const reading: Reading<Board> =
        "board" in read
          ? { type: "puzzle", title, line, warnings: read.warnings, puzzle: read.board }
          : { type: "invalid", title, line, message: `line ${numbers[read.row ?? 0]}: ${read.fault}` };
      yield { reading, notation, head };
    }
  }
}

export function* parseBoards(source: TextSource): Iterable<Reading<Board>> {
  for (const { reading } of scanBoards(source)) yield reading;
}
