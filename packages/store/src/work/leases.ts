// A worker's hold on a slice: claiming it, reading its tasks, and keeping it.
import { MAX_SLICE_BYTES, RunSettings, type SearchProgress, type SliceJob } from "@solveyard/contracts";
import { z } from "zod";
import { fromNow, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { IS_ACTIVE } from "./dispatch.ts";
import { Kept } from "./kept.ts";

/** A leased slice, with all that its work needs to know of its run. The lease is good while the slice keeps this epoch. */
export const Lease = z.object({
  sliceId: z.number(),
  epoch: z.number(),
  runId: z.number(),
  first: z.number(),
  end: z.number(),
  /** In a race, which of the seeds this is, from 0. */
  racer: z.number().nullable(),
  attempts: z.number(),
  kept: Kept.nullable(),
  /** The commit that the run's revision has been found to mean. */
  commit: z.string().nullable(),
  kind: z.string(),
  collectionId: z.number(),
  coversAll: z.boolean(),
  settings: RunSettings,
});
export type Lease = z.infer<typeof Lease>;

/** Selects a `Lease` for each row of slices in the table `taken`. */
export const LEASES = sql`
  SELECT taken.id AS "sliceId", epoch, run_id AS "runId", first_task AS first, end_task AS end, racer, attempts, kept,
    (SELECT commit FROM run_work WHERE run_work.run_id = runs.id) AS commit, kind, collection_id AS "collectionId", selection = 'all' AS "coversAll",
    json_build_object('solver', solver, 'options', options, 'timeLimitMs', time_limit_ms, 'memoryLimitMb', memory_limit_mb,
      'stateLimit', state_limit, 'seed', seed, 'repeats', repeats, 'race', race, 'threads', threads,
      'revision', revision) AS settings,
    runs.state AS "runState"
  FROM taken JOIN runs ON runs.id = run_id JOIN collections ON collections.id = collection_id`;

const Entry = z.object({
  position: z.number(),
  hash: z.string().nullable(),
  message: z.string().nullable(),
  body: z.string().nullable(),
});

export interface StoredTask extends z.infer<typeof Entry> {
  repeat: number;
}

/** Null if the job is out of date: its slice has been cancelled, finished, taken back or given a newer job. */
export async function claimSlice(
  database: Database,
  job: SliceJob,
  workerId: string,
  leaseMs: number,
): Promise<Lease | null> {
  const claimed = await database.bulk.first(
    Lease.extend({ runState: z.string() }),
    sql`WITH taken AS (
        UPDATE slices SET state = 'leased', worker_id = ${workerId}, expires_at = ${fromNow(leaseMs)}, long_search = false,
          suspended = false, losses = 0, progress = NULL
        WHERE id = ${job.sliceId} AND epoch = ${job.epoch} AND state = 'queued'
          AND EXISTS (SELECT FROM runs WHERE runs.id = run_id AND ${IS_ACTIVE} AND NOT paused)
        RETURNING *)
      ${LEASES}`,
  );
  if (claimed?.runState === "queued") {
    await database.bulk.run(sql`
      UPDATE runs SET state = 'running', started_at = now() WHERE id = ${claimed.runId} AND state = 'queued'`);
  }
  return claimed ?? null;
}

function entriesOf({ runId, collectionId, coversAll, first, end, settings }: Lease): Sql {
  const [firstOrdinal, lastOrdinal] = [first, end - 1].map((task) => Math.floor(task / settings.repeats));
  const entries = sql`SELECT position, hash, message FROM entries WHERE collection_id = ${collectionId}`;
  if (coversAll) return sql`${entries} AND position BETWEEN ${firstOrdinal + 1} AND ${lastOrdinal + 1}`;
  // OFFSET keeps the planner from merging the subquery, so that it stays one look-up for each row.
  return sql`SELECT e.* FROM run_entries k, LATERAL (${entries} AND position = k.position OFFSET 0) e
    WHERE k.run_id = ${runId} AND k.ordinal BETWEEN ${firstOrdinal} AND ${lastOrdinal}`;
}

async function tasksFrom(
  database: Database,
  { first, end, settings: { repeats } }: Lease,
  query: Sql,
): Promise<StoredTask[]> {
  const entries = await database.bulk.rows(Entry, query);
  const tasks: StoredTask[] = [];
  for (let task = first, bytes = 0; task < end && bytes < MAX_SLICE_BYTES; task++) {
    const entry = entries[Math.floor(task / repeats) - Math.floor(first / repeats)];
    if (!entry) break;
    const { position, hash, message, body } = entry;
    tasks.push({ position, repeat: (task % repeats) + 1, hash, message, body });
    bytes += body?.length ?? 0;
  }
  return tasks;
}

/** The slice's first tasks: all of them, unless their puzzles are large. */
export function loadTasks(database: Database, lease: Lease): Promise<StoredTask[]> {
  const query = sql`SELECT position, hash, message, body FROM (
      SELECT e.*, p.body, sum(octet_length(p.body)) OVER (ORDER BY e.position) - octet_length(p.body) AS bytes_before
      FROM (${entriesOf(lease)}) e
      LEFT JOIN LATERAL (SELECT body FROM puzzles WHERE hash = e.hash OFFSET 0) p ON true) sized
    WHERE coalesce(bytes_before, 0) < ${MAX_SLICE_BYTES} ORDER BY position`;
  return tasksFrom(database, lease, query);
}

/** All of the slice's tasks, without their puzzles, for when none of them will be solved. */
export function listTasks(database: Database, lease: Lease): Promise<StoredTask[]> {
  return tasksFrom(database, lease, sql`SELECT e.*, NULL AS body FROM (${entriesOf(lease)}) e ORDER BY position`);
}

const Renewal = z.object({ sliceId: z.number(), epoch: z.number(), mustWait: z.boolean() });

/**
 * Extends these leases, notes the progress of their long searches, and gives those that are still good. `mustWait` says that
 * its run is paused or must let another go first.
 */
export function renewLeases(
  database: Database,
  leases: (SliceJob & { progress?: SearchProgress | undefined })[],
  leaseMs: number,
): Promise<z.infer<typeof Renewal>[]> {
  // The progress goes as text within the JSON, since Postgres refuses to take apart some JSON that it would store.
  const jobs = JSON.stringify(
    leases.map(({ sliceId, epoch, progress }) => ({ sliceId, epoch, news: JSON.stringify(progress) })),
  );
  const held = sql`FROM slices WHERE state = 'leased' AND (id, epoch) IN (SELECT "sliceId", epoch FROM lease)`;
  // A locked slice is being committed or cancelled. Waiting for it could deadlock, and the next beat will do.
  return database.bulk.rows(
    Renewal,
    sql`WITH lease AS (SELECT * FROM json_to_recordset(${jobs}::text::json) AS lease ("sliceId" bigint, epoch int, news text)),
      renewed AS (
        UPDATE slices SET expires_at = ${fromNow(leaseMs)}, renewed_at = now(), progress = news::json FROM lease
        WHERE id = "sliceId" AND slices.epoch = lease.epoch AND id IN (SELECT id ${held} FOR UPDATE SKIP LOCKED))
      SELECT id AS "sliceId", epoch, suspended OR (SELECT paused FROM runs WHERE runs.id = run_id) AS "mustWait" ${held}`,
  );
}
