// Reads answers from CSV with a header, as our export, pandas and spreadsheets write it.
import { Readable } from "node:stream";
import { Refusal } from "@solveyard/contracts";
import type { TextFile } from "@solveyard/intake";
import { type Info, parse } from "csv-parse";
import { type AnswerRow, FIELD_NAMES, rowOf } from "./row.ts";

const DELIMITERS = [",", ";", "\t"];

/** The export puts an apostrophe before a cell that a spreadsheet would run, such as the SAT model `-1 2`. */
const FORMULA_GUARD = /^'(?=[-=+@\t\r])/;

interface Header {
  /** From 1. A title may stand above it. */
  line: number;
  delimiter: string;
}

function isHeader(line: string, delimiter: string): boolean {
  const names = line.split(delimiter).map((name) => name.replaceAll('"', "").trim().toLowerCase());
  return names.includes("solution") && ["hash", "position", "index"].some((name) => names.includes(name));
}

/** Finds the line that has a `solution` column and one that names the puzzle, in the start of a file. */
export function headerIn(head: string): Header | undefined {
  for (const [at, line] of head.split("\n").entries()) {
    const delimiter = DELIMITERS.find((candidate) => isHeader(line, candidate));
    if (delimiter) return { line: at + 1, delimiter };
  }
  return undefined;
}

/** Each field that the header has, with its column. */
function columnsOf(header: string[]): [string, number][] {
  const names = header.map((name) => name.trim().toLowerCase());
  const columns = FIELD_NAMES.map((field): [string, number] => [field, names.indexOf(field.toLowerCase())]);
  return columns.filter(([, column]) => column >= 0);
}

function lineBreaksIn(cells: string[]): number {
  return cells.reduce((count, cell) => count + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 0);
}

export async function* csvRows(file: TextFile, { line, delimiter }: Header): AsyncIterable<AnswerRow> {
  let unclosed = false;
  const parser = parse({
    delimiter,
    from_line: line,
    info: true,
    ltrim: true,
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_empty_values: true,
    // With these settings, the only fault left is a quote that is still open at the end of the file.
    skip_records_with_error: true,
    on_skip: () => {
      unclosed = true;
      return undefined;
    },
  });
  const records: AsyncIterable<{ record: string[]; info: Info }> = Readable.from(file.text.chunks()).compose(parser);
  let header: { width: number; columns: [string, number][] } | undefined;
  let lastLine = 0;
  for await (const { record, info } of records) {
    const place = { source: file.name, line: info.lines - lineBreaksIn(record) };
    lastLine = info.lines;
    if (!header) {
      header = { width: record.length, columns: columnsOf(record) };
    } else if (record.slice(header.width).some((cell) => cell !== "")) {
      const counts = `the row has ${record.length} cells, and the header ${header.width}`;
      yield { ...place, fault: `${counts}: put quotes around a cell that holds ${JSON.stringify(delimiter)}` };
    } else {
      const fields = header.columns.map(([field, column]) => [field, record[column]?.replace(FORMULA_GUARD, "")]);
      yield rowOf(place, Object.fromEntries(fields));
    }
  }
  if (unclosed) throw new Refusal("invalid", `${file.name}, line ${lastLine + 1}: a quote is never closed`);
}
