// Reads a table of results that `solve` or `results` printed, for `compare` and `report`.
import { existsSync, statSync } from "node:fs";
import { crc32 } from "node:zlib";
import { differingSetting, type FileRun, FileRunBuilder } from "@solveyard/analysis";
import { FileResult, Refusal, Result, readLimits, withLengths } from "@solveyard/contracts";
import { type CellType, cellTypes } from "@solveyard/export";
import {
  amountIn,
  type Cells,
  countIn,
  isBlank,
  isCells,
  kindNamed,
  literalIn,
  MAX_SOLUTION_ROW_LENGTH,
  openTexts,
  type Row,
  type Table,
  type TableSchema,
  tableOf,
} from "@solveyard/intake";
import { Client, path } from "./client.ts";
import { openSpool, sourcesOf } from "./input.ts";
import { registry } from "./registry.ts";
import { warn } from "./terminal.ts";

const EXPECTED = "Give what `solve --json` or `results --json` prints, or their CSV or Parquet";

const CELL_TYPES = cellTypes(withLengths(Result.omit({ warnings: true }), registry.measures).shape);
const TYPED_CELLS = [...CELL_TYPES].filter(([, type]) => type !== "text");

/** An empty cell of these is a missing one, so that it gets its default. */
const NEVER_NULL = new Set(
  Object.entries(FileResult.shape).flatMap(([name, field]) => (field.safeParse(null).success ? [] : name)),
);

const RESULTS: TableSchema = {
  columns: [...CELL_TYPES.keys()],
  isHeader: (names) => names.includes("hash") && names.includes("status"),
  isRow: (value) => isCells(value) && typeof value.status === "string" && "hash" in value,
  maxRowLength: MAX_SOLUTION_ROW_LENGTH,
};

/** Digits always name a run. A file with such a name is given as ./12. */
export function isRunId(name: string): boolean {
  return /^\d+$/.test(name);
}

/** A run that is compared with a file is downloaded, and read as one. */
async function pathOf(name: string, role: string, url: string): Promise<string> {
  if (isRunId(name)) return openSpool().write(new Client(url).download(path`/runs/${name}/export`));
  if (name !== "-" && (!existsSync(name) || statSync(name).isDirectory())) {
    throw new Refusal("invalid", `the ${role} "${name}" is neither a run's id nor a file`);
  }
  return (await sourcesOf([name]))[0].path;
}

function valueIn(cell: string, type: CellType, { decimalComma }: Table): unknown {
  if (type === "count" || type === "amount") return (type === "count" ? countIn : amountIn)(cell, decimalComma);
  return type === "boolean" && /^(true|false)$/i.test(cell) ? /^true$/i.test(cell) : literalIn(cell);
}

/** Gives each cell the type that JSON Lines has for it. */
function typed(cells: Cells, table: Table): Cells {
  if (table.untyped) {
    const isEmptySolution = cells.status === "solved" && cells.solution === "";
    for (const name in cells) if (isBlank(cells[name])) cells[name] = NEVER_NULL.has(name) ? undefined : null;
    if (isEmptySolution) cells.solution = "";
  }
  for (const [name, type] of TYPED_CELLS) {
    const cell = cells[name];
    if (typeof cell === "string") cells[name] = valueIn(cell, type, table);
  }
  return cells;
}

function resultIn(row: Row, table: Table, place: string): FileResult {
  if ("fault" in row)
    throw new Refusal("invalid", `${place} cannot be read, or is cut short: ${row.fault}. ${EXPECTED}`);
  const parsed = FileResult.safeParse(isCells(row.value) ? typed(row.value, table) : row.value);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0].path.join(".");
  throw new Refusal(
    "invalid",
    `${place} is not a result${field && `: its "${field}" is missing or wrong`}. ${EXPECTED}`,
  );
}

/** `role` says what the name stands for, such as "base". One bad line refuses the file: a verdict on the rest could be wrong. */
export async function readResults(name: string, role: string, url: string): Promise<FileRun> {
  const source = { name, path: await pathOf(name, role, url), required: true };
  // A run's results are many times the size of its puzzles, so the limit on an upload does not hold for them.
  const limits = { ...readLimits(process.env), uploadMb: Number.POSITIVE_INFINITY };
  const files = await openTexts([source], { registry, limits, spool: openSpool(limits), warn });
  if (files.length > 1) throw new Refusal("invalid", `${name} holds several files, and a run is one`);
  const table = files[0] && tableOf(files[0].text, RESULTS);
  if (!table) throw new Refusal("invalid", `${name} holds no result. ${EXPECTED}`);
  let builder: FileRunBuilder | undefined;
  for (const row of table.rows()) {
    const place = `line ${row.line} of ${name}`;
    const result = resultIn(row, table, place);
    builder ??= new FileRunBuilder(kindNamed(registry, result.kind), result, crc32);
    const setting = differingSetting(builder.first, result);
    if (setting)
      throw new Refusal("invalid", `${place} has another ${setting} than the first result. A file holds one run`);
    builder.add(result);
  }
  if (!builder) throw new Refusal("invalid", `${name} holds no result. ${EXPECTED}`);
  return builder.finish(name);
}
