// A run's unsolved tasks stay in Postgres as pending slices, and only the runs that are due a process have jobs. Whenever
// something changes, `dispatch` asks shares.ts which those are, and queues, takes back, suspends and resumes accordingly.
//
// Locks are taken in one order: a run, its own slices, and then the dispatch lock. So `dispatch` locks no run, and skips
// any slice that is locked.
import type { Ticket } from "@solveyard/contracts";
import { z } from "zod";
import { type Bulk, fromNow, type Sql, sql } from "../database/bulk.ts";
import { insertMissingResults } from "../results/insert-results.ts";
import { Kept } from "./kept.ts";
import { Demand, shareProcesses } from "./shares.ts";
import { chargeRun, RECENT_MS } from "./usage.ts";
import { ONLINE } from "./workers.ts";

/** Repair looks for a queued slice's job this long after it was queued or last found. */
export const JOB_CHECK_MS = 3000;

/** Holds for a row of `runs` that still takes results. */
export const IS_ACTIVE = sql`(runs.state IN ('queued', 'running') AND runs.deleted_at IS NULL)`;

export const TicketRow = z.object({ sliceId: z.number(), epoch: z.number(), queue: z.string() });

/** The columns of a `TicketRow`, from a row of `slices`. */
export const TICKET = sql`id AS "sliceId", epoch, (SELECT queue FROM runs WHERE runs.id = run_id) AS queue`;

/** Returns a slice to its run, with its best solution so far. Its worker stops when it finds the epoch past. */
const WITHDRAWN = sql`state = 'pending', epoch = epoch + 1, worker_id = NULL`;

const Situation = Demand.extend({ shortOfMemory: z.array(z.number()) });

const Pending = z.object({
  id: z.number(),
  runId: z.number(),
  first: z.number(),
  end: z.number(),
  racer: z.number().nullable(),
  race: z.number(),
  sliceSize: z.number(),
});

/** Locks a run, if it still takes results. Whoever stores its results holds this lock. */
export async function lockRun(bulk: Bulk, id: number): Promise<boolean> {
  return (await bulk.run(sql`SELECT FROM runs WHERE id = ${id} AND ${IS_ACTIVE} FOR NO KEY UPDATE`)) > 0;
}

/** Until the transaction ends, nobody else cuts a slice. It is harmless to take it twice. */
export async function lockDispatch(bulk: Bulk): Promise<void> {
  await bulk.run(sql`SELECT pg_advisory_xact_lock('slices'::regclass::oid::bigint)`);
}

/**
 * A slice whose worker has gone silent counts as short, whatever it was, until its lease runs out.
 *
 * Every commit waits for this, so one owner's thousands of waiting runs must not all be read. Runs that hold nothing and are
 * alike in all that decides get processes in the order of `turn`, so no more of them matter than there are processes.
 */
const SITUATION = sql`
  WITH online AS (SELECT id, processes, queues, spare_mb AS "spareMb" FROM workers WHERE ${ONLINE} ORDER BY started_at, id),
  recent AS (SELECT run_id, owner, short_of_memory, ${RECENT_MS} AS ms FROM run_work JOIN runs ON runs.id = run_id),
  held AS (
    SELECT id, run_id, state, racer, worker_id, suspended, end_task - first_task AS tasks,
      state = 'leased' AND long_search AND worker_id IN (SELECT id FROM online) AS long
    FROM slices
  ), active AS (
    SELECT runs.id, owner, queue, priority, max_processes AS "maxProcesses", paused, threads,
      memory_limit_mb AS "memoryLimitMb",
      coalesce(sum(CASE WHEN race > 1 AND racer IS NULL THEN tasks::float8 * race ELSE ceil(tasks::float8 / slice_size) END)
        FILTER (WHERE held.state = 'pending'), 0) AS backlog,
      count(*) FILTER (WHERE held.state = 'queued') AS queued,
      count(*) FILTER (WHERE held.state = 'leased' AND long IS NOT TRUE) AS short,
      bool_or(held.state <> 'pending') AS holds
    FROM held JOIN runs ON runs.id = run_id WHERE ${IS_ACTIVE} GROUP BY runs.id
  ), ranked AS (
    SELECT active.*, coalesce(recent.ms, 0) AS "usedMs",
      row_number() OVER (PARTITION BY holds, active.owner, queue, priority, paused, threads, "memoryLimitMb"
        ORDER BY coalesce(recent.ms, 0), id) AS turn
    FROM active LEFT JOIN recent ON run_id = active.id
  )
  SELECT (SELECT coalesce(json_agg(online), '[]') FROM online) AS workers,
    (SELECT coalesce(json_agg(run_id), '[]') FROM recent WHERE short_of_memory) AS "shortOfMemory",
    (SELECT coalesce(json_agg(search ORDER BY id), '[]') FROM (
      SELECT id, run_id AS "runId", worker_id AS "workerId", suspended FROM held WHERE long) search) AS searches,
    (SELECT coalesce(json_agg(run ORDER BY id), '[]') FROM (
      SELECT ranked.*, coalesce(owned.ms, 0) AS "ownerUsedMs" FROM ranked
      LEFT JOIN (SELECT coalesce(owner, '') AS name, sum(ms) AS ms FROM recent GROUP BY 1) owned
        ON name = coalesce(ranked.owner, '')
      WHERE holds OR turn <= (SELECT sum(processes) FROM online)) run) AS runs`;

