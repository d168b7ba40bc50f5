// A run's backlog stays in Postgres as pending slices, and only a small window of it has jobs. Each finished job puts
// the run's next one at the back of the queue, which is how runs share the workers.
import type { Ticket } from "@solveyard/contracts";
import { z } from "zod";
import { type Bulk, fromNow, type Sql, sql } from "../bulk.ts";
import { ONLINE } from "./workers.ts";

/** Repair looks for a queued slice's job this long after it was queued or last found. */
export const JOB_CHECK_MS = 3000;

export const TicketRow = z.object({ sliceId: z.number(), epoch: z.number(), queue: z.string() });

const ActiveRun = z.object({ id: z.number(), queue: z.string(), sliceSize: z.number() });
type ActiveRun = z.infer<typeof ActiveRun>;

const Range = z.object({ id: z.number(), first: z.number(), end: z.number(), room: z.number() });
type Range = z.infer<typeof Range>;

/** Locks a run that still takes results. Whoever changes more than one of a run's slices holds this lock. */
export async function lockRun(bulk: Bulk, id: number): Promise<ActiveRun | undefined> {
  const query = sql`SELECT id, queue, slice_size AS "sliceSize" FROM runs
    WHERE id = ${id} AND state IN ('queued', 'running') AND deleted_at IS NULL FOR NO KEY UPDATE`;
  return bulk.first(ActiveRun, query);
}

/** The first pending slices, and how many jobs the window has room for: one for each process, and one to wait. */
function findRoom(bulk: Bulk, run: ActiveRun): Promise<Range[]> {
  return bulk.rows(
    Range,
    sql`SELECT pending.*, window_.room FROM (
        SELECT (SELECT coalesce(sum(processes), 1) + 1 FROM workers WHERE ${run.queue} = ANY (queues) AND ${ONLINE})
          - (SELECT count(*) FROM slices WHERE run_id = ${run.id} AND state <> 'pending') AS room) window_,
      LATERAL (
        SELECT id, first_task AS first, end_task AS end FROM slices WHERE run_id = ${run.id} AND state = 'pending'
        ORDER BY first_task LIMIT greatest(window_.room, 0)) pending`,
  );
}

/** Cuts slices off the locked run's backlog until its window is full, and gives their jobs. */
export async function dispatch(bulk: Bulk, run: ActiveRun): Promise<Ticket[]> {
  const cuts: Pick<Range, "first" | "end">[] = [];
  for (const { id, first, end, room } of await findRoom(bulk, run)) {
    let next = first;
    for (; next < end && cuts.length < room; next += run.sliceSize) {
      cuts.push({ first: next, end: Math.min(next + run.sliceSize, end) });
    }
    if (next >= end) await bulk.run(sql`DELETE FROM slices WHERE id = ${id}`);
    else if (next > first) await bulk.run(sql`UPDATE slices SET first_task = ${next} WHERE id = ${id}`);
  }
  if (cuts.length === 0) return [];
  return bulk.rows(
    TicketRow,
    sql`INSERT INTO slices (run_id, first_task, end_task, state, expires_at)
      SELECT ${run.id}::int, cut.first, cut.end, 'queued', ${fromNow(JOB_CHECK_MS)}
      FROM json_to_recordset(${JSON.stringify(cuts)}::text::json) AS cut (first int, "end" int)
      RETURNING id AS "sliceId", epoch, ${run.queue}::text AS queue`,
  );
}

/** Gives the first jobs of runs that have just been queued. */
export async function dispatchNew(bulk: Bulk, ids: readonly number[]): Promise<Ticket[]> {
  const tickets: Ticket[] = [];
  for (const id of ids) {
    const run = await lockRun(bulk, id);
    if (run) tickets.push(...(await dispatch(bulk, run)));
  }
  return tickets;
}

/** Drops the work of a run that has just been cancelled. Workers stop when they find their slices gone. */
export async function endWork(bulk: Bulk, run: { id: number; kind: string }): Promise<void> {
  await bulk.run(sql`DELETE FROM slices WHERE run_id = ${run.id}`);
}

/** Takes runs' work from the workers. The slices stay, so that a run restored from the bin goes on where it stopped. */
export async function withdrawSlices(bulk: Bulk, runs: Sql): Promise<void> {
  await bulk.run(sql`
    UPDATE slices SET state = 'pending', epoch = epoch + 1, worker_id = NULL
    WHERE run_id IN (SELECT id FROM runs WHERE ${runs}) AND state <> 'pending'`);
}
