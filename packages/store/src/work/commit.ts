// Stores the results of a slice. A commit needs a lease that is still good, so a result is written once, by one worker.
import { bestOfRace, decidesRace, ResultData, type SliceSizes, type Ticket, withLengths } from "@solveyard/contracts";
import { z } from "zod";
import { type Bulk, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { insertMissingResults, type NewResult } from "../results/insert-results.ts";
import { type Attachment, linkAttachments } from "./attachments.ts";
import { dispatch, lockDispatch, lockRun } from "./dispatch.ts";
import { Kept } from "./kept.ts";
import type { Lease } from "./leases.ts";
import { chargeFor } from "./shares.ts";

export interface Commit {
  lease: Lease;
  /** Of the slice's first tasks. */
  results: readonly NewResult[];
  attachments?: readonly Attachment[];
  /** The worker goes on with the next task, which is a long search. The rest of the slice goes back to the run either way. */
  longSearch?: boolean;
  /** What the run's next slices should get, if this one has shown anything about that. */
  sliceSizes?: SliceSizes | undefined;
  /** The time for which the slice has had a process, and that its run has not been charged with. */
  usedMs?: number;
}

function isHeld({ sliceId, epoch, first, end }: Lease): Sql {
  return sql`id = ${sliceId} AND epoch = ${epoch} AND first_task = ${first} AND end_task = ${end}`;
}

/** Takes the finished tasks off the slice and returns its tail to the backlog. False if the lease has been lost. */
async function settleSlice(bulk: Bulk, { lease, results, longSearch }: Commit): Promise<boolean> {
  const next = lease.first + results.length;
  const tail = longSearch ? next + 1 : next;
  const keptIfStillFirst = (task: number): Sql => sql`CASE WHEN ${task === lease.first} THEN kept END`;
  const settled = longSearch
    ? sql`UPDATE slices SET first_task = ${next}, end_task = ${tail}, long_search = true, kept = ${keptIfStillFirst(next)}`
    : sql`DELETE FROM slices`;
  const changed = await bulk.run(sql`
    WITH settled AS (${settled} WHERE ${isHeld(lease)} RETURNING run_id, racer, attempts, kept),
    returned AS (
      INSERT INTO slices (run_id, first_task, end_task, state, racer, attempts, kept)
      SELECT run_id, ${tail}, ${lease.end}, 'pending', racer, CASE WHEN ${tail === lease.first} THEN attempts ELSE 0 END,
        ${keptIfStillFirst(tail)}
      FROM settled WHERE ${tail < lease.end})
    SELECT FROM settled`);
  return changed > 0;
}

/** What the racers that have ended have left on this racer's slice, or what it has noted there itself. */
async function keptBy(bulk: Bulk, lease: Lease): Promise<NewResult | undefined> {
  const rows = await bulk.rows(
    z.object({ kept: Kept.nullable() }),
    sql`SELECT kept FROM slices WHERE ${isHeld(lease)}`,
  );
  return rows.at(0)?.kept ?? undefined;
}

/**
 * The race's one result, if this racer ends it: by an answer, or because nobody else is left. Otherwise it gives none, and
 * leaves to its rivals whatever has been found so far.
 */
async function endOfRace(
  bulk: Bulk,
  lease: Lease,
  own: NewResult,
  earlier: NewResult | undefined,
  measures: readonly string[],
): Promise<NewResult[]> {
  await lockDispatch(bulk);
  const rivals = sql`run_id = ${lease.runId} AND first_task = ${lease.first}`;
  const best = { ...own, data: bestOfRace(measures, own.data, earlier?.data) };
  if (decidesRace(own.data)) await bulk.run(sql`DELETE FROM slices WHERE ${rivals}`);
  if ((await bulk.run(sql`SELECT FROM slices WHERE ${rivals}`)) === 0) return [best];
  if (best.data.evidence === null) return [];
  // Only the racer that ends the race can attach its log.
  const kept = { ...best, data: { ...withLengths(ResultData, measures).partial().parse(best.data), hasLog: false } };
  await bulk.run(sql`UPDATE slices SET kept = ${JSON.stringify(kept)}::text::json WHERE ${rivals}`);
  return [];
}

/** Gives the jobs to queue next; or stores nothing and gives null, if the lease has been lost. */
export function commitSlice(database: Database, commit: Commit): Promise<Ticket[] | null> {
  const { lease, results, attachments = [], sliceSizes, usedMs = 0 } = commit;
  return database.bulkTransaction(async (bulk) => {
    if (!(await lockRun(bulk, lease.runId))) return null;
    const endsRacer = lease.racer !== null && results.length > 0;
    const earlier = endsRacer ? await keptBy(bulk, lease) : undefined;
    if (!(await settleSlice(bulk, commit))) return null;
    const measures = database.registry.find(lease.kind)?.measures ?? [];
    const stored = endsRacer ? await endOfRace(bulk, lease, results[0], earlier, measures) : results;
    if (stored.length > 0) {
      await insertMissingResults(bulk, { id: lease.runId, measures: database.kinds.orderOf(lease.kind) }, stored);
      if (stored[0].data === results[0].data) await linkAttachments(bulk, lease.runId, attachments);
    }
    if (sliceSizes) {
      const [least, most] = sliceSizes;
      await bulk.run(sql`UPDATE runs SET slice_size = greatest(${least}::int, least(slice_size, ${most}::int))
        WHERE id = ${lease.runId} AND slice_size NOT BETWEEN ${least}::int AND ${most}::int`);
    }
    // A long search that goes on has no result yet to tell its time.
    const searchMs = commit.longSearch ? usedMs : results.reduce((sum, { data }) => sum + data.wallMs, 0);
    return dispatch(bulk, { runId: lease.runId, usedMs: chargeFor(usedMs, searchMs) });
  });
}

/** Replaces a slice with its two halves, to close in on a puzzle that takes whole workers down. */
export async function halveSlice(database: Database, lease: Lease, attempts: number): Promise<void> {
  const middle = Math.floor((lease.first + lease.end) / 2);
  await database.bulkTransaction(async (bulk) => {
    if (!(await lockRun(bulk, lease.runId))) return;
    await bulk.run(sql`
      WITH old AS (DELETE FROM slices WHERE ${isHeld(lease)} RETURNING run_id)
      INSERT INTO slices (run_id, first_task, end_task, state, attempts)
      SELECT run_id, half.*, 'pending', ${attempts}::int
      FROM old, (VALUES (${lease.first}::int, ${middle}::int), (${middle}::int, ${lease.end}::int)) half`);
  });
}
