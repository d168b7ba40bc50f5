// Cuts a level file into one passage for each level, so that an export can give every line of it back. It also sorts the
// lines into the file's header and each level's notes, for an export that takes the levels out of their file.
import { type Credits, linesOf, type Note, type Passage, type TextSource } from "@solveyard/solver";
import { NEXT_FILE } from "./boards.ts";

function notesOf(lines: readonly string[]): Note[] {
  const kept = lines.filter((line) => !line.startsWith(NEXT_FILE));
  const isText = (line: string): boolean => line.trim() !== "";
  const text = kept.slice(kept.findIndex(isText), kept.findLastIndex(isText) + 1).join("\n");
  return text === "" ? [] : [{ name: null, text }];
}

export class PassageCutter {
  private readonly lines: Iterator<string>;
  private linesTaken = 0;
  /** The last lines that were cut, which belong to no credits yet. */
  private readonly unsorted: string[] = [];
  private header: Note[] = [];

  constructor(source: TextSource) {
    this.lines = linesOf({ chunks: () => source.verbatim?.() ?? source.chunks() })[Symbol.iterator]();
  }

  /** The next passage. Its head ends with line `headEnd`, and its tail before line `nextStart` or with the file. */
  cut(headEnd: number, nextStart: number): Passage {
    return { head: this.takeTo(headEnd), tail: this.takeTo(nextStart - 1) };
  }

  /** After a file's first passage is cut: its header ends with this line. */
  endHeader(last: number): void {
    this.header = notesOf(this.sortTo(last));
  }

  /** The number of the first blank line that is not sorted yet, if it stands above line `limit`, and otherwise 0. */
  blankAbove(limit: number): number {
    const at = this.unsorted.findIndex((line) => line.trim() === "");
    const line = this.linesTaken - this.unsorted.length + at + 1;
    return at >= 0 && line < limit ? line : 0;
  }

  /** For the level that was just cut, whose board is on the lines `first` to `last`, and whose notes stop at `end`. */
  credits(first: number, last: number, end: number): Credits {
    const above = notesOf(this.sortTo(first - 1));
    this.sortTo(last);
    return { header: this.header, notes: [...above, ...notesOf(this.sortTo(end))] };
  }

  close(): void {
    this.lines.return?.();
  }

  private sortTo(last: number): string[] {
    return this.unsorted.splice(0, last - (this.linesTaken - this.unsorted.length));
  }

  private takeTo(last: number): string {
    let text = "";
    for (; this.linesTaken < last; this.linesTaken++) {
      const { done, value } = this.lines.next();
      if (done) break;
      text += `${value}\n`;
      this.unsorted.push(value);
    }
    return text;
  }
}
