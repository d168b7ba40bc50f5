// One row of an answers file, and how it is made from the cells of a table.
import { cleanText } from "@solveyard/contracts";
import {
  amountIn,
  type Cells,
  countIn,
  isBlank,
  isCells,
  literalIn,
  MAX_SOLUTION_ROW_LENGTH,
  type Row,
  type Table,
  type TableSchema,
} from "@solveyard/intake";

/** How a row names its puzzle. */
export interface PuzzleName {
  hash?: string | undefined;
  position?: number | undefined;
  file?: string | undefined;
  index?: number | undefined;
}

/** Where a row stands. */
export interface Place {
  /** The name of the answers file. */
  source: string;
  line: number;
}

export interface Answer extends Place, PuzzleName {
  /** Null where the row only has a status, such as `gave-up`. The empty string is a solution. */
  solution: string | null;
  /** Why the row's answer cannot be read. It has no solution then, but is still a failed attempt at its puzzle. */
  flaw?: string | undefined;
  status?: string | undefined;
  /** With `unsolvable`: the options that the row was made with, which an export names. */
  options?: Cells | undefined;
  cpuMs?: number | undefined;
  explored?: number | undefined;
  /** The title and the notes that a file of puzzles gives the solution. */
  title?: string | undefined;
  notes?: string | undefined;
  /** The whole row, where it brings its own puzzle. */
  cells?: Cells | undefined;
}

/** A row that cannot be read costs only itself. */
export interface UnreadableRow extends Place {
  fault: string;
}

export type AnswerRow = Answer | UnreadableRow;

const LONGEST_CELL_SHOWN = 40;
const LARGEST_ORDINAL = 2 ** 31 - 1;
/** About thirty years. The sums of a run's rows must still fit the store's counters. */
const LARGEST_AMOUNT = 1e12;

/** The statuses under which an empty solution means that there is none: CSV has no other way to write null. */
const WITHOUT_SOLUTION = new Set(["unsolvable", "gave-up", "invalid", "cancelled", "error"]);

const NAMING_COLUMNS = ["hash", "position", "index"];

const isPiece = (cell: unknown): boolean => typeof cell === "string" || typeof cell === "number";

export const ANSWERS: TableSchema = {
  columns: [...NAMING_COLUMNS, "file", "solution", "status", "options", "cpuMs", "explored"],
  isHeader: (names) => names.includes("solution") && NAMING_COLUMNS.some((name) => names.includes(name)),
  isRow: (value) =>
    isCells(value) && ("solution" in value || "status" in value) && NAMING_COLUMNS.some((name) => isPiece(value[name])),
  maxRowLength: MAX_SOLUTION_ROW_LENGTH,
};

/** Rows that bring their own puzzles. */
export const OWN_ANSWERS: TableSchema = {
  ...ANSWERS,
  columns: [...ANSWERS.columns, "puzzle", "title", "name", "id"],
  isHeader: (names) => names.includes("solution") && names.includes("puzzle"),
  isRow: (value) =>
    isCells(value) && ("solution" in value || "status" in value) && "puzzle" in value && !isCells(value.puzzle),
};

function wordIn(cell: unknown): string | undefined {
  return (isPiece(cell) && String(cell).trim()) || undefined;
}

/** Maps the rows of one table to answers. */
export class AnswerMapper {
  private readonly warned = new Set<string>();

  constructor(
    private readonly source: string,
    private readonly table: Pick<Table, "decimalComma" | "untyped">,
    private readonly warn: (message: string) => void,
    private readonly bringPuzzles: boolean,
  ) {}

  answerOf(row: Row): AnswerRow {
    const { source } = this;
    const { line } = row;
    if ("fault" in row) return { source, line, fault: row.fault };
    if (!isCells(row.value)) return { source, line, fault: "the row is not an object" };
    const name = this.bringPuzzles ? { cells: row.value } : this.nameIn(row.value, line);
    if (typeof name === "string") return { source, line, fault: name };
    const answer = this.answerIn(row.value, line);
    return Object.assign(typeof answer === "string" ? { source, line, solution: null, flaw: answer } : answer, name);
  }

  /** How the row names its puzzle, or what is wrong with that. */
  private nameIn(cells: Cells, line: number): PuzzleName | string {
    const wrong = ["hash", "file"].find((name) => !isBlank(cells[name]) && !isPiece(cells[name]));
    if (wrong) return `"${wrong}" must be text`;
    const [hash, file] = [wordIn(cells.hash), wordIn(cells.file)];
    const position = this.ordinalIn(cells.position);
    // A data frame's own labels are called "index" too, so that column counts only where it is needed.
    const index = position === undefined ? this.ordinalIn(cells.index) : undefined;
    const ordinal = position === undefined ? "index" : "position";
    if (Number.isNaN(position ?? index)) return `"${ordinal}" must be a whole number, written in digits alone`;
    if (hash === undefined && (position ?? index) === 0) {
      const effect = "each answer is graded against the puzzle before its own: add 1 to every one";
      this.warnOnce(ordinal, line, `is 0, but puzzles count from 1. If the column counts from 0, ${effect}`);
    }
    return { hash, position, file, index };
  }

  /** The answer, or why there is none. */
  private answerIn(cells: Cells, line: number): Answer | string {
    if (!isBlank(cells.status) && !isPiece(cells.status)) return '"status" must be text';
    const status = wordIn(cells.status)?.toLowerCase();
    if (cells.solution === undefined && status === undefined) return 'the row has no "solution"';
    const list = this.table.untyped ? literalIn(cells.solution) : cells.solution;
    const pieces = Array.isArray(list) ? list : [cells.solution ?? ""];
    if (!pieces.every(isPiece)) return '"solution" must be text, or a list of moves';
    const text = cleanText(pieces.join(" "), Infinity);
    const isNone = (cells.solution ?? null) === null || (text === "" && WITHOUT_SOLUTION.has(status ?? ""));
    const cpuMs = this.measured(cells, "cpuMs", amountIn, line);
    const explored = this.measured(cells, "explored", countIn, line);
    const { source } = this;
    const given = status === "unsolvable" ? literalIn(cells.options) : undefined;
    const options = isCells(given) ? given : undefined;
    const solution = isNone ? null : text;
    return { source, line, solution, status, options, cpuMs, explored };
  }

  private ordinalIn(cell: unknown): number | undefined {
    if (isBlank(cell)) return undefined;
    const ordinal = countIn(cell, this.table.decimalComma);
    return ordinal <= LARGEST_ORDINAL ? ordinal : Number.NaN;
  }

  /** A time or a count says nothing about the answer, so one that cannot be read is only left out. */
  private measured(cells: Cells, column: string, read: typeof amountIn, line: number): number | undefined {
    if (isBlank(cells[column])) return undefined;
    const value = read(cells[column], this.table.decimalComma);
    if (value <= LARGEST_AMOUNT) return value;
    const cell = cleanText(JSON.stringify(cells[column]), LONGEST_CELL_SHOWN);
    this.warnOnce(column, line, `is ${cell}, which is no clear number from 0 to 1e12; every such value is left out`);
    return undefined;
  }

  private warnOnce(column: string, line: number, message: string): void {
    if (!this.warned.has(column)) this.warn(`${this.source}, line ${line}: "${column}" ${message}`);
    this.warned.add(column);
  }
}
