// Reads CSV with a header, as our export, pandas and spreadsheets write it, and the tables of Markdown.
import { createRequire } from "node:module";
import type { TextSource } from "@solveyard/solver";
import { type Cells, columnNamer, type FaultyRow, type Row, type Table, type TableSchema, tooLong } from "./row.ts";

const require = createRequire(import.meta.url);

const DELIMITERS = [",", ";", "\t", "|"];
/** The export puts an apostrophe before a cell that a spreadsheet would run, such as the SAT model `-1 2`. */
const FORMULA_GUARD = /^'(?='*[-=+@\t\n＝＋－＠])/;
/** The line under the header of a Markdown table, and the fence after a table. */
const MARKDOWN_LINE = /^(\|?(:?-+:?\|)+(:?-+:?)?|```)$/;

/** The cells of one record, or the reason why it has none. */
type CsvRecord = { line: number; cells: string[] } | FaultyRow;

interface Header {
  /** From 1. A title may stand above it. */
  line: number;
  delimiter: string;
}

function lineEndsIn(cells: readonly string[]): number {
  let count = 0;
  for (const cell of cells) for (let at = cell.indexOf("\n"); at >= 0; at = cell.indexOf("\n", at + 1)) count++;
  return count;
}

/** The parser is a stream, but one that keeps no record and so deals with each chunk before `write` returns. */
function* recordsOf(text: TextSource, header: Header, schema: TableSchema): Iterable<CsvRecord> {
  const { parse }: typeof import("csv-parse") = require("csv-parse");
  const records: CsvRecord[] = [];
  let lastLine = header.line - 1;
  const parser = parse({
    delimiter: header.delimiter,
    record_delimiter: "\n",
    trim: true,
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: schema.maxRowLength,
    skip_records_with_error: true,
    on_record: (cells, { lines }) => {
      lastLine = header.line - 1 + lines;
      records.push({ line: lastLine - lineEndsIn(cells), cells });
      return null;
    },
    on_skip: (error) => {
      const line = lastLine + 1;
      if (error?.code === "CSV_MAX_RECORD_SIZE") records.push(tooLong(line, schema));
      else if (error?.code === "CSV_QUOTE_NOT_CLOSED") {
        records.push({ line, fault: "a quote is never closed", isLast: true });
      } else if (header.line - 1 + Number(error?.lines) > lastLine) {
        records.push({ line, fault: "text follows a closing quote: write a quote inside a cell twice" });
        lastLine = header.line - 1 + Number(error?.lines);
      }
      return undefined;
    },
  });
  for (const chunk of fromLine(text, header.line)) {
    parser.write(chunk);
    for (const record of records.splice(0)) {
      yield record;
      if ("tooLong" in record) return;
    }
  }
  parser.end();
  yield* records;
}

/** A title above the header is no CSV, and a quote in it must open no cell. */
function* fromLine(text: TextSource, first: number): Iterable<string> {
  let line = 1;
  for (const chunk of text.chunks()) {
    let start = 0;
    for (; line < first && chunk.includes("\n", start); line++) start = chunk.indexOf("\n", start) + 1;
    if (line === first) yield chunk.slice(start);
  }
}

function* rowsOf(text: TextSource, header: Header, schema: TableSchema): Iterable<Row> {
  let heading: string[] | undefined;
  let columns: [string, number][] = [];
  for (const record of recordsOf(text, header, schema)) {
    if ("fault" in record) {
      yield record;
      continue;
    }
    const { line, cells } = record;
    if (!heading) {
      heading = cells;
      const names = cells.map(columnNamer(schema));
      columns = schema.columns.filter((name) => names.includes(name)).map((name) => [name, names.indexOf(name)]);
      const twice = columns.find(([name, at]) => names.lastIndexOf(name) !== at);
      if (!twice) continue;
      yield { line, fault: `two columns are named "${twice[0]}": rename one`, isLast: true };
      return;
    }
    // Files that were joined repeat their header.
    if (cells.every((cell) => cell === "") || heading.every((name, at) => name === cells[at])) continue;
    if ((header.delimiter === "|" || cells.length === 1) && MARKDOWN_LINE.test(cells.join("|"))) continue;
    if (cells.length > heading.length && cells.slice(heading.length).some((cell) => cell !== "")) {
      const counts = `the row has ${cells.length} cells, and the header ${heading.length}`;
      yield { line, fault: `${counts}: put quotes around a cell that holds ${JSON.stringify(header.delimiter)}` };
      continue;
    }
    const value: Cells = {};
    for (const [name, at] of columns) value[name] = cells[at]?.replace(FORMULA_GUARD, "");
    yield { line, value };
  }
}

function headerIn(head: string, schema: TableSchema): Header | undefined {
  const nameOf = columnNamer(schema);
  for (const [at, line] of head.split("\n").entries()) {
    if (!/[a-z]{3}/i.test(line)) continue;
    const splits = DELIMITERS.map((delimiter) => ({ delimiter, names: line.split(delimiter) }));
    const found = splits
      .sort((one, other) => other.names.length - one.names.length)
      .find(({ names }) => schema.isHeader(names.map(nameOf)));
    if (found) return { line: at + 1, delimiter: found.delimiter };
  }
  return undefined;
}

/** Null unless a line of `head` is a header that the schema accepts. A row has only the schema's columns. */
export function csvTable(text: TextSource, head: string, schema: TableSchema): Table | null {
  const header = headerIn(head, schema);
  if (!header) return null;
  return { rows: () => rowsOf(text, header, schema), untyped: true, decimalComma: header.delimiter === ";" };
}
