import { Refusal, type Result } from "@solveyard/contracts";
import type { ExportFormat, Kind } from "@solveyard/solver";
import { stringify } from "csv-stringify/sync";

/** A result, with its puzzle's canonical text where the format asks for it. */
export interface Exported {
  result: Result;
  body: string | null;
}

export interface ResultFormat {
  /** The value of `format=`, and the file's extension. */
  name: string;
  mediaType: string;
  needsBody: boolean;
  header: string;
  print(rows: readonly Exported[]): string;
}

const JSON_LINES: ResultFormat = {
  name: "jsonl",
  mediaType: "application/x-ndjson; charset=utf-8",
  needsBody: false,
  header: "",
  print: (rows) => rows.map(({ result }) => `${JSON.stringify(result)}\n`).join(""),
};

const CSV_COLUMNS: (keyof Result)[] = [
  "file",
  "index",
  "position",
  "title",
  "kind",
  "hash",
  "solver",
  "solverVersion",
  "repeat",
  "status",
  "limit",
  "message",
  "solution",
  "moves",
  "pushes",
  "steps",
  "optimal",
  "explored",
  "wallMs",
  "cpuMs",
  "peakBytes",
  "warnings",
  "stats",
  "machine",
];

/** A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
const CSV_OPTIONS = { escape_formulas: true, record_delimiter: "\r\n", quoted_match: /[\r\n]/ };

function csv(columns: string[]): ResultFormat {
  return {
    name: "csv",
    mediaType: "text/csv; charset=utf-8",
    needsBody: false,
    header: stringify([columns], CSV_OPTIONS),
    print: (rows) => {
      const records = rows.map(({ result }) => ({ ...result, warnings: result.warnings.join("; ") }));
      return stringify(records, { ...CSV_OPTIONS, columns, cast: { boolean: String } });
    },
  };
}

function formatOfKind(kind: Kind, format: ExportFormat): ResultFormat {
  const printOne = ({ result, body }: Exported): string =>
    format.print({
      puzzle: body === null ? null : kind.load(body),
      title: result.title ?? `${result.file} ${result.index}`,
      status: result.status,
      message: result.message,
      solver: result.solver,
      solution: result.solution,
    });
  return {
    name: format.name,
    mediaType: "text/plain; charset=utf-8",
    needsBody: true,
    header: "",
    print: (rows) => rows.map(printOne).join(""),
  };
}

/** `extraColumns` names fields that the results have beyond the usual ones. */
export function resultFormat(kind: Kind, name: string, extraColumns: string[] = []): ResultFormat {
  const ownFormats = (kind.exportFormats ?? []).map((format) => formatOfKind(kind, format));
  const formats = [JSON_LINES, csv([...CSV_COLUMNS, ...extraColumns]), ...ownFormats];
  const format = formats.find((candidate) => candidate.name === name);
  if (format) return format;
  const known = formats.map((candidate) => candidate.name).join(", ");
  throw new Refusal("invalid", `unknown format "${name}" (the formats for ${kind.name}: ${known})`);
}
