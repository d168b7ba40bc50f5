// What the readers of tables give, and what they are told of the table that is wanted.

/** Room for a row that holds the longest solution. */
export const MAX_SOLUTION_ROW_LENGTH = 128_000_000;

export type Cells = Record<string, unknown>;

/** One item of a table, and the line that it starts on. One that cannot be read costs only itself. */
export type Row =
  /** The value is `Cells`, except where JSON lists something other than objects. */
  { line: number; value: unknown } | FaultyRow;

export interface FaultyRow {
  line: number;
  fault: string;
  tooLong?: true;
  /** The fault hides whatever rows follow it. */
  isLast?: true;
}

/** What a caller looks for. It tells a header from a title, and a list of rows from the object around it. */
export interface TableSchema {
  /** A column whose name differs from one of these only in case, spaces or punctuation gets this name. */
  columns: readonly string[];
  isHeader(names: readonly string[]): boolean;
  isRow(value: unknown): boolean;
  /** In characters. A row is parsed whole, and its values can take many times the room of its text. */
  maxRowLength: number;
}

export interface Table {
  /** Each call reads from the beginning, a row at a time. */
  rows(): Iterable<Row>;
  /** Whether every cell is text, as in CSV. */
  untyped: boolean;
  /** Spreadsheets put semicolons between cells where the comma is the decimal mark. */
  decimalComma: boolean;
}

export function isCells(value: unknown): value is Cells {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function tooLong(line: number, { maxRowLength }: TableSchema): FaultyRow {
  const fault = `the item is longer than the limit of ${maxRowLength.toLocaleString("en-US")} characters`;
  return { line, fault, tooLong: true, isLast: true };
}

const MAX_NAMES_KEPT = 1000;

/** Gives the schema's name for a column, or else the column's own. */
export function columnNamer({ columns }: TableSchema): (name: string) => string {
  const bare = (name: string): string => name.toLowerCase().replace(/[\s_()"-]/g, "");
  const known = new Map(columns.map((column) => [bare(column), column]));
  const seen = new Map<string, string>();
  return (name) => {
    let column = seen.get(name);
    if (column === undefined) {
      column = known.get(bare(name)) ?? name;
      if (seen.size < MAX_NAMES_KEPT) seen.set(name, column);
    }
    return column;
  };
}
