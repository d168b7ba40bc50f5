const TITLE_NOTE = /^;?\s*title\s*:(.*)$/is;
const OTHER_NOTE =
  /^;?\s*(author|collection|comment([-_ ]end)?|copyright|date[\w ]{0,20}|description|e-?mail|id|solution|solver|status|time|web ?site)\s*:/i;
const MOVES = /^[lurdLURD]{8,}$/;
/** A `; 44` line may have a nickname or an author below it. Anything longer is prose. */
const MAX_HEADING_LINES = 3;

function titleFrom(line: string): string | null {
  if (OTHER_NOTE.test(line) || MOVES.test(line)) return null;
  return (TITLE_NOTE.exec(line)?.[1] ?? line.replace(/^;+/, "")).trim() || null;
}

/** What matters for titles in the text before, between or after boards. It holds a few lines, however many it is given. */
export class Notes {
  /** The value of the first `Title:` note. */
  titleNote: string | null = null;
  /** The value of a `Title:` note in the last paragraph. */
  closingTitleNote: string | null = null;
  /** Whether the first line follows the board above with no blank line. */
  adjoinsBoard = false;
  private firstLine = "";
  private lineCount = 0;
  private paragraphStart = "";
  private paragraphLength = 0;
  private afterBlank = false;

  /** Takes a line with no trailing space. */
  add(line: string): void {
    const text = line.trimStart();
    if (text === "" || text === ";" || text.startsWith("::")) {
      this.afterBlank = true;
      return;
    }
    if (this.lineCount++ === 0) {
      this.firstLine = text;
      this.adjoinsBoard = !this.afterBlank;
    }
    if (this.afterBlank || this.lineCount === 1) {
      this.paragraphStart = text;
      this.paragraphLength = 0;
      this.closingTitleNote = null;
      this.afterBlank = false;
    }
    this.paragraphLength++;
    const note = TITLE_NOTE.exec(text)?.[1].trim();
    if (note === undefined) return;
    this.titleNote ??= note;
    this.closingTitleNote = note;
  }

  /** A leading `; name` line, which in some files names the board above. */
  get caption(): string | null {
    return this.firstLine.startsWith(";") ? titleFrom(this.firstLine) : null;
  }

  /** The title line for the board below. */
  get heading(): string | null {
    const { paragraphStart, paragraphLength } = this;
    if (paragraphLength === 0 || TITLE_NOTE.test(paragraphStart)) return null;
    const isHeading = paragraphLength === 1 || (paragraphLength <= MAX_HEADING_LINES && paragraphStart.startsWith(";"));
    return isHeading ? titleFrom(paragraphStart) : null;
  }
}
