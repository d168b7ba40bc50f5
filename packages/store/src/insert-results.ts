// Stores results, whatever their origin, and moves their run's counters in the same statement.
import { RESULT_FIELDS, type ResultData } from "@solveyard/contracts";
import { type Bulk, raw, sql } from "./bulk.ts";
import { DATA_COLUMNS, measuresOf } from "./result-columns.ts";

export interface NewResult {
  position: number;
  repeat: number;
  data: ResultData;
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

const FIELDS = Object.entries(RESULT_FIELDS).map(([name, field]) => ({ ...field, name: name as keyof ResultData }));

const RECORD_TYPE = FIELDS.map(({ column, type }) => `${column} ${type === "microseconds" ? "bigint" : type}`);

/** A flag that is left out of a record is false. */
const VALUES = FIELDS.map(({ column, type }) => (type === "boolean" ? `${column} IS TRUE` : column));

const ADDED_COUNTS = Object.entries(COUNTERS).map(
  ([status, name]) => `count(*) FILTER (WHERE status = '${status}') AS ${name}`,
);
const MOVED_COUNTS = [...Object.values(COUNTERS), "cpu_us", "decided_cpu_us", "explored"].map(
  (name) => `${name} = r.${name} + a.${name}`,
);

/** Leaves out the nulls and false flags, which Postgres would only have to parse. */
function recordOf({ position, repeat, data }: NewResult, measures: readonly (keyof ResultData)[]): object {
  const record: Record<string, unknown> = { position, repeat };
  for (const { name, column, type } of FIELDS) {
    const value = data[name];
    if (value === null || value === false) continue;
    if (typeof value !== "number") record[column] = value;
    else record[column] = Math.round(type === "microseconds" ? value * 1000 : value);
  }
  const lengths = measures.map((measure) => data[measure]);
  if (lengths.some((length) => length !== null)) record.lengths = lengths;
  return record;
}

/**
 * A result that is stored already stays as it is. The counters move by what was really inserted, so they match the rows
 * whatever is delivered twice.
 */
export async function insertResults(
  bulk: Bulk,
  run: { id: number; kind: string },
  results: readonly NewResult[],
): Promise<void> {
  const measures = measuresOf(run.kind);
  const records = JSON.stringify(results.map((result) => recordOf(result, measures)));
  await bulk.run(sql`
    WITH inserted AS (
      INSERT INTO results (run_id, position, repeat, ${raw(DATA_COLUMNS.join(", "))})
      SELECT ${run.id}::int, position, repeat, ${raw(VALUES.join(", "))}, lengths
      FROM json_to_recordset(${records}::text::json)
        AS record ("position" int, repeat int, ${raw(RECORD_TYPE.join(", "))}, lengths int[])
      ON CONFLICT DO NOTHING
      RETURNING status, cpu_us, explored, solver_version, machine
    ), added AS (
      SELECT ${raw(ADDED_COUNTS.join(", "))}, coalesce(sum(cpu_us), 0) AS cpu_us, coalesce(sum(explored), 0) AS explored,
        coalesce(sum(cpu_us) FILTER (WHERE status IN ('solved', 'unsolvable')), 0) AS decided_cpu_us
      FROM inserted
    )
    UPDATE runs r SET ${raw(MOVED_COUNTS.join(", "))}, touched_at = now(),
      solver_versions = ARRAY(SELECT unnest(r.solver_versions)
        UNION SELECT solver_version FROM inserted WHERE solver_version IS NOT NULL ORDER BY 1),
      machines = ARRAY(SELECT unnest(r.machines) UNION SELECT machine FROM inserted WHERE machine IS NOT NULL ORDER BY 1)
    FROM added a WHERE r.id = ${run.id}`);
  await bulk.run(sql`
    UPDATE runs SET state = 'finished', finished_at = now()
    WHERE id = ${run.id} AND state IN ('queued', 'running') AND ${STORED_RESULTS} = total`);
}
