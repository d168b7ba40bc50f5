import type { Reading } from "../../core/kind.ts";
import type { TextSource } from "../../core/text.ts";
import type { Level } from "../level.ts";
import { boardsOf, type WrittenBoard } from "./boards.ts";
import { readBoard } from "./build.ts";

/** On which side of its boards a file puts titles. Text between two boards fits both, so this is settled once. */
interface TitleStyle {
  /** `; name` lines follow their boards. */
  captions: boolean;
  /** `Title:` notes precede their boards. */
  notesAbove: boolean;
}

function lastBoardOf(source: TextSource, first: WrittenBoard): WrittenBoard {
  let last = first;
  for (const board of boardsOf(source)) last = board;
  return last;
}

/** The first board settles the style where it can. Otherwise, what follows the file's last board does. */
function styleOf(source: TextSource, first: WrittenBoard): TitleStyle {
  const { before, after } = first;
  const untitled = before.heading === null;
  const mayHaveCaptions = after.caption !== null && (untitled || after.adjoinsBoard);
  const mayHaveNotesAbove = before.closingTitleNote !== null;
  const inDoubt = mayHaveNotesAbove || (mayHaveCaptions && !(untitled && after.adjoinsBoard));
  if (!inDoubt) return { captions: mayHaveCaptions, notesAbove: false };
  const last = lastBoardOf(source, first);
  const isAlone = last.lines[0].line === first.lines[0].line;
  const hasOwnHeadings = !untitled && (isAlone || after.heading !== after.caption) && last.before.heading !== null;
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

/** Reads XSB and SOK. */
export function* readSok(source: TextSource): Iterable<Reading<Level>> {
  let style: TitleStyle | undefined;
  for (const board of boardsOf(source)) {
    style ??= styleOf(source, board);
    yield readBoard(board.lines, titleOf(board, style));
  }
}
