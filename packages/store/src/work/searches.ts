// A run's long searches, as their workers last described them.
import { RunSearch, SearchedPuzzle, SearchProgress } from "@solveyard/contracts";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { FIRST_ENTRY } from "./workers.ts";

/** What a worker said longer ago than this is left out, so that a search whose worker has died does not seem alive. */
const FRESH = sql`interval '1.5 seconds'`;

const Row = SearchedPuzzle.extend({ progress: SearchProgress, suspended: RunSearch.shape.suspended });

export async function listSearches(database: Database, runId: number): Promise<RunSearch[]> {
  const rows = await database.bulk.rows(
    Row,
    sql`SELECT e.*, s.progress, s.suspended OR r.paused AS suspended
      FROM slices s ${FIRST_ENTRY}
      WHERE s.run_id = ${runId} AND s.state = 'leased' AND s.long_search AND s.progress IS NOT NULL
        AND s.renewed_at > now() - ${FRESH}
      ORDER BY s.first_task, s.racer`,
  );
  return rows.map(({ progress, ...search }) => ({ ...search, ...progress }));
}
