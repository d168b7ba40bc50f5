// The formats in which results leave Solveyard: JSON Lines, CSV, Parquet, and each kind's own, such as SOK.

import { BestResult, ListedResult, Refusal, Result, STORED_SOLVER, withLengths } from "@solveyard/contracts";
import {
  type ExportedPuzzle,
  type ExportFormat,
  extended,
  type Finding,
  hasSolution,
  type Kind,
  lengthIn,
  type OriginalEntry,
  type ReadSettings,
} from "@solveyard/solver";
import { cellTypes } from "./columns.ts";
import type { ParquetFile } from "./parquet.ts";

/** What a kind's own format prints of a result. */
export type Outcome = Pick<
  Result,
  "position" | "hash" | "title" | "file" | "index" | "status" | "message" | "solver" | "solution"
> &
  Partial<Pick<BestResult, "warnings" | "evidence" | "stats" | "source">>;

export interface Exported {
  /** A whole result. Only a kind's own format can do with less, for an entry that no run has tried. */
  result: Outcome;
  /** The puzzle's canonical text, where the format `needsBody`. */
  body: string | null;
  /** The parsed puzzle, where it is at hand. */
  puzzle?: unknown;
  /** The entry as its file has it, where the format has a `reading`. */
  original?: OriginalEntry | undefined;
}

/** A format keeps state, so it prints one file only. */
export interface ResultFormat {
  /** The value of `format=`, and the file's extension. */
  name: string;
  mediaType: string;
  needsBody: boolean;
  /** Each row gets the field `puzzle`. */
  withPuzzle?: boolean;
  /** It can give back every line of the files that the puzzles came from. */
  keepsOriginal?: boolean;
  /** What it needs a reader to keep of the puzzles' files, if anything. */
  reading: ReadSettings | null;
  header?: string;
  print(rows: readonly Exported[]): string | Promise<Uint8Array>;
  /** The part of a result that it needs, if that is not all. The rest need not be copied to a thread. */
  partOf?(result: Result): Outcome & Finding;
  /** What follows the last rows. */
  finish?(): Promise<Uint8Array>;
}

type Printer = Pick<ResultFormat, "mediaType" | "header" | "print" | "finish">;

const SCHEMAS = { run: Result, joined: ListedResult, best: BestResult };

export interface FormatChoice {
  /** The lengths that the results have as fields. */
  measures: readonly string[];
  /** A joined family's results and the best known have more fields than a run's. */
  rows?: keyof typeof SCHEMAS;
  /** Adds the field `puzzle` to JSON Lines, CSV and Parquet. */
  withPuzzle?: boolean | undefined;
}

/** Programs may read these columns by number, so they keep their places. Every other field of a result follows them. */
const FIRST_COLUMNS = `file index position title kind hash solver solverVersion repeat status limit message solution
  moves pushes steps optimal explored wallMs cpuMs peakBytes warnings stats machine runId proven`.split(/\s+/);

/**
 * A cell that a spreadsheet would run as a formula gets a leading apostrophe. So does text that already looks like a
 * guarded formula, because a reader takes one off.
 */
