// Reads a table of results that `solve` or `results` printed, or of grades, for `compare` and `report`.
import { differingSetting, type FileRun, FileRunBuilder } from "@solveyard/analysis";
import { FileResult, Refusal, Result, withLengths } from "@solveyard/contracts";
import {
  amountIn,
  type Cells,
  countIn,
  isBlank,
  isCells,
  kindNamed,
  type LocalFiles,
  literalIn,
  MAX_SOLUTION_ROW_LENGTH,
  openTexts,
  type Row,
  type Table,
  type TableSchema,
  tableOf,
} from "@solveyard/intake";
import { z } from "zod";
import { type CellType, cellTypes } from "./columns.ts";
import { isGrade, isGradeOfNoKind, resultOfGradeCells } from "./grade-result.ts";

const EXPECTED =
  "Give what `solve --json` or `results --json` prints, their CSV or Parquet, or what `verify --answers --json` prints";

/** An empty cell of these is a missing one, so that it gets its default. */
const NEVER_NULL = new Set(
  Object.entries(FileResult.shape).flatMap(([name, field]) => (field.safeParse(null).success ? [] : name)),
);

const RESULTS: Omit<TableSchema, "columns"> = {
  isHeader: (names) => names.includes("hash") && names.includes("status"),
  isRow: (value) => isCells(value) && (typeof value.status === "string" || isGrade(value)) && "hash" in value,
  maxRowLength: MAX_SOLUTION_ROW_LENGTH,
};

function valueIn(cell: string, type: CellType, { decimalComma }: Table): unknown {
  if (type === "count" || type === "amount") return (type === "count" ? countIn : amountIn)(cell, decimalComma);
  return type === "boolean" && /^(true|false)$/i.test(cell) ? /^true$/i.test(cell) : literalIn(cell);
}

/** Gives each cell the type that JSON Lines has for it. */
function typed(cells: Cells, table: Table, types: [string, CellType][]): Cells {
  if (table.untyped) {
    const isEmptySolution = cells.status === "solved" && cells.solution === "";
    for (const name in cells) if (isBlank(cells[name])) cells[name] = NEVER_NULL.has(name) ? undefined : null;
    if (isEmptySolution) cells.solution = "";
  }
  for (const [name, type] of types) {
    const cell = cells[name];
    if (typeof cell === "string") cells[name] = valueIn(cell, type, table);
  }
  return cells;
}

function placeOf({ line }: Row, name: string): string {
  return `line ${line} of ${name}`;
}

/** Of the fields that no schema names, a run is made from the lengths, the counters and the skipped moves only. */
function schemaFor(measures: readonly string[]): z.ZodType<FileResult> {
  const names = [...measures, "stats", "skipped"];
  const others: object = Object.fromEntries(names.map((name) => [name, z.unknown().optional()]));
  return z.compile(z.object({ ...others, ...FileResult.shape }));
}

function resultIn(row: Row, cells: Cells | false, schema: z.ZodType<FileResult>, name: string): FileResult {
  if ("fault" in row)
    throw new Refusal("invalid", `${placeOf(row, name)} cannot be read, or is cut short: ${row.fault}. ${EXPECTED}`);
  const parsed = schema.safeParse(cells && isGrade(cells) ? resultOfGradeCells(cells, name) : cells);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0].path.join(".");
  throw new Refusal(
    "invalid",
    `${placeOf(row, name)} is not a result${field && `: its "${field}" is missing or wrong`}. ${EXPECTED}`,
  );
}

/** One bad line refuses the file: a verdict on the rest could be wrong. */
export async function readResults(files: LocalFiles, name: string, path: string): Promise<FileRun> {
  const texts = await openTexts([{ name, path, required: true }], files.reading({}, files.anySize));
  if (texts.length > 1) throw new Refusal("invalid", `${name} holds several files, and a run is one`);
  const columns = cellTypes(withLengths(Result.omit({ warnings: true }), files.registry.measures).shape);
  const types = [...columns].filter(([, type]) => type !== "text");
  const table = texts[0] && tableOf(texts[0].text, { ...RESULTS, columns: [...columns.keys()] });
  if (!table) throw new Refusal("invalid", `${name} holds no result. ${EXPECTED}`);
  const schema = schemaFor(files.registry.measures);
  let builder: FileRunBuilder | undefined;
  for (const row of table.rows()) {
    const cells = "value" in row && isCells(row.value) && typed(row.value, table, types);
    if (cells && isGradeOfNoKind(cells)) continue;
    const result = resultIn(row, cells, schema, name);
    builder ??= new FileRunBuilder(kindNamed(files.registry, result.kind), result);
    const setting = differingSetting(builder.first, result);
    if (setting)
      throw new Refusal(
        "invalid",
        `${placeOf(row, name)} has another ${setting} than the first result. A file holds one run`,
      );
    builder.add(result);
  }
  if (!builder) throw new Refusal("invalid", `${name} holds no result. ${EXPECTED}`);
  return builder.finish(name);
}
