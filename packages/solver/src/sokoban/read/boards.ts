import { linesOf, type TextSource } from "../../core/text.ts";
import { bareLine, type LineRole, roleOf } from "./lines.ts";
import { Notes } from "./notes.ts";
import { MAX_SIDE, type Row } from "./rows.ts";

/** A board's lines as they are written, with the text on either side. */
export interface WrittenBoard {
  lines: Row[];
  before: Notes;
  after: Notes;
}

interface Candidate extends Row {
  role: LineRole;
}

const COMMENT_START = /^\s*comment\s*:/i;
const COMMENT_END = /^\s*comment[-_ ]end\s*:?$/i;
/** `Comment:` also serves as a one-line note, so it opens a block only if the end comes within this many lines. */
const MAX_COMMENT_LINES = 1000;
/** Enough to tell that a board is too tall. Later lines of it are dropped. */
const MAX_HELD_LINES = 8 * MAX_SIDE;

const PLAYER = /[@+pPmM]/;
const PIECE = /[@+pPmM$b*B.o]/;
const WALL_OR_PLAYER = /[#W@+pP]/;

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

/** Sorts lines into boards and notes. A board is done once the next begins, since its title may follow it. */
class Splitter {
  readonly done: WrittenBoard[] = [];
  private open: WrittenBoard | null = null;
  private notes = new Notes();
  private block: Candidate[] = [];
  private comment: Row[] | null = null;

  add(text: string, line: number): void {
    if (this.comment === null) this.sort(text, line);
    else this.addToComment(this.comment, text, line);
  }

  end(): void {
    this.abandonComment();
    this.endBlock();
    if (this.open) this.done.push(this.open);
  }

  private sort(text: string, line: number): void {
    const role = text === "" ? "text" : roleOf(text);
    if (role === "text") {
      this.endBlock();
      this.notes.add(text);
      if (COMMENT_START.test(text)) this.comment = [];
      return;
    }
    // Some files give one encoded level to each line.
    if (this.block.length === 1 && isWholeLevel(text) && isWholeLevel(this.block[0].text)) this.endBlock();
    if (this.block.length < MAX_HELD_LINES) this.block.push({ text, line, role });
  }

  private addToComment(comment: Row[], text: string, line: number): void {
    if (COMMENT_END.test(text)) {
      this.comment = null;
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
    const start = block.findIndex(({ role }) => role !== "inner");
    const end = block.findLastIndex(({ role }) => role !== "inner") + 1;
    const lines = start < 0 ? [] : block.slice(start, end);
    if (!isLevel(lines)) {
      this.addNotes(block);
      return;
    }
    this.addNotes(block.slice(0, start));
    if (this.open) this.done.push(this.open);
    this.open = { lines, before: this.notes, after: new Notes() };
    this.notes = this.open.after;
    this.addNotes(block.slice(end));
  }

  /** A line of dashes or stars separates, as a blank one does. */
  private addNotes(lines: readonly Row[]): void {
    for (const { text } of lines) this.notes.add(/[\p{L}\d]/u.test(text) ? text : "");
  }
}

/** The boards of an XSB or SOK text. */
export function* boardsOf(source: TextSource): Iterable<WrittenBoard> {
  const splitter = new Splitter();
  let line = 0;
  for (const text of linesOf(source)) {
    splitter.add(bareLine(text), ++line);
    if (splitter.done.length > 0) yield* splitter.done.splice(0);
  }
  splitter.end();
  yield* splitter.done;
}
