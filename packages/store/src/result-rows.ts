import {
  type Finding,
  LONGEST_LISTED_SOLUTION,
  type PuzzleIdentity,
  type Result,
  resultOf,
} from "@solveyard/contracts";
import { sql } from "./database.ts";
import { IDENTITY_COLUMNS } from "./entries.ts";

export interface ResultRow extends Omit<PuzzleIdentity, "kind">, Finding {
  repeat: number;
  solverVersion: string | null;
  machine: string | null;
  warning: string | null;
  /** The solution is too long to come with the row. */
  long: boolean | null;
}

/** A `ResultRow`, from an entry `e` and a row of results `r`, whose status is null for a cancelled result. */
export const RESULT_COLUMNS = sql`${IDENTITY_COLUMNS}, r.repeat, coalesce(r.status, 'cancelled') AS status,
  r.limit_hit AS limit, r.message, r.moves, r.pushes, r.steps, r.optimal, r.explored::float8,
  CASE WHEN octet_length(r.solution) <= ${LONGEST_LISTED_SOLUTION} THEN r.solution END AS solution,
  octet_length(r.solution) > ${LONGEST_LISTED_SOLUTION} AS long,
  coalesce(r.wall_us, 0)::float8 / 1000 AS "wallMs", coalesce(r.cpu_us, 0)::float8 / 1000 AS "cpuMs",
  r.peak_bytes::float8 AS "peakBytes", coalesce(r.stats, '{}') AS stats, r.warning,
  r.solver_version AS "solverVersion", r.machine`;

export function toResult(row: ResultRow, run: { id: string; kind: string; solver: string }): Result {
  const result = resultOf(row, run, row, row);
  if (row.long) result.solutionUrl = `/api/v1/runs/${run.id}/results/${row.position}/solution?repeat=${row.repeat}`;
  return result;
}