const FORMULA = /^('*[-=+@\t\r＝＋－＠]|'+\n)/;
const NEEDS_QUOTES = /[",\r\n]/;

/** The puzzle as it was uploaded, or else its canonical text. */
function textOf({ original, body }: Exported): string | null {
  return original?.text ?? body;
}

function withText(row: Exported): Outcome & { puzzle: string | null } {
  return extended(row.result, { puzzle: textOf(row) });
}

function jsonLines(withPuzzle: boolean): Printer {
  const line = (row: Exported): string => `${JSON.stringify(withPuzzle ? withText(row) : row.result)}\n`;
  return { mediaType: "application/x-ndjson; charset=utf-8", print: (rows) => rows.map(line).join("") };
}

function columnsOf(withPuzzle: boolean, shape: object): string[] {
  // An export has every solution whole, so it needs no link to one.
  const fields = Object.keys(shape).filter((field) => field !== "solutionUrl");
  const ordered = new Set([...FIRST_COLUMNS.filter((column) => fields.includes(column)), ...fields]);
  return [...ordered, ...(withPuzzle ? ["puzzle"] : [])];
}

/** Cells are most of an export's work, and a general CSV library takes several times as long over them. */
function csvCell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  const text = typeof value !== "string" ? JSON.stringify(value) : FORMULA.test(value) ? `'${value}` : value;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function valueIn(row: Exported, column: string): unknown {
  if (column === "warnings") return row.result.warnings?.join("; ");
  return column === "puzzle" ? textOf(row) : row.result[column as keyof Outcome];
}

function csv(columns: string[]): Printer {
  // Most cells are the same as the one above them, and need not be made again.
  const above: unknown[] = columns.map(() => null);
  const cells = columns.map(() => "");
  function line(row: Exported): string {
    for (let at = 0; at < columns.length; at++) {
      const value = valueIn(row, columns[at]);
      if (value === above[at]) continue;
      above[at] = value;
      cells[at] = csvCell(value);
    }
    return `${cells.join(",")}\r\n`;
  }
  return {
    mediaType: "text/csv; charset=utf-8",
    header: `${columns.map(csvCell).join(",")}\r\n`,
    print: (rows) => rows.map(line).join(""),
  };
}

function parquet(columns: string[], shape: object): Printer {
  let file: ParquetFile | undefined;
  async function opened(): Promise<ParquetFile> {
    if (file) return file;
    const { ParquetFile } = await import("./parquet.ts");
    const types = cellTypes(shape);
    file = new ParquetFile(columns.map((name) => [name, types.get(name) ?? "text"]));
    return file;
  }
  return {
    mediaType: "application/vnd.apache.parquet",
    print: async (rows) => (await opened()).add(rows.map(withText)),
    finish: async () => (await opened()).finish(),
  };
}

/** A rejected answer is no solution, so it is left out. */
export function exportedPuzzle(result: Outcome, puzzle: unknown, original?: OriginalEntry): ExportedPuzzle<unknown> {
  const { status, evidence = null, message, solver, stats, source } = result;
  const ifText = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
  const title = result.title ?? `${result.file} ${result.index}`;
  return {
    puzzle,
    original,
    title,
    status,
    message,
    solver: solver === STORED_SOLVER ? "" : solver,
    source: ifText(source),
    solutionTitle: ifText(stats?.solutionTitle),
    solutionNotes: ifText(stats?.solutionNotes),
    solution: hasSolution({ status, evidence }) ? result.solution : null,
  };
}

/** Prints the entries of one export, and numbers them as they stand in it, so that the format sees where a file begins. */
function printerOf(format: ExportFormat): (entry: ExportedPuzzle<unknown>) => string {
  let [file, index, position]: [string | null, number, number] = [null, 0, 0];
  return (entry) => {
    const { original } = entry;
    position++;
    if (!original) return format.print(entry);
    index = original.file !== file || (original.passage && original.index === 1) ? 1 : index + 1;
    file = original.file;
    return format.print({ ...entry, original: { ...original, index, position } });
  };
}

/** Keeps also what `bestResult` needs to choose among the repeats of one puzzle. */
function outcomeOf(result: Result & Pick<Outcome, "source">, measures: readonly string[]): Outcome & Finding {
  const { position, hash, title, file, index, status, evidence, message, solver, solution, source, cpuMs } = result;
  const stats = result.stats.solutionTitle || result.stats.solutionNotes ? result.stats : undefined;
  const part = {
    position,
    hash,
    title,
    file,
    index,
    status,
    evidence,
    message,
    solver,
    solution,
    source,
    cpuMs,
    stats,
  };
  for (const measure of measures) (part as Record<string, unknown>)[measure] = lengthIn(result, measure);
  return part;
}

function formatOfKind(kind: Kind, format: ExportFormat): ResultFormat {
  const print = printerOf(format);
  const printOne = ({ result, body, puzzle, original }: Exported): string =>
    print(exportedPuzzle(result, puzzle ?? (body === null ? null : kind.load(body)), original));
  return {
    name: format.name,
    mediaType: "text/plain; charset=utf-8",
    needsBody: true,
    keepsOriginal: format.keepsOriginal ?? false,
    reading: format.keepsOriginal ? { withText: true, withPassage: true } : null,
    print: (rows) => rows.map(printOne).join(""),
    partOf: (result) => outcomeOf(result, kind.measures ?? []),
  };
}

/** The formats of a table need no kind, so a server that lacks one still exports its runs. */
export function resultFormat(
  kind: Kind | undefined,
  name: string,
  { rows = "run", measures, withPuzzle = false }: FormatChoice,
): ResultFormat {
  const schema = withLengths(SCHEMAS[rows], measures);
  const columns = columnsOf(withPuzzle, schema.shape);
  const table = { name, needsBody: withPuzzle, withPuzzle, reading: withPuzzle ? { withText: true } : null };
  const formats = new Map<string, () => ResultFormat>([
    ["jsonl", () => ({ ...table, ...jsonLines(withPuzzle) })],
    ["csv", () => ({ ...table, ...csv(columns) })],
    ["parquet", () => ({ ...table, ...parquet(columns, schema.shape) })],
  ]);
  if (kind) for (const own of kind.exportFormats ?? []) formats.set(own.name, () => formatOfKind(kind, own));
  const format = formats.get(name);
  if (format) return format();
  const known = [...formats.keys()].join(", ");
  throw new Refusal(
    "invalid",
    `unknown format "${name}" (the formats for ${kind?.name ?? "a missing kind"}: ${known})`,
  );
}

/** What a reader must keep for an export, before it is known which of these kinds the files hold. */
export function readingFor(kinds: readonly Kind[], name: string | undefined, withPuzzle = false): ReadSettings {
  const withPassage = kinds.some(({ exportFormats }) => exportFormats?.some((own) => own.name === name));
  return { withText: withPuzzle || withPassage, withPassage };
}
