// Reads a file of Klotski boards: tells the notation of each block of lines, and finds the boards and their titles in it.
import { lineTooLong, type Reading, type ReadLimits, type ReadSettings, type TextSource } from "@solveyard/solver";
import { Blocks, COMMENT, HEAD_LINES, startsFrame, titleOf } from "./blocks.ts";
import { type Board, CLASSIC_CELLS, CLASSIC_HEIGHT, CLASSIC_WIDTH, type Fault, type ReadBoard } from "./board.ts";
import { readCode } from "./code.ts";
import { type BoardReading, GOAL_NAME, withoutGoals } from "./goals.ts";
import { type GridNotation, type ReadGrid, readGrid } from "./grid.ts";
import { cellsOf, type Line, listedBoards, plain, type Row, unfolded } from "./rows.ts";
import { readWalled, TARGET_SYMBOL } from "./walled.ts";

export const NOTATIONS = ["pieces", "types", "arrows", "code", "walled"] as const;
type Notation = (typeof NOTATIONS)[number];

/** How a block's lines hold its boards. A list or a grid may be in any `GridNotation`. */
export type Layout = "walled" | "list" | "grid" | "code";

/** A board, or a failed attempt at one, with each of its rows as it is written. */
interface Found {
  read: ReadGrid;
  rows: readonly Line[];
  title?: string;
}

/** A word that was meant as a layout code, though perhaps mistyped. */
const CODE_LIKE = /^(0x)?([0-9a-f]+|[0-9][0-9a-z]{4,11}|[0-9a-f]{5}[0-9a-z]{1,7})$/i;
const SHORT_WORD_AND_MORE = /^\s*([a-f]+|\w{1,4}) +[^\s,;]/i;

/** A layout code may be followed by its title. */
function splitCode(text: string): { code: string; title?: string } {
  const [, code, rest] = /^[\s,;]*([^\s,;]*)[\s,;]*(.*)$/s.exec(plain(text)) ?? ["", "", ""];
  return { code, title: titleOf(rest) ?? undefined };
}

/** Many a sentence starts with a word in hex digits, such as "A" or "2024", so a short code needs more than a space after it. */
function startsWithCode(text: string, isAlone: boolean): boolean {
  const { code } = splitCode(text);
  return CODE_LIKE.test(code) && (code.length > 1 || isAlone) && !SHORT_WORD_AND_MORE.test(text);
}

function share<T>(items: T[], test: (item: T) => boolean): number {
  return items.filter(test).length / items.length;
}

