// Stores results, whatever their origin, and moves their run's counters in the same statement.
import { RESULT_FIELDS, type ResultData } from "@solveyard/contracts";
import { lengthIn, type Measure } from "@solveyard/solver";
import { z } from "zod";
import { type Bulk, join, raw, type Sql, sql, unpack } from "../database/bulk.ts";
import { type Cell, type ColumnPlan, packColumns } from "../database/columns.ts";
import { DATA_COLUMNS } from "./result-columns.ts";

export interface NewResult {
  position: number;
  repeat: number;
  data: ResultData;
}

interface RunIdentity {
  id: number;
  /** The store's order of its kind's measures. */
  measures: readonly Measure[];
}

/** The column of `runs` that counts each stored status. */
const COUNTERS = {
  solved: "solved",
  unsolvable: "unsolvable",
  "gave-up": "gave_up",
  invalid: "invalid",
  error: "error",
  rejected: "rejected",
};

/** How many results a row of `runs` has stored. */
export const STORED_RESULTS = raw(`(${Object.values(COUNTERS).join(" + ")})`);

/** An import may report any times and counts. A run's sums stop here, short of what their columns hold: 285,000 years. */
const LARGEST_SUM = 9e18;

const FIELDS = Object.entries(RESULT_FIELDS).map(([name, field]) => ({ ...field, name: name as keyof ResultData }));

const Key = z.object({ position: z.number(), repeat: z.number() });

function microseconds(ms: number): number {
  return Math.round(ms * 1000);
}

function cellOf(value: ResultData[keyof ResultData], isTime: boolean): Cell {
  if (typeof value === "number") return isTime ? microseconds(value) : Math.round(value);
  return typeof value === "object" && value !== null ? JSON.stringify(value) : value;
}

/** Selects the results as rows of their table, without the run. */
function rowsOf(order: readonly Measure[], results: readonly NewResult[]): Sql {
  const plan: ColumnPlan<NewResult> = {
    position: ["int", ({ position }) => position],
    repeat: ["int", ({ repeat }) => repeat],
  };
  for (const { name, column, type } of FIELDS) {
    const isTime = type === "microseconds";
    plan[column] = [isTime ? "bigint" : type, ({ data }) => cellOf(data[name], isTime)];
  }
  const [columns, measures] = [Object.keys(plan).join(", "), order.map((_, at) => `length_${at}`).join(", ")];
  for (const [at, measure] of order.entries()) plan[`length_${at}`] = ["int", ({ data }) => lengthIn(data, measure)];
  const lengths = measures ? `CASE WHEN coalesce(${measures}) IS NOT NULL THEN ARRAY[${measures}] END` : "NULL::int[]";
  return sql`SELECT ${raw(columns)}, ${raw(lengths)} FROM (${unpack(packColumns(results, plan))}) sent`;
}

/** The assignments that add these results to their row of `runs`. */
function countersFor(results: readonly NewResult[]): Sql[] {
  const added = { cpu_us: 0, decided_cpu_us: 0, explored: 0 };
  const counts = new Map<string, number>();
  const names = { solver_versions: new Set<string>(), machines: new Set<string>() };
  for (const { data } of results) {
    counts.set(data.status, (counts.get(data.status) ?? 0) + 1);
    added.cpu_us += microseconds(data.cpuMs);
    added.explored += Math.round(data.explored ?? 0);
    if (data.status === "solved" || data.status === "unsolvable") added.decided_cpu_us += microseconds(data.cpuMs);
    if (data.solverVersion !== null) names.solver_versions.add(data.solverVersion);
    if (data.machine !== null) names.machines.add(data.machine);
  }
  const counted = Object.entries(COUNTERS).map(([status, name]) => [name, counts.get(status) ?? 0] as const);
  return [
    ...counted.map(([name, more]) => sql`${raw(name)} = ${raw(name)} + ${more}`),
    ...Object.entries(added).map(
      ([name, more]) => sql`${raw(name)} = least(${raw(name)} + ${more}::numeric, ${LARGEST_SUM})`,
    ),
    ...Object.entries(names).map(
      ([name, more]) =>
        sql`${raw(name)} = ARRAY(SELECT DISTINCT unnest(${raw(name)} || ${[...more]}::text[]) ORDER BY 1)`,
    ),
  ];
}

/** Stores results that their run does not have yet, and finishes the run if they are its last. */
export async function insertResults(bulk: Bulk, run: RunIdentity, results: readonly NewResult[]): Promise<void> {
  const finishes = sql`state IN ('queued', 'running') AND ${STORED_RESULTS} + ${results.length} = total`;
  await bulk.run(sql`
    WITH inserted AS (
      INSERT INTO results (run_id, position, repeat, ${raw(DATA_COLUMNS.join(", "))})
      SELECT ${run.id}::int, * FROM (${rowsOf(run.measures, results)}) r)
    UPDATE runs SET ${join(countersFor(results))}, touched_at = now(),
      state = CASE WHEN ${finishes} THEN 'finished' ELSE state END,
      finished_at = CASE WHEN ${finishes} THEN now() ELSE finished_at END
    WHERE id = ${run.id}`);
}

/**
 * Stores those of the results that are not stored yet, so that the counters match the rows whatever is delivered twice.
 * The caller holds the run's lock, and the results lie close together. One look at their stretch of the run
 * then costs far less than `ON CONFLICT` does for each row.
 */
export async function insertMissingResults(bulk: Bulk, run: RunIdentity, results: readonly NewResult[]): Promise<void> {
  const first = results.reduce((least, { position }) => Math.min(least, position), results[0].position);
  const last = results.reduce((most, { position }) => Math.max(most, position), first);
  const stored = await bulk.rows(
    Key,
    sql`SELECT position, repeat FROM results
      WHERE run_id = ${run.id} AND position BETWEEN ${first} AND ${last}`,
  );
  const keyOf = ({ position, repeat }: z.infer<typeof Key>): string => `${position} ${repeat}`;
  const taken = new Set(stored.map(keyOf));
  const missing = taken.size === 0 ? results : results.filter((result) => !taken.has(keyOf(result)));
  if (missing.length > 0) await insertResults(bulk, run, missing);
}
