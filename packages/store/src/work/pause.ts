// Pausing a run takes its jobs back and suspends its long searches. It keeps its state, and all that it has done.
import { Refusal, type Ticket } from "@solveyard/contracts";
import { type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { dispatch, lockRun } from "./dispatch.ts";

/** A run's `paused_ms`, with the time since it stopped. Only the time between its start and its end counts. */
export function pausedMsWith(stoppedAt: Sql): Sql {
  return sql`paused_ms + CASE WHEN started_at IS NULL OR finished_at IS NOT NULL OR ${stoppedAt} IS NULL THEN 0
    ELSE 1000 * extract(epoch FROM now() - greatest(${stoppedAt}, started_at)) END`;
}

const PAUSE = sql`paused = true, paused_at = coalesce(paused_at, now())`;
const RESUME = sql`paused = false, paused_ms = ${pausedMsWith(sql`paused_at`)},
  paused_at = CASE WHEN finished_at IS NOT NULL THEN paused_at END`;

/** Gives the jobs to queue. Resuming a run that has ended does nothing, since it may end while it is paused. */
export function setPaused(database: Database, id: number, paused: boolean): Promise<Ticket[]> {
  return database.bulkTransaction(async (bulk) => {
    if (!(await lockRun(bulk, id)) && paused)
      throw new Refusal("conflict", `run ${id} has ended, so it cannot be paused`);
    await bulk.run(sql`UPDATE runs SET ${paused ? PAUSE : RESUME} WHERE id = ${id}`);
    return dispatch(bulk);
  });
}
