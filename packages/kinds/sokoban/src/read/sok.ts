// Reads XSB and SOK: gives each board its title and its stored solutions, and on request its lines of the file.
import {
  type Credits,
  lineTooLong,
  type Passage,
  type Reading,
  type ReadSettings,
  type TextSource,
} from "@solveyard/solver";
import type { Level } from "../level.ts";
import { boardsOf, type WrittenBoard } from "./boards.ts";
import { readBoard } from "./build.ts";
import type { Notes } from "./notes.ts";
import { PassageCutter } from "./passages.ts";
import { TOO_MANY_SOLUTIONS } from "./solutions.ts";
import { answersAmong, solves } from "./stored.ts";
import type { Symbols } from "./symbols.ts";
import { type Variant, variantDrawn } from "./variants.ts";

/** On which side of its boards a file puts titles. Text between two boards fits both, so this is settled once. */
interface TitleStyle {
  /** `; name` lines follow their boards. */
  captions: boolean;
  /** `Title:` notes precede their boards. */
  notesAbove: boolean;
  /** A title line above a board may have notes, such as `Author:`, below it. */
  headingsWithNotes?: boolean;
}

/** What holds for all the boards of one file. */
interface FileStyle extends TitleStyle {
  /** Solutions precede their boards, and so does all other text. */
  solutionsAbove: boolean;
  /** The other game that the file's header names. */
  variant: Variant | null;
}

type LevelReading = Exclude<Reading<Level>, { type: "refused" }>;

const [BOARDS_TRIED, SOLUTIONS_TRIED] = [20, 3];
const FILE_END = Number.POSITIVE_INFINITY;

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
  const mayHaveLongHeadings = untitled && before.headingWithNotes !== null;
  const inDoubt = mayHaveNotesAbove || mayHaveLongHeadings || (mayHaveCaptions && !(untitled && after.adjoinsBoard));
  if (!inDoubt) return { captions: mayHaveCaptions, notesAbove: false };
  const last = lastBoardOf(ahead, first);
  const isAlone = last.lines[0].line === first.lines[0].line;
  const secondHasHeading = after.heading !== null && after.heading !== after.caption;
  const hasOwnHeadings = !untitled && (isAlone || secondHasHeading) && last.before.heading !== null;
  return {
    headingsWithNotes:
      mayHaveLongHeadings && (isAlone || after.headingWithNotes !== null) && last.after.headingWithNotes === null,
    captions: mayHaveCaptions && last.after.caption !== null && !hasOwnHeadings,
    notesAbove:
      mayHaveNotesAbove && last.after.titleNote === null && (isAlone || last.before.closingTitleNote !== null),
  };
}

function isSolvedBy(board: WrittenBoard | undefined, moves: string): boolean {
  const reading = board && readBoard(board.lines, null);
  return reading?.type === "puzzle" && solves(reading.puzzle, moves);
}

/** Whether some of the first moves in these notes solve one of their neighbours, and not the other. */
function solvesOnly(notes: Notes, board: WrittenBoard, other: WrittenBoard | undefined): boolean {
  const tried = notes.solutions.upTo(FILE_END).slice(0, SOLUTIONS_TRIED);
  return tried.some(({ solution }) => isSolvedBy(board, solution) && !isSolvedBy(other, solution));
}

/** Moves between two boards could belong to either, so the first that solve just one of the two settle the side. */
function hasSolutionsAbove(opening: readonly WrittenBoard[]): boolean {
  for (const [at, board] of opening.entries()) {
    if (solvesOnly(board.before, board, opening[at - 1])) return true;
    if (solvesOnly(board.after, board, opening[at + 1])) return false;
  }
  // If none does, they are above where the file starts with some and does not end with any.
  const [first, last] = [opening[0], opening[opening.length - 1]];
  return first.before.solutions.hasSure && endsFile(last) && last.after.solutions.isEmpty;
}

function headingIn(notes: Notes, style: TitleStyle): string | null {
  return notes.heading ?? (style.headingsWithNotes ? notes.headingWithNotes : null);
}

function titleOf({ before, after }: WrittenBoard, style: FileStyle): string | null {
  if (style.solutionsAbove && style.notesAbove)
    return (before.lastTitleNote ?? before.heading ?? before.opening) || null;
  const note = style.notesAbove ? before.closingTitleNote : after.titleNote;
  return (note ?? (style.captions ? after.caption : headingIn(before, style))) || null;
}

/** Whether the last paragraph of these notes belongs to the board below them. */
function namesNext(notes: Notes, style: TitleStyle): boolean {
  return (style.notesAbove && notes.closingTitleNote !== null) || (!style.captions && headingIn(notes, style) !== null);
}

/** The number of the last line that belongs to a board. What follows it is the next board's title, or only layout. */
function lastLineOf(board: WrittenBoard, style: TitleStyle): number {
  const { after } = board;
  return namesNext(after, style) && !endsFile(board) ? after.endBeforeLastParagraph : after.end;
}

function fileStyleOf(ahead: Iterator<WrittenBoard>, opening: readonly WrittenBoard[]): FileStyle {
  const [{ before, after }] = opening;
  const { variant } = before;
  if (!hasSolutionsAbove(opening)) return { ...styleOf(ahead, opening[0]), solutionsAbove: false, variant };
  const notesAbove = before.titleNote !== null || after.titleNote === null;
  return { captions: false, notesAbove, solutionsAbove: true, variant };
}

