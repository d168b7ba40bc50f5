import type { ResultData, Ticket } from "@solveyard/contracts";
import { type Bulk, fromNow, sql } from "../bulk.ts";
import type { Database } from "../database.ts";
import { insertResults } from "../insert-results.ts";
import { dispatch, JOB_CHECK_MS, lockRun, TicketRow } from "./dispatch.ts";
import type { Lease, StoredTask } from "./leases.ts";

export interface Commit {
  lease: Lease;
  kind: string;
  /** The slice's first tasks, and their findings. */
  tasks: readonly Pick<StoredTask, "position" | "repeat">[];
  findings: readonly ResultData[];
  machine: string;
  /** How many further tasks the worker holds on to. The rest of the slice goes back to the run. */
  kept: number;
  /** What the run's next slices should get, if this one has shown anything about that. */
  sliceSize: number | null;
}

/** Takes the lease's slice out of the table, which shows that the lease was still good. */
async function removeSlice(bulk: Bulk, { sliceId, epoch, first, end }: Lease): Promise<boolean> {
  const removed = await bulk.run(sql`
    DELETE FROM slices WHERE id = ${sliceId} AND epoch = ${epoch} AND first_task = ${first} AND end_task = ${end}`);
  return removed > 0;
}

async function narrowSlice(bulk: Bulk, lease: Lease, first: number, end: number): Promise<boolean> {
  const narrowed = await bulk.run(sql`
    UPDATE slices SET first_task = ${first}, end_task = ${end}
    WHERE id = ${lease.sliceId} AND epoch = ${lease.epoch} AND first_task = ${lease.first} AND end_task = ${lease.end}`);
  return narrowed > 0;
}

/** Stores findings and gives the run's next jobs; or stores nothing and gives null, if the lease has been lost. */
export function commitSlice(database: Database, commit: Commit): Promise<Ticket[] | null> {
  const { lease, findings, kept } = commit;
  const next = lease.first + findings.length;
  return database.bulkTransaction(async (bulk) => {
    const run = await lockRun(bulk, lease.runId);
    if (!run) return null;
    if (!(await (kept > 0 ? narrowSlice(bulk, lease, next, next + kept) : removeSlice(bulk, lease)))) return null;
    const results = findings.map((data, at) => ({ ...commit.tasks[at], data: { ...data, machine: commit.machine } }));
    if (results.length > 0) await insertResults(bulk, { id: run.id, kind: commit.kind }, results);
    if (commit.sliceSize) await bulk.run(sql`UPDATE runs SET slice_size = ${commit.sliceSize} WHERE id = ${run.id}`);
    if (next + kept < lease.end) {
      await bulk.run(sql`
        INSERT INTO slices (run_id, first_task, end_task, state) VALUES (${run.id}, ${next + kept}, ${lease.end}, 'pending')`);
    }
    return dispatch(bulk, { ...run, sliceSize: commit.sliceSize ?? run.sliceSize });
  });
}

/** Replaces a slice with its two halves, to close in on a puzzle that takes whole workers down. */
export function halveSlice(database: Database, lease: Lease, attempts: number): Promise<Ticket[]> {
  const middle = Math.floor((lease.first + lease.end) / 2);
  return database.bulkTransaction(async (bulk) => {
    const run = await lockRun(bulk, lease.runId);
    if (!run || !(await removeSlice(bulk, lease))) return [];
    return bulk.rows(
      TicketRow,
      sql`INSERT INTO slices (run_id, first_task, end_task, state, attempts, expires_at)
        SELECT ${run.id}::int, first_task, end_task, 'queued', ${attempts}::int, ${fromNow(JOB_CHECK_MS)}
        FROM (VALUES (${lease.first}::int, ${middle}::int), (${middle}::int, ${lease.end}::int)) half (first_task, end_task)
        RETURNING id AS "sliceId", epoch, ${run.queue}::text AS queue`,
    );
  });
}