/** A new slice, cut from the pending one `source`. */
interface Piece {
  source: number;
  first: number;
  end: number;
  racer: number | null;
  state: "queued" | "pending";
}

/** Cuts up to `jobs` slices off the front of a pending one. The pieces cover all of it, and the rest stays pending. */
function cut({ id: source, first, end, racer, race, sliceSize }: z.infer<typeof Pending>, jobs: number): Piece[] {
  const pieces: Piece[] = [];
  // A race makes a slice of one task for each of its seeds.
  const racers = race > 1 && racer === null ? [...Array(race).keys()] : [racer];
  const size = race > 1 ? 1 : sliceSize;
  let next = first;
  for (; next < end && pieces.length < jobs; next += size) {
    for (const number of racers) {
      const state = pieces.length < jobs ? "queued" : "pending";
      pieces.push({ source, first: next, end: Math.min(next + size, end), racer: number, state });
    }
  }
  if (pieces.length > 0 && next < end) pieces.push({ source, first: next, end, racer, state: "pending" });
  return pieces;
}

async function addJobs(bulk: Bulk, wanted: Map<number, number>): Promise<Ticket[]> {
  const pending = await bulk.rows(
    Pending,
    sql`SELECT s.*, runs.id AS "runId", race, slice_size AS "sliceSize"
      FROM unnest(${[...wanted.keys()]}::int[], ${[...wanted.values()]}::int[]) wanted (id, jobs) JOIN runs USING (id),
      LATERAL (SELECT id, first_task AS first, end_task AS end, racer FROM slices
        WHERE run_id = runs.id AND state = 'pending' ORDER BY first_task, racer LIMIT jobs FOR UPDATE SKIP LOCKED) s
      ORDER BY runs.id, first, racer`,
  );
  const pieces = pending.flatMap((slice) => {
    const jobs = wanted.get(slice.runId) ?? 0;
    const made = cut(slice, jobs);
    wanted.set(slice.runId, jobs - made.filter(({ state }) => state === "queued").length);
    return made;
  });
  return bulk.rows(
    TicketRow,
    sql`WITH piece AS (SELECT * FROM json_to_recordset(${JSON.stringify(pieces)}::text::json)
        AS piece (source bigint, first int, "end" int, racer int, state text)),
      old AS (DELETE FROM slices WHERE id IN (SELECT source FROM piece) RETURNING *),
      made AS (
        INSERT INTO slices (run_id, first_task, end_task, racer, state, attempts, losses, kept, expires_at)
        SELECT run_id, first, piece.end, piece.racer, piece.state, attempts, losses,
          CASE WHEN first = first_task THEN kept END, ${fromNow(JOB_CHECK_MS)}
        FROM piece JOIN old ON old.id = source ORDER BY first, piece.racer RETURNING id, epoch, run_id, state)
      SELECT ${TICKET} FROM made WHERE state = 'queued' ORDER BY id`,
  );
}