/** Null for prose. */
function layoutOf(block: Line[]): Layout | null {
  const texts = block.map((line) => line.text);
  if (texts.every((text) => COMMENT.test(text))) return null;
  const wallRows = texts.filter((text) => text.includes("#")).length;
  if (texts.slice(0, 2).some((text) => /^[\w\s]*=?\s*\[/.test(plain(text))) && wallRows < 2) return "list";
  const rows = block.map((line) => ({ ...line, cells: cellsOf(line.text) }));
  const fourWide = share(rows, (row) => row.cells.length === CLASSIC_WIDTH);
  const starred = texts.filter((text) => text.includes(TARGET_SYMBOL)).length;
  if (wallRows >= 2 || (starred > 0 && texts.some((text) => /[.#]/.test(text)))) return "walled";
  const codes = texts.map((text) => splitCode(text).code);
  const coded = share(texts, (text) => startsWithCode(text, texts.length === 1));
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

function foundGrid(rows: Row[], named: GridNotation | undefined, title?: string): Found {
  return {
    read: readGrid(
      rows.map((row) => row.cells),
      named,
    ),
    rows,
    title,
  };
}

/** A program's source may name its boards, as in `goal = [[…]]`. */
function* findListed(head: Line[], blocks: Blocks, named: GridNotation | undefined): Iterable<Found> {
  const goalLines = head.filter(({ text }) => GOAL_NAME.test(text)).map(({ number }) => number);
  for (const rows of listedBoards(blocks.whole(head))) {
    const isGoal = goalLines[0] <= rows[0].number && goalLines.shift() !== undefined;
    yield foundGrid(rows, named, isGoal ? "goal" : undefined);
  }
}

function* findGrids(lines: Iterable<Line>, named: GridNotation | undefined): Iterable<Found> {
  let rows: Row[] = [];
  let heading: string | undefined;
  let first = "";
  for (const { text, number } of lines) {
    const row = { cells: cellsOf(text), text, number };
    const whole = unfolded(row);
    if (whole) {
      if (rows.length > 1) yield foundGrid(rows, named);
      yield foundGrid(whole, named, rows.length === 1 ? (titleOf(first) ?? undefined) : undefined);
      rows = [];
    } else if (rows.length < HEAD_LINES && rows.push(row) === 1) first = text;
  }
  // A title may lack its semicolon, and a Chinese one often has four characters, none of which is a piece's label.
  const labels = new Set(rows.slice(1).flatMap((row) => row.cells));
  if (rows.length === CLASSIC_HEIGHT + 1) {
    const { cells } = rows[0];
    if (cells.length !== CLASSIC_WIDTH || GOAL_NAME.test(first) || !cells.some((cell) => labels.has(cell))) {
      heading = titleOf(first) ?? undefined;
      rows.shift();
    }
  }
  if (rows.length > 0) yield foundGrid(rows, named, heading);
}

function* findCodes(lines: Iterable<Line>): Iterable<Found> {
  let first = true;
  for (const { text, number } of lines) {
    const { code, title } = splitCode(text);
    const heading = code.startsWith("#") || (first && !CODE_LIKE.test(code));
    if (!heading) yield { read: readCode(code), rows: [{ text: code, number }], title };
    first = false;
  }
}

/** Text with no symbol of a board in it, above the solid top of a frame, is a title that lacks its semicolon. */
function findWalled(lines: Line[]): Found {
  const top = lines.findIndex((line) => /[#*.-]/.test(line.text));
  const titled = top > 0 && startsFrame(lines, top);
  const rows = titled ? lines.slice(top) : lines;
  const read = readWalled(rows.map((line) => line.text));
  if (titled && "board" in read) read.warnings.push(`line ${lines[top - 1].number} is read as a title, not as a row`);
  const title = titled ? (titleOf(lines[top - 1].text) ?? undefined) : undefined;
  return { read, rows, title };
}

function* findBoards(layout: Layout, head: Line[], blocks: Blocks, named: Notation | undefined): Iterable<Found> {
  const grid = named === "code" || named === "walled" ? undefined : named;
  if (layout === "walled") {
    yield findWalled(head);
    blocks.skipRest();
  } else if (layout === "list") yield* findListed(head, blocks, grid);
  else yield* layout === "grid" ? findGrids(blocks.whole(head), grid) : findCodes(blocks.whole(head));
}

/** Prose stays prose under a named notation, and every other block is read in that notation. */
function layoutIn(head: Line[], named: Notation | undefined): Layout | null {
  const layout = layoutOf(head);
  if (layout === null || named === undefined) return layout;
  if (named === "code" || named === "walled") return named;
  return layout === "list" ? layout : "grid";
}

/** On a full board nothing can move, so its empty cells must have been taken for pieces. */
function unlessFull(read: ReadBoard | Fault): ReadBoard | Fault {
  const isFull = "board" in read && !read.board.walled && read.board.pieces.flat().length === CLASSIC_CELLS;
  return isFull ? { fault: "no cell is empty; write . or 0 for one that is" } : read;
}

function readingOf(found: Found, title: string | null, notation: Notation, withText: boolean): BoardReading {
  const { rows } = found;
  const read = unlessFull(found.read);
  const written = {
    title,
    line: rows[0].number,
    notation,
    ...(withText && { text: rows.map((row) => row.text).join("\n") }),
  };
  return "board" in read
    ? { type: "puzzle", ...written, warnings: read.warnings, puzzle: read.board }
    : { type: "invalid", ...written, message: `line ${rows[read.row ?? 0].number}: ${read.fault}` };
}

/** Every board of a file, with the layout and the first lines of the block that it stands in. */
export function* scanBoards(
  blocks: Blocks,
  { withText = false, notation }: ReadSettings = {},
): Iterable<{ reading: BoardReading; layout: Layout; head: Line[] }> {
  const named = NOTATIONS.find((name) => name === notation);
  for (let head = blocks.head(); head.length > 0; head = blocks.head()) {
    const layout = layoutIn(head, named);
    if (layout === null) {
      const { text } = head[head.length - 1];
      blocks.title = GOAL_NAME.test(text) ? titleOf(text) : null;
      continue;
    }
    for (const found of findBoards(layout, head, blocks, named)) {
      const title = found.title ?? blocks.title;
      blocks.title = null;
      const readIn = named ?? (layout === "code" || layout === "walled" ? layout : (found.read.notation ?? "pieces"));
      yield { reading: readingOf(found, title, readIn, withText), layout, head };
    }
  }
}

export function* parseBoards(
  source: TextSource,
  _limits?: ReadLimits,
  settings?: ReadSettings,
): Iterable<Reading<Board>> {
  const blocks = new Blocks(source);
  try {
    yield* withoutGoals(scanBoards(blocks, settings));
    if (blocks.tooLong !== null) yield { type: "refused", message: lineTooLong(blocks.tooLong) };
  } finally {
    blocks.close();
  }
}
