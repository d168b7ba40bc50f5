// Removes the rows of runs and collections in the state `deleted`, a few thousand at a time, so that nobody waits for
// them. Any table of the schema with a `run_id` or a `collection_id` is cleared, so a new table cannot be forgotten.
import { z } from "zod";
import { PUZZLE_LOCK } from "../collections/ingest.ts";
import { type Bulk, raw, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { TABLES } from "../generated/tables.ts";

const ROWS_PER_STEP = 5000;

/** A row of a table with a chunk number holds up to a megabyte. */
const CHUNKS_PER_STEP = 50;

/** Only one process purges at a time. */
const PURGE_LOCK = 1_400_000_002;

const IdRow = z.object({ id: z.number() });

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

/** Does one short step, and says whether there was anything to do. */
export function purgeStep(database: Database): Promise<boolean> {
  return database.bulkTransaction(async (bulk) => {
    if ((await bulk.run(sql`SELECT WHERE pg_try_advisory_xact_lock(${PURGE_LOCK})`)) === 0) return false;
    const run = await bulk.first(IdRow, sql`SELECT id FROM runs WHERE state = 'deleted' LIMIT 1`);
    const collection = await bulk.first(
      IdRow,
      sql`SELECT id FROM collections c
        WHERE state = 'deleted' AND NOT EXISTS (SELECT FROM runs WHERE collection_id = c.id) LIMIT 1`,
    );
    if (!run && !collection) return false;
    // A scan of the whole table would pass over every earlier step's dead rows again.
    await bulk.run(sql`SET LOCAL enable_seqscan = off`);
    await bulk.run(sql`SET LOCAL enable_bitmapscan = off`);
    if (run) await purgeRun(bulk, run.id);
    else if (collection) await purgeCollection(bulk, collection.id);
    return true;
  });
}

/** Lets the embedded database reuse the space that a purge has freed. A server does so by itself. */
export async function reclaimSpace(database: Database): Promise<void> {
  if (!database.address.embedded) return;
  for (const { name } of TABLES) await database.bulk.run(sql`VACUUM ${raw(name)}`);
}
