// Cuts a level file into one passage for each level, so that an export can give every line of it back.
import type { Passage } from "../../core/reading.ts";
import { linesOf, type TextSource } from "../../core/text.ts";

export class PassageCutter {
  private readonly lines: Iterator<string>;
  private linesTaken = 0;

  constructor(source: TextSource) {
    this.lines = linesOf({ chunks: () => source.verbatim?.() ?? source.chunks() })[Symbol.iterator]();
  }

  /** The next passage. Its head ends with line `headEnd`, and its tail before line `nextStart` or with the file. */
  cut(headEnd: number, nextStart: number): Passage {
    return { head: this.takeTo(headEnd), tail: this.takeTo(nextStart - 1) };
  }

  close(): void {
    this.lines.return?.();
  }

  private takeTo(last: number): string {
    let text = "";
    for (; this.linesTaken < last; this.linesTaken++) {
      const { done, value } = this.lines.next();
      if (done) break;
      text += `${value}\n`;
    }
    return text;
  }
}
