// Reads results out of their table. Every column comes from `RESULT_FIELDS`, the one definition of a result.

import {
  type ColumnType,
  LONGEST_LISTED_SOLUTION,
  type Measure,
  PuzzleIdentity,
  RESULT_FIELDS,
  type Result,
  type ResultContext,
  ResultData,
  type Run,
  resultOf,
} from "@solveyard/contracts";
import { z } from "zod";
import { IDENTITY_COLUMNS } from "../collections/entries.ts";
import { raw, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { positionsOf } from "../runs/selection.ts";

/** What a row of `results` holds. */
export const StoredResult = z.object({
  position: z.number(),
  ...ResultData.shape,
  repeat: z.number(),
  lengths: z.array(z.number().nullable()).nullable(),
  /** The solution is too long to come with the row. */
  long: z.boolean().nullable(),
});
export type StoredResult = z.infer<typeof StoredResult>;

/** That, with what its entry says of the puzzle. */
export const ResultRow = StoredResult.extend(PuzzleIdentity.omit({ kind: true }).shape);
export type ResultRow = z.infer<typeof ResultRow>;

/** A length from a row of results `r`. It is null for a measure that the kind does not have. */
export function lengthOf({ kinds }: Database, kind: string, measure: Measure): Sql {
  const at = kinds.orderOf(kind).indexOf(measure);
  return raw(at < 0 ? "NULL::int" : `r.lengths[${at + 1}]`);
}

/** A field's value from a row of results `r`. A row of nulls gives the field's blank. */
function storedValue({ column, type, blank }: { column: string; type: ColumnType; blank: unknown }): string {
  const literal = type === "json" ? JSON.stringify(blank) : blank;
  const value = blank === null ? `r.${column}` : `coalesce(r.${column}, '${literal}')`;
  return type === "microseconds" ? `${value}::float8 / 1000` : value;
}

const LISTED_SOLUTION = `CASE WHEN octet_length(r.solution) <= ${LONGEST_LISTED_SOLUTION} THEN r.solution END`;

const FIELD_COLUMNS = Object.entries(RESULT_FIELDS).map(
  ([name, field]) => `${name === "solution" ? LISTED_SOLUTION : storedValue(field)} AS "${name}"`,
);

const RESULT_ONLY = sql`r.repeat, ${raw(FIELD_COLUMNS.join(", "))},
  to_json(r.lengths) AS lengths, octet_length(r.solution) > ${LONGEST_LISTED_SOLUTION} AS long`;

/** A `StoredResult`, from a row of results `r`. */
export const STORED_COLUMNS = sql`r.position, ${RESULT_ONLY}`;

/** A `ResultRow`, from an entry `e` and a row of results `r`. A row of nulls gives a cancelled result. */
export const RESULT_COLUMNS = sql`${IDENTITY_COLUMNS}, ${RESULT_ONLY}`;

/** The columns of the table `results` that hold a result's data, for a statement that has to name them. */
export const DATA_COLUMNS = [...Object.values(RESULT_FIELDS).map(({ column }) => column), "lengths"];

/** A run's stored results, and with `derived` also a row of nulls for each one that cancelling left missing. */
export function resultsOf(run: Run, derived = run.state === "cancelled"): Sql {
  const stored = sql`SELECT * FROM results WHERE run_id = ${Number(run.id)}`;
  if (!derived) return stored;
  // OFFSET keeps the planner from merging a subquery, so that it stays one look-up for each row.
  return sql`SELECT k.position, g.repeat, ${raw(DATA_COLUMNS.map((column) => `s.${column}`).join(", "))}
    FROM (${positionsOf(run)}) k CROSS JOIN generate_series(1, ${run.repeats}::int) g (repeat)
    LEFT JOIN LATERAL (${stored} AND position = k.position AND repeat = g.repeat OFFSET 0) s ON true`;
}

/** Shows a checked solution as what it is, though its search gave up or failed. */
export const AS_SOLVED = { status: "solved", limit: null } as const;

/** `puzzle` is the entry that it is shown for, which another collection than the run's may list. */
export function toResult(
  { kinds }: Database,
  puzzle: Omit<PuzzleIdentity, "kind">,
  row: StoredResult,
  run: ResultContext & { id: string },
): Result {
  const result: Result & Record<Measure, unknown> = resultOf(puzzle, run, row.repeat, row, kinds.fieldsOf(run.kind));
  if (row.lengths)
    for (const [at, measure] of kinds.orderOf(run.kind).entries()) result[measure] = row.lengths[at] ?? null;
  if (row.long) result.solutionUrl = `/api/v1/runs/${run.id}/results/${row.position}/solution?repeat=${row.repeat}`;
  return result;
}
