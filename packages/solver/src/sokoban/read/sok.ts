// Reads XSB and SOK: gives each board its title and its stored solutions, and on request its lines of the file.
import type { Reading, ReadSettings } from "../../core/reading.ts";
import { lineTooLong, type TextSource } from "../../core/text.ts";
import type { Level } from "../level.ts";
import { boardsOf, type WrittenBoard } from "./boards.ts";
import { readBoard } from "./build.ts";
import { PassageCutter } from "./passages.ts";
import { TOO_MANY_SOLUTIONS } from "./solutions.ts";
import type { Symbols } from "./symbols.ts";

/** On which side of its boards a file puts titles. Text between two boards fits both, so this is settled once. */
interface TitleStyle {
  /** `; name` lines follow their boards. */
  captions: boolean;
  /** `Title:` notes precede their boards. */
  notesAbove: boolean;
}

function endsFile({ after, next }: WrittenBoard): boolean {
  return next?.before !== after;
}

/** Reads ahead to the last board of the file that `first` opens. `ahead` only moves on, so no part is read twice. */
function lastBoardOf(ahead: Iterator<WrittenBoard>, first: WrittenBoard): WrittenBoard {
  for (let board = ahead.next(); !board.done; board = ahead.next()) {
    if (board.value.lines[0].line >= first.lines[0].line && endsFile(board.value)) return board.value;
  }
  return first;
}

/** The first board settles the style where it can. Otherwise, what follows the file's last board does. */
function styleOf(ahead: Iterator<WrittenBoard>, first: WrittenBoard): TitleStyle {
  const { before, after } = first;
  const untitled = before.heading === null;
  const mayHaveCaptions = after.caption !== null && (untitled || after.adjoinsBoard);
  const mayHaveNotesAbove = before.closingTitleNote !== null;
  const inDoubt = mayHaveNotesAbove || (mayHaveCaptions && !(untitled && after.adjoinsBoard));
  if (!inDoubt) return { captions: mayHaveCaptions, notesAbove: false };
  const last = lastBoardOf(ahead, first);
  const isAlone = last.lines[0].line === first.lines[0].line;
  const secondHasHeading = after.heading !== null && after.heading !== after.caption;
  const hasOwnHeadings = !untitled && (isAlone || secondHasHeading) && last.before.heading !== null;
  return {
    captions: mayHaveCaptions && last.after.caption !== null && !hasOwnHeadings,
    notesAbove:
      mayHaveNotesAbove && last.after.titleNote === null && (isAlone || last.before.closingTitleNote !== null),
  };
}

function titleOf({ before, after }: WrittenBoard, style: TitleStyle): string | null {
  const note = style.notesAbove ? before.closingTitleNote : after.titleNote;
  return (note ?? (style.captions ? after.caption : before.heading)) || null;
}

/** The number of the last line that belongs to a board. What follows it is the next board's title, or only layout. */
function lastLineOf(board: WrittenBoard, style: TitleStyle): number {
  const { after } = board;
  const namesNext =
    (style.notesAbove && after.closingTitleNote !== null) || (!style.captions && after.heading !== null);
  return namesNext && !endsFile(board) ? after.endBeforeLastParagraph : after.end;
}

function readingOf(board: WrittenBoard, style: TitleStyle): Exclude<Reading<Level>, { type: "refused" }> {
  const reading = readBoard(board.lines, titleOf(board, style));
  const { solutions } = board.after;
  if (!solutions.isEmpty) reading.solutions = solutions.upTo(lastLineOf(board, style));
  if (solutions.overflowed && reading.type === "puzzle") reading.warnings.push(TOO_MANY_SOLUTIONS);
  return reading;
}

export function* readSok(
  source: TextSource,
  symbols: Symbols | undefined,
  settings: ReadSettings,
): Iterable<Reading<Level>> {
  const [boards, ahead] = [boardsOf(source, symbols), boardsOf(source, symbols)];
  let style: TitleStyle | undefined;
  let cutter: PassageCutter | null | undefined;
  try {
    let next = boards.next();
    for (; !next.done; next = boards.next()) {
      const board = next.value;
      style ??= styleOf(ahead, board);
      // A program's source has no place for a solution.
      if (cutter === undefined)
        cutter = settings.withPassage && !board.lines[0].wrapped ? new PassageCutter(source) : null;
      const reading = readingOf(board, style);
      if (settings.withText) reading.text = board.lines.map((row) => row.written).join("\n");
      if (cutter)
        reading.passage = cutter.cut(lastLineOf(board, style), board.next?.lines[0].line ?? Number.POSITIVE_INFINITY);
      yield reading;
      if (endsFile(board)) style = undefined;
    }
    if (next.value !== null) yield { type: "refused", message: lineTooLong(next.value) };
  } finally {
    // Each of these may hold the file open.
    for (const pass of [boards, ahead]) pass.return(null);
    cutter?.close();
  }
}
