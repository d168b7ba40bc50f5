// What the repair pass needs of the store. Every step skips locked rows, so any number of processes may run it at once.
import type { SliceJob, Ticket } from "@solveyard/contracts";
import { z } from "zod";
import { fromNow, type Sql, sql } from "../bulk.ts";
import type { Database } from "../database.ts";
import { dispatch, JOB_CHECK_MS, lockRun, TicketRow } from "./dispatch.ts";
import { ONLINE } from "./workers.ts";

const SLICES_PER_PASS = 500;
const TICKET = sql`id AS "sliceId", epoch, (SELECT queue FROM runs WHERE runs.id = run_id) AS queue`;

function overdue(state: string): Sql {
  return sql`SELECT id FROM slices WHERE state = ${state} AND expires_at < now()
    ORDER BY expires_at LIMIT ${SLICES_PER_PASS} FOR UPDATE SKIP LOCKED`;
}

/** Takes slices from workers that have gone quiet, and gives their new jobs. */
export function expireLeases(database: Database): Promise<Ticket[]> {
  return database.bulk.rows(
    TicketRow,
    sql`UPDATE slices SET state = 'queued', epoch = epoch + 1, attempts = attempts + 1, worker_id = NULL,
        expires_at = ${fromNow(JOB_CHECK_MS)}
      WHERE id IN (${overdue("leased")}) RETURNING ${TICKET}`,
  );
}

/** The jobs that have been queued for so long that somebody should see whether the queue still has them. */
export function takeJobsToCheck(database: Database): Promise<Ticket[]> {
  return database.bulk.rows(
    TicketRow,
    sql`UPDATE slices SET expires_at = ${fromNow(JOB_CHECK_MS)} WHERE id IN (${overdue("queued")}) RETURNING ${TICKET}`,
  );
}

/** Gives a new job for one that is lost, unless its slice has moved on meanwhile. */
export function reissueJob(database: Database, job: SliceJob): Promise<Ticket[]> {
  return database.bulk.rows(
    TicketRow,
    sql`UPDATE slices SET epoch = epoch + 1
      WHERE id = ${job.sliceId} AND epoch = ${job.epoch} AND state = 'queued' RETURNING ${TICKET}`,
  );
}

/** Fills the windows that have room, as they do when workers join. */
export async function fillWindows(database: Database): Promise<Ticket[]> {
  const runs = await database.bulk.rows(
    z.object({ id: z.number() }),
    sql`SELECT runs.id FROM runs JOIN slices ON run_id = runs.id WHERE deleted_at IS NULL GROUP BY runs.id
      HAVING bool_or(slices.state = 'pending') AND count(*) FILTER (WHERE slices.state <> 'pending')
        <= (SELECT coalesce(sum(processes), 1) FROM workers WHERE runs.queue = ANY (queues) AND ${ONLINE})`,
  );
  const tickets: Ticket[] = [];
  for (const { id } of runs) {
    const dispatched = await database.bulkTransaction(async (bulk) => {
      const run = await lockRun(bulk, id);
      return run ? dispatch(bulk, run) : [];
    });
    tickets.push(...dispatched);
  }
  return tickets;
}
