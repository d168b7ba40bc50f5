// Sorts the lines of an XSB or SOK text into boards and the notes between them. Whether a board is a valid level is
// decided later, in build.ts.
import { linesOf, MAX_LINE_LENGTH, type TextSource } from "@solveyard/solver";
import { bareLine, isCommonRow, type LineRole, roleOf } from "./lines.ts";
import { Notes } from "./notes.ts";
import { MAX_SIDE, type Row } from "./rows.ts";
import { type Symbols, translate } from "./symbols.ts";
import { LONE_COMMA, unwrap } from "./wrapped.ts";

/** An export of several files puts this comment before each but the first, since each has its own way with titles. */
export const NEXT_FILE = ":: Next file:";

interface Candidate extends Row {
  role: LineRole;
  /** The row before its symbols were made the standard ones. */
  written: string;
  /** Whether the row stood in quotes or in a spreadsheet's cells. */
  wrapped: boolean;
}

/** A board's lines, with the text on either side. The `after` of one board is the `before` of the next in its file. */
export interface WrittenBoard {
  lines: Candidate[];
  before: Notes;
  after: Notes;
  /** Null for the last board. */
  next: Pick<WrittenBoard, "lines" | "before"> | null;
}

const COMMENT_START = /^\s*comment\s*:/i;
const COMMENT_END = /^\s*comment[-_ ]end\s*:?$/i;
/** `Comment:` also serves as a one-line note, so it opens a block only if the end comes within this many lines. */
const MAX_COMMENT_LINES = 1000;
/** Enough to tell that a board is too tall. Later lines of it are dropped. */
const MAX_HELD_LINES = 8 * MAX_SIDE;
/** A longer line is too wide in any symbols. */
const MAX_TRANSLATED_LENGTH = 16 * MAX_SIDE;

