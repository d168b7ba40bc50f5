// The formats in which results leave Solveyard: JSON Lines, CSV, Parquet, and each kind's own, such as SOK.

import { createRequire } from "node:module";
import { type BestResult, Refusal, Result, STORED_SOLVER } from "@solveyard/contracts";
import { type ExportedPuzzle, type ExportFormat, hasSolution, type Kind, type OriginalEntry } from "@solveyard/solver";
import { cellTypes } from "./columns.ts";
import type { ParquetFile } from "./parquet.ts";

export { type CellType, cellTypes } from "./columns.ts";

const require = createRequire(import.meta.url);

export interface Exported {
  result: Result;
  /** Where the format `needsBody`: the puzzle as it was uploaded for `withPuzzle`, and otherwise its canonical text. */
  body: string | null;
  /** For a format that `keepsOriginal`, the entry's lines in its file. */
  original?: OriginalEntry | undefined;
}

export interface ResultFormat {
  /** The value of `format=`, and the file's extension. */
  name: string;
  mediaType: string;
  needsBody: boolean;
  /** Each row gets the field `puzzle`. */
  withPuzzle: boolean;
  /** It can give back every line of the files that the puzzles came from. */
  keepsOriginal: boolean;
  header: string;
  print(rows: readonly Exported[]): string | Promise<Uint8Array>;
  /** What follows the last rows. A format that has this keeps state, and so prints one file only. */
  finish?(): Promise<Uint8Array>;
}

export interface FormatChoice {
  /** The schema of the results, where they have more fields than `Result`. */
  schema?: { shape: object } | undefined;
  /** Adds the field `puzzle` to JSON Lines, CSV and Parquet. */
  withPuzzle?: boolean | undefined;
}

/** Programs may read these columns by number, so they keep their places. Every other field of a result follows them. */
const FIRST_COLUMNS = `file index position title kind hash solver solverVersion repeat status limit message solution
  moves pushes steps optimal explored wallMs cpuMs peakBytes warnings stats machine runId proven`.split(/\s+/);

/** A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
const CSV_OPTIONS = { escape_formulas: true, record_delimiter: "\r\n", quoted_match: /[\r\n]/ };

/** Text that already looks like a guarded formula gets one more apostrophe, because a reader takes one off. */
function keepApostrophe(text: string): string {
  return /^'+[-=+@\t\r\n＝＋－＠]/.test(text) ? `'${text}` : text;
}

function jsonLines(withPuzzle: boolean): ResultFormat {
  const line = ({ result, body }: Exported): string =>
    `${JSON.stringify(withPuzzle ? { ...result, puzzle: body } : result)}\n`;
  return {
    name: "jsonl",
    mediaType: "application/x-ndjson; charset=utf-8",
    needsBody: withPuzzle,
    withPuzzle,
    keepsOriginal: false,
    header: "",
    print: (rows) => rows.map(line).join(""),
  };
}

function columnsOf(withPuzzle: boolean, shape: object): string[] {
  // An export has every solution whole, so it needs no link to one.
  const fields = Object.keys(shape).filter((field) => field !== "solutionUrl");
  const ordered = new Set([...FIRST_COLUMNS.filter((column) => fields.includes(column)), ...fields]);
  return [...ordered, ...(withPuzzle ? ["puzzle"] : [])];
}

function csv(withPuzzle: boolean, shape: object): ResultFormat {
  const { stringify }: typeof import("csv-stringify/sync") = require("csv-stringify/sync");
  const columns = columnsOf(withPuzzle, shape);
  return {
    name: "csv",
    mediaType: "text/csv; charset=utf-8",
    needsBody: withPuzzle,
    withPuzzle,
    keepsOriginal: false,
    header: stringify([columns], CSV_OPTIONS),
    print: (rows) => {
      const records = rows.map(({ result, body }) => ({
        ...result,
        warnings: result.warnings.join("; "),
        puzzle: body,
      }));
      return stringify(records, { ...CSV_OPTIONS, columns, cast: { boolean: String, string: keepApostrophe } });
    },
  };
}

function parquet(withPuzzle: boolean, shape: object): ResultFormat {
  let file: ParquetFile | undefined;
  async function opened(): Promise<ParquetFile> {
    if (file) return file;
    const { ParquetFile } = await import("./parquet.ts");
    const types = cellTypes(shape);
    file = new ParquetFile(columnsOf(withPuzzle, shape).map((name) => [name, types.get(name) ?? "text"]));
    return file;
  }
  return {
    name: "parquet",
    mediaType: "application/vnd.apache.parquet",
    needsBody: withPuzzle,
    withPuzzle,
    keepsOriginal: false,
    header: "",
    print: async (rows) => (await opened()).add(rows.map(({ result, body }) => ({ ...result, puzzle: body }))),
    finish: async () => (await opened()).finish(),
  };
}

/** What a kind's own format prints of a result. A rejected answer is no solution, so it is left out. */
export function exportedPuzzle(
  result: Pick<Result, "title" | "file" | "index" | "status" | "message" | "solver" | "solution"> &
    Partial<Pick<BestResult, "evidence" | "stats" | "source">>,
  puzzle: unknown,
): ExportedPuzzle<unknown> {
  const { status, evidence = null, message, solver, stats, source } = result;
  const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
  const title = result.title ?? `${result.file} ${result.index}`;
  return {
    puzzle,
    title,
    status,
    message,
    solver: solver === STORED_SOLVER ? "" : solver,
    source: textOf(source),
    solutionTitle: textOf(stats?.solutionTitle),
    solutionNotes: textOf(stats?.solutionNotes),
    solution: hasSolution({ status, evidence }) ? result.solution : null,
  };
}

/** Prints the entries of one export, and numbers them as they stand in it, so that the format sees where a file begins. */
export function printerOf(format: ExportFormat): (entry: ExportedPuzzle<unknown>) => string {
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

function formatOfKind(kind: Kind, format: ExportFormat): ResultFormat {
  const print = printerOf(format);
  const printOne = ({ result, body, original }: Exported): string =>
    print({ ...exportedPuzzle(result, body === null ? null : kind.load(body)), original });
  return {
    name: format.name,
    mediaType: "text/plain; charset=utf-8",
    needsBody: true,
    withPuzzle: false,
    keepsOriginal: format.keepsOriginal ?? false,
    header: "",
    print: (rows) => rows.map(printOne).join(""),
  };
}

export function resultFormat(
  kind: Kind,
  name: string,
  { schema = Result, withPuzzle = false }: FormatChoice = {},
): ResultFormat {
  const formats = new Map<string, () => ResultFormat>([
    ["jsonl", () => jsonLines(withPuzzle)],
    ["csv", () => csv(withPuzzle, schema.shape)],
    ["parquet", () => parquet(withPuzzle, schema.shape)],
  ]);
  for (const own of kind.exportFormats ?? []) formats.set(own.name, () => formatOfKind(kind, own));
  const format = formats.get(name);
  if (format) return format();
  const known = [...formats.keys()].join(", ");
  throw new Refusal("invalid", `unknown format "${name}" (the formats for ${kind.name}: ${known})`);
}
