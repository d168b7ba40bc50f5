// A run's backlog stays in Postgres as pending slices, and only a small window of it has jobs. Each finished job puts
// the run's next one at the back of the queue, which is how runs share the workers.
import type { Ticket } from "@solveyard/contracts";
import { fromNow, rows, sql } from "./database.ts";
import type { SqlClient } from "./direct.ts";
import { ONLINE } from "./workers.ts";

/** Repair looks for a queued slice's job this long after it was queued or last found. */
export const JOB_CHECK_MS = 3000;

export interface ActiveRun {
  id: number;
  queue: string;
  sliceSize: number;
}

interface Range {
  id: number;
  first: number;
  end: number;
}

/** Locks a run that still takes results. Whoever changes more than one of a run's slices holds this lock. */
export async function lockRun(client: SqlClient, id: number): Promise<ActiveRun | undefined> {
  const query = sql`SELECT id, queue, slice_size AS "sliceSize" FROM runs
    WHERE id = ${id} AND state IN ('queued', 'running') FOR NO KEY UPDATE`;
  return (await rows<ActiveRun>(client, query))[0];
}

/** The first pending slices, and how many jobs the window has room for: one for each process, and one to wait. */
function findRoom(client: SqlClient, run: ActiveRun): Promise<(Range & { room: number })[]> {
  return rows(
    client,
    sql`SELECT pending.*, window_.room FROM (
        SELECT (SELECT coalesce(sum(processes), 1) + 1 FROM workers WHERE ${run.queue} = ANY (queues) AND ${ONLINE})
          - (SELECT count(*) FROM slices WHERE run_id = ${run.id} AND state <> 'pending') AS room) window_,
      LATERAL (
        SELECT id, first_task AS first, end_task AS end FROM slices WHERE run_id = ${run.id} AND state = 'pending'
        ORDER BY first_task LIMIT greatest(window_.room, 0)) pending`,
  );
}

/** Cuts slices off the locked run's backlog until its window is full, and gives their jobs. */
export async function dispatch(client: SqlClient, run: ActiveRun): Promise<Ticket[]> {
  const cuts: Omit<Range, "id">[] = [];
  for (const { id, first, end, room } of await findRoom(client, run)) {
    let next = first;
    for (; next < end && cuts.length < room; next += run.sliceSize) {
      cuts.push({ first: next, end: Math.min(next + run.sliceSize, end) });
    }
    if (next >= end) await client.$executeRaw`DELETE FROM slices WHERE id = ${id}`;
    else if (next > first) await client.$executeRaw`UPDATE slices SET first_task = ${next} WHERE id = ${id}`;
  }
  if (cuts.length === 0) return [];
  return rows(
    client,
    sql`INSERT INTO slices (run_id, first_task, end_task, state, expires_at)
      SELECT ${run.id}::int, cut.first, cut.end, 'queued', ${fromNow(JOB_CHECK_MS)}
      FROM json_to_recordset(${JSON.stringify(cuts)}::text::json) AS cut (first int, "end" int)
      RETURNING id AS "sliceId", epoch, ${run.queue}::text AS queue`,
  );
}