/** A level of another game is invalid, since an answer under Sokoban's rules would be wrong for it. */
function underOwnRules(reading: LevelReading, variant: Variant | null, isSok: boolean): LevelReading {
  if (variant === null) return reading;
  const cause = `line ${variant.line}: this is a level of ${variant.name}, whose rules are not supported`;
  if (!isSok && !variant.isOptional)
    return {
      type: "invalid",
      title: reading.title,
      line: reading.line,
      message: `${cause}; --notation sok reads it as plain Sokoban`,
    };
  if (reading.type === "puzzle") reading.warnings.push(`${cause}; it is read as plain Sokoban`);
  return reading;
}

/** A note that may be meant for either of two boards counts for both. */
function variantOf(board: WrittenBoard, style: FileStyle): Variant | null {
  const { before, after, lines } = board;
  if (style.solutionsAbove) return before.variant ?? style.variant ?? variantDrawn(lines);
  const touchesBoard = before.end + 1 === lines[0].line;
  const above = before.closingStandsApart && (namesNext(before, style) || touchesBoard) ? before.closingVariant : null;
  const isBelow =
    after.variant !== null && (after.variant.line <= lastLineOf(board, style) || !after.closingStandsApart);
  return above ?? (isBelow ? after.variant : null) ?? style.variant ?? variantDrawn(lines);
}

function readingOf(board: WrittenBoard, style: FileStyle, isSok: boolean): LevelReading {
  const { before, after, lines } = board;
  const own = style.solutionsAbove ? before : after;
  const variant = variantOf(board, style);
  const reading = underOwnRules(readBoard(lines, titleOf(board, style), isSok), variant, isSok);
  reading.notation = "sok";
  // What follows a file's last board can belong to no other.
  const closing = style.solutionsAbove && endsFile(board) ? after.solutions.upTo(FILE_END) : [];
  if (own.solutions.isEmpty && closing.length === 0) return reading;
  const found = own.solutions.upTo(style.solutionsAbove ? lastLineAbove(board) : lastLineOf(board, style));
  reading.solutions = answersAmong([...found, ...closing], reading.type === "puzzle" ? reading.puzzle : null);
  if (own.solutions.overflowed && reading.type === "puzzle") reading.warnings.push(TOO_MANY_SOLUTIONS);
  return reading;
}

/** The number of the last line of text above a board, apart from its title line. */
function lastLineAbove({ before }: WrittenBoard): number {
  return before.heading === null ? before.end : before.endBeforeLastParagraph;
}

/** A further solution goes on the side where the file has its others. */
function passageOf(cutter: PassageCutter, board: WrittenBoard, style: FileStyle): Passage {
  const { lines, next } = board;
  const nextStart = next?.lines[0].line ?? FILE_END;
  if (!style.solutionsAbove) return cutter.cut(lastLineOf(board, style), nextStart);
  return cutter.cut(lastLineAbove(board), endsFile(board) ? nextStart : lines[lines.length - 1].line + 1);
}

/** A file's header ends where the title of its first level begins, or else at that level's board. */
function headerEndOf(cutter: PassageCutter, board: WrittenBoard, style: FileStyle): number {
  const { before, lines } = board;
  if (style.solutionsAbove) return cutter.blankAbove(before.solutions.upTo(FILE_END)[0]?.line ?? lines[0].line);
  const isTitledAbove = style.notesAbove || (before.heading !== null && titleOf(board, style) === before.heading);
  return isTitledAbove ? before.endBeforeLastParagraph : lines[0].line - 1;
}

function creditsOf(cutter: PassageCutter, board: WrittenBoard, style: FileStyle, opensFile: boolean): Credits {
  if (opensFile) cutter.endHeader(headerEndOf(cutter, board, style));
  const [first, last] = [board.lines[0].line, board.lines[board.lines.length - 1].line];
  return cutter.credits(first, last, style.solutionsAbove && !endsFile(board) ? last : lastLineOf(board, style));
}

export function* readSok(
  source: TextSource,
  symbols: Symbols | undefined,
  settings: ReadSettings,
): Iterable<Reading<Level>> {
  const [boards, ahead] = [boardsOf(source, symbols), boardsOf(source, symbols)];
  let style: FileStyle | undefined;
  let cutter: PassageCutter | null | undefined;
  /** The boards that have been found and not yet read. Those that open a file wait until they show its style. */
  const waiting: WrittenBoard[] = [];
  try {
    for (let next = boards.next(); ; next = boards.next()) {
      const ends = next.done || endsFile(next.value);
      if (!next.done) waiting.push(next.value);
      if (!style && !ends && waiting.length < BOARDS_TRIED) continue;
      for (const board of waiting) {
        const opensFile = style === undefined;
        style ??= fileStyleOf(ahead, waiting);
        // A program's source has no place for a solution.
        if (cutter === undefined)
          cutter = settings.withPassage && !board.lines[0].wrapped ? new PassageCutter(source) : null;
        const reading = readingOf(board, style, settings.notation === "sok");
        if (settings.withText) reading.text = board.lines.map((row) => row.written).join("\n");
        if (cutter) reading.passage = passageOf(cutter, board, style);
        if (cutter) reading.credits = creditsOf(cutter, board, style, opensFile);
        yield reading;
      }
      waiting.length = 0;
      if (ends) style = undefined;
      if (!next.done) continue;
      if (next.value !== null) yield { type: "refused", message: lineTooLong(next.value) };
      return;
    }
  } finally {
    // Each of these may hold the file open.
    for (const pass of [boards, ahead]) pass.return(null);
    cutter?.close();
  }
}
