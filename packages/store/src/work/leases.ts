import { MAX_SLICE_BYTES, type RunSettings, type SliceJob } from "@solveyard/contracts";
import { z } from "zod";
import { fromNow, type Sql, sql } from "../bulk.ts";
import type { Database } from "../database.ts";
import { settingsOf, WITH_COLLECTION } from "../runs.ts";

/** A worker's hold on a slice. It is good for as long as the slice keeps this epoch. */
export interface Lease extends SliceJob {
  runId: number;
  first: number;
  end: number;
  attempts: number;
}

const JobRow = z.object({ sliceId: z.number(), epoch: z.number() });
const LeaseRow = JobRow.extend({ runId: z.number(), first: z.number(), end: z.number(), attempts: z.number() });
const TaskRow = z.object({ position: z.number(), message: z.string().nullable(), body: z.string().nullable() });

export interface ClaimedSlice {
  lease: Lease;
  kind: string;
  settings: RunSettings;
  collectionId: number;
  hasSelection: boolean;
}

export interface StoredTask {
  position: number;
  repeat: number;
  body: string | null;
  message: string | null;
}

/** Null if the job is out of date: its slice has been cancelled, finished or given a newer job. */
export async function claimSlice(
  database: Database,
  job: SliceJob,
  workerId: string,
  leaseMs: number,
): Promise<ClaimedSlice | null> {
  const { prisma, bulk } = database;
  const [lease] = await bulk.rows(
    LeaseRow,
    sql`UPDATE slices SET state = 'leased', worker_id = ${workerId}, expires_at = ${fromNow(leaseMs)}
      WHERE id = ${job.sliceId} AND epoch = ${job.epoch} AND state = 'queued'
      RETURNING id AS "sliceId", epoch, run_id AS "runId", first_task AS first, end_task AS end, attempts`,
  );
  const run = lease && (await prisma.run.findUnique({ where: { id: lease.runId }, include: WITH_COLLECTION }));
  if (!run) return null;
  if (run.state === "queued") {
    await bulk.run(sql`
      UPDATE runs SET state = 'running', started_at = now() WHERE id = ${run.id} AND state = 'queued'`);
  }
  const { collectionId, selection, collection } = run;
  return { lease, kind: collection.kind, settings: settingsOf(run), collectionId, hasSelection: selection !== "all" };
}

function entriesBetween(
  { lease, collectionId, hasSelection }: ClaimedSlice,
  firstOrdinal: number,
  lastOrdinal: number,
): Sql {
  const entries = sql`SELECT position, hash, message FROM entries WHERE collection_id = ${collectionId}`;
  if (!hasSelection) return sql`${entries} AND position BETWEEN ${firstOrdinal + 1} AND ${lastOrdinal + 1}`;
  // OFFSET keeps the planner from merging the subquery, so that it stays one look-up for each row.
  return sql`SELECT e.* FROM run_entries k, LATERAL (${entries} AND position = k.position OFFSET 0) e
    WHERE k.run_id = ${lease.runId} AND k.ordinal BETWEEN ${firstOrdinal} AND ${lastOrdinal}`;
}

/** The slice's first tasks: all of them, unless their puzzles are large. */
export async function loadTasks(database: Database, claim: ClaimedSlice): Promise<StoredTask[]> {
  const { first, end } = claim.lease;
  const { repeats } = claim.settings;
  const firstOrdinal = Math.floor(first / repeats);
  const entries = await database.bulk.rows(
    TaskRow,
    sql`SELECT position, message, body FROM (
        SELECT e.position, e.message, p.body,
          sum(octet_length(p.body)) OVER (ORDER BY e.position) - octet_length(p.body) AS bytes_before
        FROM (${entriesBetween(claim, firstOrdinal, Math.floor((end - 1) / repeats))}) e
        LEFT JOIN LATERAL (SELECT body FROM puzzles WHERE hash = e.hash OFFSET 0) p ON true) sized
      WHERE coalesce(bytes_before, 0) < ${MAX_SLICE_BYTES} ORDER BY position`,
  );
  const tasks: StoredTask[] = [];
  for (let task = first, bytes = 0; task < end && bytes < MAX_SLICE_BYTES; task++) {
    const entry = entries[Math.floor(task / repeats) - firstOrdinal];
    if (!entry) break;
    tasks.push({ position: entry.position, repeat: (task % repeats) + 1, body: entry.body, message: entry.message });
    bytes += entry.body?.length ?? 0;
  }
  return tasks;
}

/** Extends these leases, and gives those that are still good. */
export async function renewLeases(database: Database, leases: SliceJob[], leaseMs: number): Promise<SliceJob[]> {
  const held = sql`FROM slices WHERE state = 'leased' AND (id, epoch) IN (
    SELECT * FROM json_to_recordset(${JSON.stringify(leases)}::text::json) AS lease ("sliceId" bigint, epoch int))`;
  // A locked slice is being committed or cancelled. Waiting for it could deadlock, and the next beat will do.
  await database.bulk.run(sql`
    UPDATE slices SET expires_at = ${fromNow(leaseMs)} WHERE id IN (SELECT id ${held} FOR UPDATE SKIP LOCKED)`);
  return database.bulk.rows(JobRow, sql`SELECT id AS "sliceId", epoch ${held}`);
}
