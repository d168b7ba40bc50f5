// Cancels runs. Their missing results are not stored: lists and exports derive them, as `cancelled`.
import { type Collection, hasEnded, type Run, resultData } from "@solveyard/contracts";
import { z } from "zod";
import { getCollection } from "../collections/collections.ts";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { rangesOf, resultsIn } from "../database/ranges.ts";
import { insertMissingResults } from "../results/insert-results.ts";
import { endWork } from "../work/dispatch.ts";
import { getRun } from "./runs.ts";
import { positionsOf } from "./selection.ts";

const InvalidEntry = z.object({ position: z.number(), message: z.string().nullable() });

/** An invalid puzzle is invalid whether or not a worker reached it. Storing these again changes nothing. */
async function storeInvalidResults(database: Database, collection: Collection, run: Run): Promise<void> {
  if (run.counts.invalid === collection.invalid * run.repeats) return;
  for await (const [first, last] of rangesOf(database, [resultsIn(run, true)], [1, collection.total])) {
    const entries = await database.bulk.rows(
      InvalidEntry,
      sql`SELECT position, message FROM entries e
        WHERE collection_id = ${Number(collection.id)} AND position BETWEEN ${first} AND ${last} AND hash IS NULL
          AND EXISTS (${positionsOf(run)} AND position = e.position OFFSET 0)`,
    );
    const results = entries.flatMap(({ position, message }) => {
      const data = resultData({ status: "invalid", message });
      return Array.from({ length: run.repeats }, (_, at) => ({ position, repeat: at + 1, data }));
    });
    if (results.length === 0) continue;
    await database.bulkTransaction(async (bulk) => {
      // A worker's commit locks the run before it inserts, and so must this, or the two could deadlock.
      await bulk.run(sql`SELECT FROM runs WHERE id = ${Number(run.id)} FOR NO KEY UPDATE`);
      await insertMissingResults(bulk, { id: Number(run.id), measures: database.kinds.orderOf(run.kind) }, results);
    });
  }
}

/** Cancels runs of one collection, all at the same moment. A run that has ended already stays as it is. */
export async function cancelRuns(database: Database, runs: readonly Run[]): Promise<void> {
  const unfinished = runs.filter((run) => !hasEnded(run));
  if (unfinished.length === 0) return;
  const collection = await getCollection(database, Number(unfinished[0].collectionId));
  // These go first, so that a run is whole from the moment at which it reads as cancelled.
  for (const run of unfinished) await storeInvalidResults(database, collection, run);
  const ids = unfinished.map(({ id }) => Number(id));
  await database.bulkTransaction(async (bulk) => {
    // Taking the locks in the order of the ids keeps two such requests from deadlocking.
    await bulk.run(sql`
      UPDATE runs SET state = 'cancelled', paused = false, finished_at = now()
      WHERE id IN (SELECT id FROM runs WHERE id = ANY (${ids}::int[]) AND state IN ('queued', 'running')
        ORDER BY id FOR NO KEY UPDATE)`);
    await endWork(bulk, ids, database.kinds.orderOf(collection.kind));
  });
}

export async function cancelRun(database: Database, id: number): Promise<Run> {
  await cancelRuns(database, [await getRun(database, id)]);
  return getRun(database, id);
}