const PLAYER = /[@+pPmM]/;
const PIECE = /[@+pPmM$b*B.o]/;
const WALL_OR_PLAYER = /[#W@+pP]/;
/** Decoration has neither a player nor a box off a goal. */
const NO_DECORATION = /[@+pPmM$b]/;
const RULE = /^ *(-{3,}|_{3,}|\*{3,})$/;

/** Rules of `#` or `*` frame many a file's header, and are no levels. */
function isLevel(lines: readonly Candidate[]): boolean {
  return (
    lines.some(({ role, text }) => role === "row" && WALL_OR_PLAYER.test(text)) &&
    lines.some(({ text }) => PIECE.test(text))
  );
}

function isWholeLevel(text: string): boolean {
  return text.includes("|") && PLAYER.test(text);
}

/** A board is done once the next begins, since its title may follow it. */
class Splitter {
  readonly done: WrittenBoard[] = [];
  private open: WrittenBoard | null = null;
  private notes = new Notes(0);
  private block: Candidate[] = [];
  /** The place in `block` of the last rule that follows a level, or -1. */
  private rule = -1;
  private comment: Row[] | null = null;

  constructor(private readonly symbols: Symbols | undefined) {}

  add(text: string, line: number): void {
    if (this.comment === null) this.sort(text, line);
    else this.addToComment(this.comment, text, line);
  }

  end(): void {
    this.abandonComment();
    this.endBlock();
    if (this.open) this.done.push(this.open);
  }

  private candidate(written: string, line: number, wrapped: boolean): Candidate {
    const row = this.symbols && translate(written.slice(0, MAX_TRANSLATED_LENGTH), this.symbols);
    const text = row ? row.text : written;
    const plain = isCommonRow(text);
    const role = plain ? "row" : text === "" ? "text" : roleOf(text);
    return { text, line, plain, stray: row?.stray, role, written, wrapped };
  }

  private sort(text: string, line: number): void {
    const row = this.candidate(text, line, false);
    if (row.role !== "row" && text !== "" && this.addWrapped(text, line)) return;
    if (row.role !== "text") {
      this.addRow(row);
      return;
    }
    this.endBlock();
    if (text.startsWith(NEXT_FILE)) this.notes = new Notes(line);
    this.notes.add(text, line);
    if (COMMENT_START.test(text)) this.comment = [];
  }

  /** Whether the line was one of wrapped rows. */
  private addWrapped(text: string, line: number): boolean {
    const inBoard = this.block.at(-1)?.wrapped === true;
    if (inBoard && LONE_COMMA.test(text)) return true;
    const rows = unwrap(text)?.map((row) => this.candidate(row.trimEnd(), line, true));
    if (!rows?.some(({ role, text }) => (role === "row" && text.length > 2) || (inBoard && role !== "text"))) {
      return false;
    }
    for (const row of rows) {
      if (row.role === "text") this.endBlock();
      else this.addRow(row);
    }
    return true;
  }

  /**
   * A line of dashes may be an empty row between a level and its decoration. But the player's area cannot cross it, so
   * with a player or a loose box on both sides, it is a rule between two levels.
   */
  private addRow(row: Candidate): void {
    const { text } = row;
    if (this.rule >= 0 && NO_DECORATION.test(text)) {
      const below = this.block.splice(this.rule).slice(1);
      this.endBlock();
      this.block = below;
    }
    // Some files give one encoded level to each line.
    if (this.block.length === 1 && isWholeLevel(text) && isWholeLevel(this.block[0].text)) this.endBlock();
    if (!row.plain && this.isRule(text)) this.rule = this.block.length;
    if (this.block.length < MAX_HELD_LINES) this.block.push(row);
  }

  private isRule(text: string): boolean {
    const closesLevel = /^[- _]*#+[- _#]*$/.test(this.block.at(-1)?.text ?? "");
    return closesLevel && RULE.test(text) && this.block.some((row) => NO_DECORATION.test(row.text));
  }

  private addToComment(comment: Row[], text: string, line: number): void {
    if (COMMENT_END.test(text)) {
      this.comment = null;
      this.notes.end = line;
    } else if (COMMENT_START.test(text) || comment.length === MAX_COMMENT_LINES) {
      this.abandonComment();
      this.sort(text, line);
    } else {
      comment.push({ text, line });
    }
  }

  private abandonComment(): void {
    const held = this.comment ?? [];
    this.comment = null;
    for (const { text, line } of held) this.sort(text, line);
  }

  private endBlock(): void {
    const { block } = this;
    if (block.length === 0) return;
    this.block = [];
    this.rule = -1;
    const start = block.findIndex(({ role }) => role !== "inner");
    const end = block.findLastIndex(({ role }) => role !== "inner") + 1;
    const lines = start < 0 ? [] : end - start === block.length ? block : block.slice(start, end);
    if (!isLevel(lines)) {
      this.addNotes(block, 0, block.length);
      return;
    }
    this.addNotes(block, 0, start);
    const before = this.notes;
    if (this.open) {
      this.open.next = { lines, before };
      this.done.push(this.open);
    }
    this.notes = new Notes(block[end - 1].line);
    this.open = { lines, before, after: this.notes, next: null };
    this.addNotes(block, end, block.length);
  }

  /** A line of dashes or stars separates, as a blank one does. */
  private addNotes(block: readonly Candidate[], start: number, end: number): void {
    for (let at = start; at < end; at++) {
      const { written, line } = block[at];
      this.notes.add(/[\p{L}\d]/u.test(written) ? written : "", line);
    }
  }
}

/** The boards of an XSB or SOK text. A line past `MAX_LINE_LENGTH` ends them, and its number is returned. */
export function* boardsOf(source: TextSource, symbols?: Symbols): Generator<WrittenBoard, number | null> {
  const splitter = new Splitter(symbols);
  let line = 0;
  for (const text of linesOf(source, MAX_LINE_LENGTH)) {
    line++;
    if (text.length > MAX_LINE_LENGTH) return line;
    splitter.add(bareLine(text), line);
    if (splitter.done.length > 0) yield* splitter.done.splice(0);
  }
  splitter.end();
  yield* splitter.done;
  return null;
}
