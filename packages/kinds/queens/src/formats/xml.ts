// Reads OptaPlanner's N-Queens as XML.
import { type Reading, type ReadLimits, readXml, type TextSource } from "@solveyard/solver";
import type { Queens } from "../puzzle.ts";
import { type PlannedQueen, plannedReading } from "./optaplanner.ts";
import { readingOf } from "./reading.ts";

/** Every column, row and queen is held until its document ends. */
const MAX_LISTED = 250_000;
const MAX_TEXT_LENGTH = 1000;

interface Element {
  /** In lower case and without a Java package. */
  name: string;
  attributes: Record<string, string>;
  line: number;
  text: string;
  /** The text of its `id` and `index` children. */
  id?: string;
  index?: number;
  /** Its `column` and `row` children, each an index or a key of a `Lines`. */
  column?: number | string;
  row?: number | string;
}

/** The indexes of the columns, or of the rows, under each key that XStream or JAXB refers to one by. */
class Lines {
  count = 0;
  private readonly indexes = new Map<string, number>();

  /** Returns the element's index, or the key that it refers to. Undefined for an empty one. */
  take({ attributes, text, id, index }: Element): number | string | undefined {
    if (index !== undefined) {
      this.indexes.set(`id ${id}`, index);
      this.indexes.set(`reference ${attributes.id ?? `[${this.count + 1}]`}`, index);
      this.count++;
      return index;
    }
    const { reference } = attributes;
    if (reference === undefined) return text.trim() === "" ? undefined : `id ${text.trim()}`;
    // A reference is an element's id attribute, or an XPath that ends with the element's place in its list.
    return `reference ${reference.includes("/") ? (/\[\d+\]$/.exec(reference)?.[0] ?? "[1]") : reference}`;
  }

  indexOf(held: number | string | undefined): number {
    return typeof held === "number" ? held : (this.indexes.get(held ?? "") ?? Number.NaN);
  }
}

function numberIn({ text }: Element): number {
  return text.trim() === "" ? Number.NaN : Number(text);
}

/** What one `NQueens` element has shown so far. */
class Solution {
  private n: number | null = null;
  private readonly lines = { column: new Lines(), row: new Lines() };
  private readonly queens: Pick<Element, "column" | "row" | "line">[] = [];

  get listed(): number {
    return Math.max(this.queens.length, this.lines.column.count, this.lines.row.count);
  }

  close(element: Element, parent: Element): void {
    const name = element.name.replace(/list$/, "");
    if (name === "n" && parent.name === "nqueens") this.n = numberIn(element);
    else if (name === "id") parent.id = element.text.trim();
    else if (name === "index") parent.index = numberIn(element);
    else if (name === "column" || name === "row") {
      const held = this.lines[name].take(element);
      if (parent.name.startsWith("queen")) parent[name] = held;
    }
    // JAXB names each item after its list, so a `queenList` that has a column is a queen.
    else if (element.name === "queen" || (name === "queen" && element.column !== undefined)) {
      this.queens.push({ column: element.column, row: element.row, line: element.line });
    }
  }

  finish(line: number): Reading<Queens> {
    const planned = this.queens.map(
      (queen): PlannedQueen => ({
        column: this.lines.column.indexOf(queen.column),
        row: queen.row === undefined ? null : this.lines.row.indexOf(queen.row),
        line: queen.line,
      }),
    );
    return plannedReading(this.n, planned, line);
  }
}

/** Reads each of OptaPlanner's `NQueens` elements in a document. */
export function* parseXml(source: TextSource, limits: ReadLimits): Iterable<Reading<Queens>> {
  const open: Element[] = [];
  let solution: Solution | null = null;
  for (const event of readXml(source, limits.maxXmlDepth)) {
    const top = open.at(-1);
    if (event.type === "refused" || event.type === "fault") {
      yield event.type === "refused"
        ? event
        : { type: "invalid", title: null, line: event.line, message: event.message };
      return;
    }
    if (event.type === "open") {
      const name = event.name.slice(event.name.lastIndexOf(".") + 1).toLowerCase();
      open.push({ name, attributes: event.attributes, line: event.line, text: "" });
      if (name === "nqueens") solution = new Solution();
    } else if (top && event.type === "text") top.text = (top.text + event.text).trimStart().slice(0, MAX_TEXT_LENGTH);
    else if (top) {
      open.pop();
      if (solution && top.name === "nqueens") {
        yield solution.finish(top.line);
        solution = null;
      } else solution?.close(top, open[open.length - 1]);
    }
    if (top && solution && solution.listed > MAX_LISTED) {
      const limit = MAX_LISTED.toLocaleString("en-US");
      yield readingOf(`the XML is past the limit of ${limit} queens; the text form has no such limit`, top.line);
      return;
    }
  }
}