/** The jobs stay in the queue, but their epoch is past, so whoever gets one drops it. */
async function takeJobsBack(bulk: Bulk, runId: number, jobs: number): Promise<void> {
  await bulk.run(sql`
    UPDATE slices SET state = 'pending', epoch = epoch + 1 WHERE id IN (
      SELECT id FROM slices WHERE run_id = ${runId} AND state = 'queued'
      ORDER BY first_task DESC, racer DESC LIMIT ${jobs} FOR UPDATE SKIP LOCKED)`);
}

async function noteShortOfMemory(bulk: Bulk, runIds: number[]): Promise<void> {
  await bulk.run(sql`
    UPDATE run_work SET short_of_memory = run_id = ANY (${runIds}::int[]) WHERE run_id IN (
      SELECT run_id FROM run_work WHERE short_of_memory <> (run_id = ANY (${runIds}::int[])) FOR UPDATE SKIP LOCKED)`);
  await bulk.run(sql`
    INSERT INTO run_work (run_id, short_of_memory) SELECT id, true FROM unnest(${runIds}::int[]) id
    WHERE NOT EXISTS (SELECT FROM run_work WHERE run_id = id) ON CONFLICT DO NOTHING`);
}

/** Gives the jobs to queue once the transaction has committed. Call it last in a transaction. */
export async function dispatch(bulk: Bulk, charge?: { runId: number; usedMs: number }): Promise<Ticket[]> {
  await lockDispatch(bulk);
  if (charge) await chargeRun(bulk, charge.runId, charge.usedMs);
  const [situation] = await bulk.rows(Situation, SITUATION);
  const { jobs, running, shortOfMemory, evicted } = shareProcesses(situation);
  const changed = situation.searches.filter(({ id, suspended }) => suspended === running.has(id)).map(({ id }) => id);
  if (changed.length > 0) {
    await bulk.run(sql`
      UPDATE slices SET suspended = NOT suspended
      WHERE id IN (SELECT id FROM slices WHERE id = ANY (${changed}::bigint[]) AND long_search FOR UPDATE SKIP LOCKED)`);
  }
  if (evicted.length > 0) {
    await bulk.run(sql`
      UPDATE slices SET ${WITHDRAWN}
      WHERE id IN (SELECT id FROM slices WHERE id = ANY (${evicted}::bigint[]) AND long_search FOR UPDATE SKIP LOCKED)`);
  }
  const noted = situation.shortOfMemory;
  if (noted.length !== shortOfMemory.size || noted.some((id) => !shortOfMemory.has(id))) {
    await noteShortOfMemory(bulk, [...shortOfMemory]);
  }
  for (const [runId, count] of jobs) if (count < 0) await takeJobsBack(bulk, runId, -count);
  const wanted = new Map([...jobs].filter(([, count]) => count > 0));
  return wanted.size > 0 ? addJobs(bulk, wanted) : [];
}

/**
 * Ends the work on locked runs that are being cancelled. Each long search's best solution so far becomes its result, and
 * the workers stop when they find their slices gone. Only a missing result reads as `cancelled`, so a search that had not
 * reached its aim has given up, at no limit.
 */
export async function endWork(bulk: Bulk, runIds: number[], measures: readonly string[]): Promise<void> {
  await lockDispatch(bulk);
  const ended = await bulk.rows(
    z.object({ id: z.number(), kept: Kept }),
    sql`WITH ended AS (DELETE FROM slices WHERE run_id = ANY (${runIds}::int[]) RETURNING run_id, kept)
      SELECT run_id AS id, kept FROM ended WHERE kept IS NOT NULL`,
  );
  for (const { id, kept } of ended) await insertMissingResults(bulk, { id, measures }, [kept]);
}

/** Takes locked runs' work from the workers. The slices stay, so that a run restored from the bin goes on where it stopped. */
export async function withdrawSlices(bulk: Bulk, runs: Sql): Promise<void> {
  await lockDispatch(bulk);
  await bulk.run(sql`
    UPDATE slices SET ${WITHDRAWN}
    WHERE run_id IN (SELECT id FROM runs WHERE ${runs}) AND state <> 'pending'`);
}
