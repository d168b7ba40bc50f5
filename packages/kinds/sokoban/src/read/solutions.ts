// Collects the solutions and saved games in the text below a board. It only finds them: the checker judges them.
import type { StoredSolution } from "@solveyard/solver";

const MAX_SOLUTIONS = 10_000;
const MAX_MOVES_LINES = 1_000_000;
export const TOO_MANY_SOLUTIONS = "the stored solutions past the limit of 10,000, or of 1,000,000 lines, are not read";

const MOVES_LINE = /^(?=[^a-z]*[a-z])[lurd\d\s()*[\]{}]+$/i;
/** No title is spelt like this. */
const SURELY_MOVES = /^[lurd]{8,}$|^.{20}/i;
const INLINE_SOLUTION = /^;?[\w ]{0,20}(solution|snapshot|saved? ?game)[^:]{0,60}:\s*/i;
const ANNOUNCES_MOVES = /^[^:]{0,60}(solution|moves|snapshot|saved? ?game)[^:]{0,60}:?$/i;
const DANGLING_COUNT = /\d$/;

const SAVED = /^[^:]{0,60}(snapshot|saved? ?game|unfinished|partial|in progress)/i;
const REVERSE = /^[^:]{0,60}(reverse|backward)/i;

/** A line such as `Author: Me`. */
const KEYED_NOTE = /:./;
const PLAIN_TITLE = /^solution$/i;
const MAX_NOTES = 20;

export interface StoredMoves extends StoredSolution {
  /** What the moves claim to be, by their heading or their marks. */
  mode: "solution" | "saved" | "reverse";
}

/** Only a game in reverse mode has a jump, and only a saved one marks its current position. */
function modeOf(heading: string, moves: string): StoredMoves["mode"] {
  if (moves.startsWith("[") || REVERSE.test(heading)) return "reverse";
  return SAVED.test(heading) || moves.includes("*") ? "saved" : "solution";
}

interface Moves extends StoredSolution {
  /** The line of text that it follows, or stands on. */
  heading: string;
  /** False where the first line could as well be a title, as "Dud" could. */
  sure: boolean;
  adjoinsBoard: boolean;
  /** The lines of text between it and the end of its paragraph, or the title of the next moves. */
  below: string[];
}

export class SolutionFinder {
  /** Whether some were left out, for a limit. */
  overflowed = false;
  private readonly found: Moves[] = [];
  private open: Moves | null = null;
  private announced = false;
  private heading = "";
  private headingLine = 0;
  /** The last moves of this paragraph. */
  private noted: Moves | null = null;
  private movesLines = 0;

  /** Takes a trimmed line that is not blank. Moves go on from line to line until `endParagraph` or other text. */
  add(text: string, line: number, adjoinsBoard: boolean): void {
    if (this.overflowed) return;
    const moves = text.includes(":") ? text.replace(INLINE_SOLUTION, "") : text;
    if (!MOVES_LINE.test(moves)) {
      this.open = null;
      this.heading = text;
      this.headingLine = line;
      if (this.noted && this.noted.below.length < MAX_NOTES) this.noted.below.push(text);
      this.announced = ANNOUNCES_MOVES.test(text);
    } else if (this.open && moves === text) {
      this.open.solution += text;
      this.overflowed = ++this.movesLines > MAX_MOVES_LINES;
      if (this.overflowed) this.found.pop();
    } else {
      const expected = moves !== text || (this.announced && !DANGLING_COUNT.test(text));
      const heading = moves === text ? this.heading : text;
      const title = moves === text ? this.takeTitleAbove(line) : "";
      this.heading = "";
      this.open = {
        line,
        heading,
        title,
        solution: moves,
        sure: expected || SURELY_MOVES.test(text),
        adjoinsBoard,
        below: [],
      };
      this.noted = this.open;
      this.announced = false;
      if (this.found.length < MAX_SOLUTIONS) this.found.push(this.open);
      else this.overflowed = true;
    }
  }

  /** Moves that touch the board above, and not the one below, belong to it. */
  endParagraph(): void {
    if (this.open?.adjoinsBoard && !DANGLING_COUNT.test(this.open.solution)) this.open.sure = true;
    this.open = null;
    this.noted = null;
  }

  /** The line above the moves, unless it is a note or says no more than that they are a solution. */
  private takeTitleAbove(line: number): string {
    const { heading } = this;
    if (this.headingLine !== line - 1 || KEYED_NOTE.test(heading)) return "";
    if (this.noted?.below.at(-1) === heading) this.noted.below.pop();
    const title = heading.replace(/^;+\s*|:$/g, "");
    return PLAIN_TITLE.test(title) ? "" : title;
  }

  /** Whether the last moves start on this line, and cannot be a title. */
  surelyStartAt(line: number): boolean {
    const last = this.found.at(-1);
    return last?.line === line && last.sure;
  }

  /** Whether the first moves start on this line. */
  startAt(line: number): boolean {
    return this.found[0]?.line === line;
  }

  /** Whether any cannot be a title. */
  get hasSure(): boolean {
    return this.found.some(({ sure }) => sure);
  }

  get isEmpty(): boolean {
    return this.found.length === 0;
  }

  /** Those that start on this line or above it. What ends with a count is a name, such as "L1", or another notation. */
  upTo(end: number): StoredMoves[] {
    return this.found
      .filter(({ line, solution }) => line <= end && !DANGLING_COUNT.test(solution))
      .map(({ line, solution, heading, title, below }) => ({
        line,
        solution,
        mode: modeOf(heading, solution),
        ...(title && { title }),
        ...(below.length > 0 && { notes: below.join("\n") }),
      }));
  }
}
