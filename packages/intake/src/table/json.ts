// Reads the rows of JSON Lines, of a JSON list, of objects that follow one another, and of a table inside an object.
import { linesOf, type TextSource } from "@solveyard/solver";
import { rowsOfFrame } from "./data-frame.ts";
import { type JsonItem, jsonItems, type Level } from "./json-items.ts";
import { columnNamer, isCells, type Row, type Table, type TableSchema, tooLong } from "./row.ts";

/** A string, which is kept; Python's words for what is no finite number; a comma too many; a no-break space. */
const NEAR_JSON = /("[^"\\]*(?:\\.[^"\\]*)*"?)|(\bNaN\b|-?\bInfinity\b)|,(?=\s*(?:[\]}]|$))|\u00a0/g;
/** A blank line, a Markdown fence or a comment. */
const NO_ROW = /^\s*($|```|~~~|\/\/|# )/;
/** A list inside an object is a table if one of its first items is a row. */
const ITEMS_JUDGED = 10;

/** The value, or undefined if the text is no JSON. */
export function parseJson(json: string): unknown {
  // Failing is slow, so a text that may have NaN is mended before it is tried.
  for (const mend of json.includes("NaN") ? [true] : [false, true]) {
    try {
      return JSON.parse(mend ? json.replace(NEAR_JSON, (_, text, number) => text ?? (number ? "null" : " ")) : json);
    } catch {}
  }
  return undefined;
}

/** Turns JSON into the rows of one table. */
export class JsonRows {
  private readonly nameOf: (name: string) => string;

  constructor(private readonly schema: TableSchema) {
    this.nameOf = columnNamer(schema);
  }

  /** The row of one line of JSON Lines, if it has one. No other line is needed, so a pipe can be answered line by line. */
  ofLine(json: string, line: number): Row | null {
    return NO_ROW.test(json) ? null : this.ofItem({ json, line });
  }

  ofItem({ json, line }: Omit<JsonItem, "list">): Row {
    if (json === null) return { line, fault: "the list is never closed, so the file may be cut short" };
    if (json.length > this.schema.maxRowLength) return tooLong(line, this.schema);
    const value = parseJson(json);
    if (value === undefined) return { line, fault: "the item is not well-formed JSON" };
    return { line, value: this.named(value) };
  }

  named(value: unknown): unknown {
    if (!isCells(value)) return value;
    for (const key in value) {
      const name = this.nameOf(key);
      if (name !== key && !(name in value)) value[name] = value[key];
    }
    return value;
  }

  *ofLines(text: TextSource): Iterable<Row> {
    let line = 0;
    for (const json of linesOf(text, this.schema.maxRowLength)) {
      const row = this.ofLine(json, ++line);
      if (row) yield row;
    }
  }

  *ofItems(text: TextSource, level: Level): Iterable<Row> {
    for (const item of jsonItems(text, level, this.schema.maxRowLength)) yield this.ofItem(item);
  }

  /** The rows of every list that holds rows. Other lists, such as one of authors, are passed over. */
  *ofInnerLists(text: TextSource): Iterable<Row> {
    let list = 0;
    let waiting: Row[] | null = [];
    for (const item of jsonItems(text, "lists", this.schema.maxRowLength)) {
      if (item.list !== list) [list, waiting] = [item.list, []];
      if (waiting?.length === ITEMS_JUDGED) continue;
      const row = this.ofItem(item);
      if (waiting && !("value" in row && this.schema.isRow(row.value))) {
        waiting.push(row);
        continue;
      }
      if (waiting) yield* waiting;
      waiting = null;
      yield row;
    }
  }

  /** The rows of a text whose only value is an object that is no row itself, or null if it holds none. */
  insideObject(text: TextSource, object: Row): Table["rows"] | null {
    const isRow = (value: unknown): boolean => this.schema.isRow(this.named(value));
    const frame = "value" in object && isCells(object.value) && rowsOfFrame(object.value, isRow);
    // A row of these layouts has no line of its own, so its number stands for one.
    if (frame) return () => frame.map((value, at) => ({ line: at + 1, value: this.named(value) }));
    const [first] = this.ofInnerLists(text);
    return first ? () => this.ofInnerLists(text) : null;
  }
}

/** Whether each line has a value of its own. The first may be broken, if two whole objects follow it. */
function isJsonLines(text: TextSource, maxLength: number): boolean {
  const lines: string[] = [];
  for (const line of linesOf(text, maxLength)) {
    if (!NO_ROW.test(line) && (lines.push(line) === 3 || line.length > maxLength)) break;
  }
  if (lines.length < 2) return false;
  if (parseJson(lines[0]) !== undefined) return true;
  const isObject = (line: string): boolean => /^\{.*\}\s*$/s.test(line);
  return lines[0].trimStart().startsWith("{") && lines.slice(1).every(isObject);
}

function rowsIn(text: TextSource, opening: string, schema: TableSchema): Table["rows"] {
  const reader = new JsonRows(schema);
  if (opening === '"' || isJsonLines(text, schema.maxRowLength)) return () => reader.ofLines(text);
  if (opening === "[") return () => reader.ofItems(text, "lists");
  const [first, second] = reader.ofItems(text, "top");
  // A comment may stand above the only row.
  if (opening !== "{") return () => reader.ofLines(text);
  const isWrapper = !second && !("value" in first && schema.isRow(first.value));
  return (isWrapper && reader.insideObject(text, first)) || (() => reader.ofItems(text, "top"));
}

/** Null unless `head` opens as JSON does. */
export function jsonTable(text: TextSource, head: string, schema: TableSchema): Table | null {
  const lines = head.split("\n").map((line) => line.trim());
  const first = lines.find((line) => line !== "") ?? "";
  // A spreadsheet or a title puts one line in quotes, too, so a string must hold a line end.
  const opensAsJson = /^[[{]/.test(first) || (first.startsWith('"') && first.includes("\\n"));
  if (!opensAsJson && !lines.find((line) => !NO_ROW.test(line))?.startsWith('{"')) return null;
  return { rows: rowsIn(text, first[0], schema), untyped: false, decimalComma: false };
}
