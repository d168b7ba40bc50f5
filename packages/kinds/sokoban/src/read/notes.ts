// Keeps what matters of the text before, between or after boards: what may be a title, and the stored solutions.
import { SolutionFinder } from "./solutions.ts";
import { type Variant, variantNoted } from "./variants.ts";

const TITLE_NOTE = /^;?\s*title\s*:(.*)$/is;
const OTHER_NOTE =
  /^;?\s*(author|collection|comment([-_ ]end)?|copyright|date[\w ]{0,20}|description|e-?mail|id|solution|solver|status|time|web ?site)\s*:/i;
/** An empty comment, a hidden one, a Markdown fence, a rule, or the empty row of a spreadsheet or end of a list. */
const AS_BLANK = /^(::|```|~~~)|^([,;[\]{}()]*|[-=_~]{3,})$/;
const MARKDOWN_TITLE = /^#{1,6} +(.*[^#])$|^\*\*(.+)\*\*$/;
/** A `; 44` line may have a nickname or an author below it. Anything longer is prose. */
const MAX_HEADING_LINES = 3;

function titleFrom(line: string): string | null {
  if (line.startsWith(";") && !line.includes(":")) return line.replace(/^;+/, "").trim() || null;
  if (OTHER_NOTE.test(line)) return null;
  return (TITLE_NOTE.exec(line)?.[1] ?? line.replace(MARKDOWN_TITLE, "$1$2").replace(/^;+/, "")).trim() || null;
}

/** Apart from solutions, it holds a few lines, however many it is given. */
export class Notes {
  readonly solutions = new SolutionFinder();
  /** The value of the first `Title:` note. */
  titleNote: string | null = null;
  /** The value of a `Title:` note in the last paragraph. */
  closingTitleNote: string | null = null;
  /** The value of the last `Title:` note. */
  lastTitleNote: string | null = null;
  /** The first note that asks for other rules. */
  variant: Variant | null = null;
  /** Such a note in the last paragraph. */
  closingVariant: Variant | null = null;
  /** Whether the first line follows the board above with no blank line. */
  adjoinsBoard = false;
  /** The number of the last line of text before the last paragraph, or of the last row of the board above. */
  endBeforeLastParagraph = 0;
  private firstLine = "";
  private firstNumber = 0;
  private lineCount = 0;
  private paragraphStart = "";
  private paragraphLine = 0;
  private paragraphLength = 0;
  /** How many lines of the last paragraph are notes, such as `Author:`, apart from its first. */
  private paragraphNotes = 0;
  private afterBlank = false;

  /** `end` is the number of the last line of text, which at first is the last row of the board above. */
  constructor(public end: number) {}

  /** Takes a line with no trailing space. */
  add(written: string, line: number): void {
    const text = written.trimStart();
    if (text === "" || AS_BLANK.test(text)) {
      this.afterBlank = true;
      this.solutions.endParagraph();
      return;
    }
    this.solutions.add(text, line, this.end > 0 && this.lineCount === 0 && !this.afterBlank);
    if (this.lineCount++ === 0) {
      this.firstLine = text;
      this.firstNumber = line;
      this.adjoinsBoard = !this.afterBlank;
    }
    if (this.afterBlank || this.lineCount === 1) {
      this.paragraphStart = text;
      this.paragraphLine = line;
      this.endBeforeLastParagraph = this.end;
      this.paragraphLength = this.paragraphNotes = 0;
      this.closingTitleNote = this.closingVariant = null;
      this.afterBlank = false;
    }
    this.paragraphLength++;
    this.end = line;
    if (!text.includes(":")) return;
    if (this.paragraphLength > 1 && OTHER_NOTE.test(text) && !/solution|solver/i.test(text)) this.paragraphNotes++;
    this.closingVariant ??= variantNoted(text, line);
    this.variant ??= this.closingVariant;
    const note = TITLE_NOTE.exec(text)?.[1].trim();
    if (note === undefined) return;
    this.titleNote ??= note;
    this.closingTitleNote = this.lastTitleNote = note;
  }

  /** Whether a blank line parts the last paragraph from the board above. */
  get closingStandsApart(): boolean {
    return !this.adjoinsBoard || this.paragraphLine !== this.firstNumber;
  }

  /** A leading `; name` line, which in some files names the board above. */
  get caption(): string | null {
    return this.firstLine.startsWith(";") ? titleFrom(this.firstLine) : null;
  }

  /** The line that opens the text, as a title. */
  get opening(): string | null {
    return /solution/i.test(this.firstLine) || this.solutions.startAt(this.firstNumber)
      ? null
      : titleFrom(this.firstLine);
  }

  /** The first line of the last paragraph, where only notes follow it. In some files that names the board below. */
  get headingWithNotes(): string | null {
    if (this.paragraphNotes === 0 || this.paragraphNotes < this.paragraphLength - 1) return null;
    const isTitle = !TITLE_NOTE.test(this.paragraphStart) && !this.solutions.surelyStartAt(this.paragraphLine);
    return isTitle ? titleFrom(this.paragraphStart) : null;
  }

  /** The title line for the board below. */
  get heading(): string | null {
    const { paragraphStart, paragraphLength } = this;
    if (paragraphLength === 0 || TITLE_NOTE.test(paragraphStart)) return null;
    if (this.solutions.surelyStartAt(this.paragraphLine)) return null;
    const isHeading = paragraphLength === 1 || (paragraphLength <= MAX_HEADING_LINES && paragraphStart.startsWith(";"));
    return isHeading ? titleFrom(paragraphStart) : null;
  }
}
