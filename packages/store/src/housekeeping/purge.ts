// Removes the rows of runs and collections in the state `deleted`, a few thousand at a time, so that nobody waits for
// them. Any table of the schema with a `run_id` or a `collection_id` is cleared, so a new table cannot be forgotten.
import { z } from "zod";
import { PUZZLE_LOCK } from "../collections/ingest.ts";
import { type Bulk, empty, raw, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { TABLES } from "../generated/tables.ts";
import type { TaskRunner } from "./tasks.ts";

const ROWS_PER_STEP = 5000;

/** A row of a table with a chunk number holds up to a megabyte. */
const CHUNKS_PER_STEP = 50;

/** Only one process purges at a time. */
const PURGE_LOCK = 1_400_000_002;

const Doomed = z.object({ what: z.enum(["run", "collection"]), id: z.number() });
type Doomed = z.infer<typeof Doomed>;

/** Deletes some rows from the first table that still has any of this owner's, and says whether there was one. */
async function deleteSomeRows(bulk: Bulk, owner: "run_id" | "collection_id", id: number): Promise<boolean> {
  for (const { name, columns } of TABLES.filter((table) => table.columns.includes(owner))) {
    const limit = columns.includes("chunk_number") ? CHUNKS_PER_STEP : ROWS_PER_STEP;
    const deleted = await bulk.run(sql`DELETE FROM ${raw(name)}
      WHERE ctid = ANY (ARRAY(SELECT ctid FROM ${raw(name)} WHERE ${raw(owner)} = ${id} LIMIT ${limit}))`);
    if (deleted === limit) return true;
  }
  return false;
}

/** An experiment goes with its last run. */
async function purgeRun(bulk: Bulk, id: number): Promise<void> {
  if (await deleteSomeRows(bulk, "run_id", id)) return;
  await bulk.run(sql`
    WITH gone AS (DELETE FROM runs WHERE id = ${id} RETURNING experiment_id)
    DELETE FROM experiments e USING gone
    WHERE e.id = gone.experiment_id AND NOT EXISTS (SELECT FROM runs WHERE experiment_id = e.id AND id <> ${id})`);
}

/** Deletes some entries, and those of their puzzles that no other entry lists. That is one look-up for each puzzle. */
async function deleteSomeEntries(bulk: Bulk, id: number): Promise<boolean> {
  await bulk.run(sql`SELECT pg_advisory_xact_lock(${PUZZLE_LOCK})`);
  const deleted = await bulk.rows(
    z.object({ hash: z.string().nullable() }),
    sql`DELETE FROM entries
      WHERE ctid = ANY (ARRAY(SELECT ctid FROM entries WHERE collection_id = ${id} LIMIT ${ROWS_PER_STEP}))
      RETURNING hash`,
  );
  await bulk.run(sql`
    DELETE FROM puzzles p WHERE hash = ANY (${deleted.flatMap(({ hash }) => hash ?? [])}::text[])
      AND NOT EXISTS (SELECT FROM entries WHERE hash = p.hash OFFSET 0)`);
  return deleted.length === ROWS_PER_STEP;
}

async function purgeCollection(bulk: Bulk, id: number): Promise<void> {
  if (await deleteSomeEntries(bulk, id)) return;
  if (await deleteSomeRows(bulk, "collection_id", id)) return;
  await bulk.run(sql`DELETE FROM collections WHERE id = ${id}`);
}

/** What can be purged now. A collection waits for its runs. */
const DOOMED = sql`SELECT 'run' AS what, id FROM runs WHERE state = 'deleted'
  UNION ALL
  SELECT 'collection', id FROM collections c WHERE state = 'deleted' AND NOT EXISTS (SELECT FROM runs WHERE collection_id = c.id)`;

/** Does one short step of purging this, or else anything, and says whether there was anything to do. */
export function purgeStep(database: Database, only?: Doomed): Promise<boolean> {
  return database.bulkTransaction(async (bulk) => {
    if ((await bulk.run(sql`SELECT WHERE pg_try_advisory_xact_lock(${PURGE_LOCK})`)) === 0) return false;
    const next = await bulk.first(
      Doomed,
      sql`SELECT * FROM (${DOOMED}) doomed ${only ? sql`WHERE what = ${only.what} AND id = ${only.id}` : empty} LIMIT 1`,
    );
    if (!next) return false;
    // A scan of the whole table would pass over every earlier step's dead rows again.
    await bulk.run(sql`SET LOCAL enable_seqscan = off`);
    await bulk.run(sql`SET LOCAL enable_bitmapscan = off`);
    await (next.what === "run" ? purgeRun : purgeCollection)(bulk, next.id);
    return true;
  });
}

/** Purges each deleted run and collection as a task of its own, and counts the steps. */
export async function purgeDeleted(database: Database, signal: AbortSignal, runTask: TaskRunner): Promise<number> {
  let steps = 0;
  for (let before = -1; before < steps; ) {
    before = steps;
    for (const doomed of await database.bulk.rows(Doomed, DOOMED)) {
      if (signal.aborted) return steps;
      await runTask(`purging ${doomed.what}`, doomed.id, async () => {
        while (!signal.aborted && (await purgeStep(database, doomed))) steps++;
      });
    }
  }
  return steps;
}

/** Lets the embedded database reuse the space that a purge has freed. A server does so by itself. */
export async function reclaimSpace(database: Database): Promise<void> {
  if (!database.address.embedded) return;
  for (const { name } of TABLES) await database.bulk.run(sql`VACUUM ${raw(name)}`);
}
