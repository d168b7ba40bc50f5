// Divides a file of Klotski boards into blocks of lines, at blank lines, titles and rules.
import { linesOf, MAX_LINE_LENGTH, type TextSource } from "@solveyard/solver";
import type { Line } from "./rows.ts";
import { MAX_SIDE } from "./walled.ts";

/** A block's notation is judged on this many lines, which is more than a board has. */
export const HEAD_LINES = MAX_SIDE + 2;
/** A spreadsheet saves an empty row as its separators alone. Its `sep=` line and a Markdown fence count as blank too. */
const BLANK = /^(?:[\s,;"]*|sep=.|(?:```|~~~)[a-z]*)$/;
/** A first cell left empty in a spreadsheet that separates by semicolons is no title. */
const TITLE = /^\s*"?[;；](?![^;\s]{0,2};[^;\s]{0,2};[^;\s]{0,2}$)/;
export const COMMENT = /^# +\p{L}[^#*]*$/u;
/** One `#` makes a comment, and more make a Markdown heading. */
const HEADING = /^#{2,6} +\p{L}[^#*]*$/u;
const RULE = /^\s*(-{3,}|={3,}|_{3,})\s*$/;
const FRAME_TOP = /^\s*#{3,}\s*$/;

export function titleOf(text: string): string | null {
  let end = text.length;
  while (end > 0 && /[\s,;]/.test(text[end - 1])) end--;
  const unquoted = text.slice(0, end).replace(/^\s*"(.*)"$/, "$1");
  return unquoted.replace(/^\s*[;；#]+/, "").trim() || null;
}

export function startsFrame(lines: Line[], top: number): boolean {
  return FRAME_TOP.test(lines[top].text) && /^\s*[#-]/.test(lines[top + 1]?.text ?? "");
}

/** A line such as `# Saved today` could be a row of a walled board, but not above a frame or a 4×5 board. */
function withoutComments(block: Line[]): Line[] {
  const first = block.findIndex(({ text }) => !COMMENT.test(text));
  if (first <= 0) return block;
  const rest = block.slice(first);
  return startsFrame(rest, 0) || !rest.some(({ text }) => /[#*]/.test(text)) ? rest : block;
}

export class Blocks {
  title: string | null = null;
  /** The number of a line that is past `MAX_LINE_LENGTH`. The blocks end there. */
  tooLong: number | null = null;
  private readonly lines: Iterator<string>;
  private next: Line | null = null;
  private afterNext: Line | null = null;
  private number = 0;
  /** What the lines of the current block have shown so far. */
  private seen = { line: false, wall: false, target: false, goal: false };

  constructor(source: TextSource) {
    this.lines = linesOf(source, MAX_LINE_LENGTH)[Symbol.iterator]();
    this.advance();
    this.advance();
  }

  /** Moves to the next block, noting the title above it, and gives its first lines. Empty at the end of the file. */
  head(): Line[] {
    this.seen = { line: false, wall: false, target: false, goal: false };
    for (; this.next && this.endsBlock(this.next.text); this.advance()) {
      if (!BLANK.test(this.next.text) && !RULE.test(this.next.text)) this.title = titleOf(this.next.text);
    }
    const head: Line[] = [];
    const { seen } = this;
    for (; this.next && head.length < HEAD_LINES && !this.endsBlock(this.next.text); this.advance()) {
      const { text } = this.next;
      head.push(this.next);
      seen.line = true;
      seen.wall ||= text.includes("##");
      seen.target ||= text.includes("*");
      seen.goal ||= text.includes(".");
    }
    return withoutComments(head);
  }

  *whole(head: Line[]): Iterable<Line> {
    yield* head;
    for (; this.next && !this.endsBlock(this.next.text); this.advance()) yield this.next;
  }

  skipRest(): void {
    while (this.next && !this.endsBlock(this.next.text)) this.advance();
  }

  close(): void {
    this.lines.return?.();
  }

  /** Inside a walled board, a semicolon may be a piece. */
  private endsBlock(text: string): boolean {
    if (BLANK.test(text) || (TITLE.test(text) && (!this.seen.wall || /^\s*; /.test(text)))) return true;
    const below = this.afterNext?.text ?? "";
    return (RULE.test(text) && this.isRule(below)) || (!this.seen.line && HEADING.test(text) && !/[#*]/.test(below));
  }

  /** In a walled board, dashes are gates. They are a rule only between a whole board and the top of the next. */
  private isRule(below: string): boolean {
    const { line, wall, target, goal } = this.seen;
    if (FRAME_TOP.test(below)) return !line || (target && goal);
    return !wall && !target && !/[#*]/.test(below);
  }

  private advance(): void {
    this.next = this.afterNext;
    const { done, value } = this.tooLong === null ? this.lines.next() : { done: true, value: "" };
    if (!done && value.length > MAX_LINE_LENGTH) this.tooLong = this.number + 1;
    this.afterNext = done || this.tooLong !== null ? null : { text: value, number: ++this.number };
  }
}
