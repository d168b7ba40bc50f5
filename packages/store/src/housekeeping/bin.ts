// Deleting moves a run or a collection to the bin, where it keeps all its rows and can be restored. After seven days, or
// at once when asked, it gets the state `deleted`, from which there is no way back, and purge.ts removes its rows.
//
// Every transaction here locks the collection before its runs, and a run before its slices, as all other code does.
import { BIN_DAYS, type Collection, Refusal, type Run } from "@solveyard/contracts";
import { z } from "zod";
import { getCollection } from "../collections/collections.ts";
import { type Bulk, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { refuseIfOthersHaveRuns, refuseIfPinnedByOther } from "../people/owners.ts";
import { getRun } from "../runs/runs.ts";
import { withdrawSlices } from "../work/dispatch.ts";
import { pausedMsWith } from "../work/pause.ts";
import { missingCollection, missingRun } from "./missing.ts";

const Binned = z.object({ binned: z.boolean() });

/** The time in the bin counts as a pause, unless it lies within one. */
const RESTORE_RUN = sql`deleted_at = NULL, paused_ms = ${pausedMsWith(sql`CASE WHEN NOT paused THEN deleted_at END`)}`;

function collectionOf(runId: number): Sql {
  return sql`SELECT collection_id FROM runs WHERE id = ${runId}`;
}

/** Undefined if there is no such collection. */
function lockCollection(bulk: Bulk, id: Sql): Promise<z.infer<typeof Binned> | undefined> {
  return bulk.first(
    Binned,
    sql`SELECT deleted_at IS NOT NULL AS binned FROM collections WHERE id = (${id}) AND state = 'ready' FOR NO KEY UPDATE`,
  );
}

/** Says whether there was such a run. With `purge`, one that is in the bin already may be named too. */
async function binRun(bulk: Bulk, id: number, purge: boolean): Promise<boolean> {
  const unpinned = await bulk.run(sql`UPDATE collections SET baseline_run_id = NULL WHERE baseline_run_id = ${id}`);
  const deleted = await bulk.run(sql`
    UPDATE runs SET deleted_at = clock_timestamp(), was_baseline = ${unpinned > 0}, idempotency_key = NULL,
      state = CASE WHEN ${purge} THEN 'deleted' ELSE state END
    WHERE id = ${id} AND state NOT IN ('preparing', 'deleted') AND (${purge} OR deleted_at IS NULL)`);
  await withdrawSlices(bulk, sql`id = ${id}`);
  return deleted > 0;
}

/** `member` names the one who deletes, unless that is an admin. */
export async function deleteRun(database: Database, id: number, purge: boolean, member?: string): Promise<void> {
  const found = await database.bulkTransaction(async (bulk) => {
    await lockCollection(bulk, collectionOf(id));
    if (member !== undefined) await refuseIfPinnedByOther(bulk, id, member);
    return binRun(bulk, id, purge);
  });
  if (!found) throw await missingRun(database, id);
}

/**
 * Deletes the runs of one family, and says whether it did. It leaves them all if one is a baseline, or if the family has
 * another member. The lock keeps a run from being pinned or retried between the look and the deletion.
 */
export function deleteWholeFamily(
  database: Database,
  familyId: number,
  ids: number[],
  purge: boolean,
): Promise<boolean> {
  return database.bulkTransaction(async (bulk) => {
    await lockCollection(bulk, collectionOf(ids[0]));
    const obstacles = await bulk.run(sql`
      SELECT FROM collections WHERE baseline_run_id = ANY (${ids}::int[])
      UNION ALL
      SELECT FROM runs WHERE (id = ${familyId} OR first_run_id = ${familyId}) AND deleted_at IS NULL AND id <> ALL (${ids}::int[])`);
    if (obstacles > 0) return false;
    for (const id of ids) await binRun(bulk, id, purge);
    return true;
  });
}

/** The collection's runs go with it. They get its very time of deletion, by which `restoreCollection` knows them. */
export async function deleteCollection(database: Database, id: number, purge: boolean, member?: string): Promise<void> {
  const found = await database.bulkTransaction(async (bulk) => {
    const collection = await lockCollection(bulk, sql`${id}`);
    if (!collection || (collection.binned && !purge)) return false;
    if (member !== undefined) await refuseIfOthersHaveRuns(bulk, id, member);
    // The time is later than that of any run that was deleted by itself, even within the same millisecond.
    await bulk.run(sql`
      UPDATE collections SET idempotency_key = NULL, state = CASE WHEN ${purge} THEN 'deleted' ELSE state END,
        deleted_at = greatest(clock_timestamp(),
          (SELECT max(deleted_at) + interval '1 millisecond' FROM runs WHERE collection_id = ${id}))
      WHERE id = ${id}`);
    await bulk.run(sql`
      UPDATE runs SET idempotency_key = NULL, deleted_at = (SELECT deleted_at FROM collections WHERE id = ${id})
      WHERE collection_id = ${id} AND deleted_at IS NULL`);
    if (purge) await bulk.run(sql`UPDATE runs SET state = 'deleted' WHERE collection_id = ${id}`);
    await withdrawSlices(bulk, sql`collection_id = ${id}`);
    return true;
  });
  if (!found) throw await missingCollection(database, id);
}

/** A run that was the baseline is pinned again, unless another has been pinned since. */
export async function restoreRun(database: Database, id: number): Promise<Run> {
  await database.bulkTransaction(async (bulk) => {
    const collection = await lockCollection(bulk, collectionOf(id));
    if (collection?.binned) throw new Refusal("conflict", "the run's collection is in the bin: restore that first");
    await bulk.run(sql`
      WITH restored AS (UPDATE runs SET ${RESTORE_RUN} WHERE id = ${id} AND state <> 'deleted' AND deleted_at IS NOT NULL
        RETURNING collection_id, was_baseline)
      UPDATE collections SET baseline_run_id = ${id} FROM restored
      WHERE id = restored.collection_id AND restored.was_baseline AND baseline_run_id IS NULL`);
  });
  return getRun(database, id);
}

export async function restoreCollection(database: Database, id: number): Promise<Collection> {
  await database.bulkTransaction(async (bulk) => {
    if (!(await lockCollection(bulk, sql`${id}`))?.binned) return;
    await bulk.run(sql`
      UPDATE runs SET ${RESTORE_RUN}
      WHERE collection_id = ${id} AND state <> 'deleted' AND deleted_at = (SELECT deleted_at FROM collections WHERE id = ${id})`);
    await bulk.run(sql`UPDATE collections SET deleted_at = NULL WHERE id = ${id}`);
  });
  return getCollection(database, id);
}

/** Hands the purge what has been in the bin for long enough, and what a process that died was still writing. */
export async function expireBin(database: Database): Promise<void> {
  const expired = sql`state <> 'deleted' AND deleted_at < now() - make_interval(days => ${BIN_DAYS})`;
  const stalled = sql`touched_at < now() - interval '10 minutes'`;
  const doom = sql`state = 'deleted', deleted_at = coalesce(deleted_at, now())`;
  await database.bulk.run(sql`UPDATE collections SET ${doom} WHERE ${expired} OR (state = 'ingesting' AND ${stalled})`);
  await database.bulk.run(sql`
    UPDATE runs SET ${doom}
    WHERE state <> 'deleted' AND (${expired} OR (state = 'preparing' AND ${stalled})
      OR collection_id IN (SELECT id FROM collections WHERE state = 'deleted'))`);
}
