// Deleting only hides a run or a collection. Its rows go here, a few thousand at a time, so that nobody waits for them.
import { type Client, type Database, raw, rows, sql } from "./database.ts";
import { PUZZLE_LOCK } from "./ingest.ts";

const ROWS_PER_STEP = 5000;
const UPLOAD_CHUNKS_PER_STEP = 50;

/** Only one process purges at a time. */
const PURGE_LOCK = 1_400_000_002;

async function deleteSome(client: Client, table: string, owner: string, id: number, limit: number): Promise<boolean> {
  const deleted = await client.$executeRaw`DELETE FROM ${raw(table)}
    WHERE ctid = ANY (ARRAY(SELECT ctid FROM ${raw(table)} WHERE ${raw(owner)} = ${id} LIMIT ${limit}))`;
  return deleted > 0;
}

async function purgeRun(client: Client, id: number): Promise<void> {
  if (await deleteSome(client, "results", "run_id", id, ROWS_PER_STEP)) return;
  if (await deleteSome(client, "run_entries", "run_id", id, ROWS_PER_STEP)) return;
  await client.run.delete({ where: { id } });
}

/** Deletes some entries, and those of their puzzles that no other entry lists. */
async function deleteSomeEntries(client: Client, id: number): Promise<boolean> {
  await client.$executeRaw`SELECT pg_advisory_xact_lock(${PUZZLE_LOCK})`;
  const deleted = await rows<{ hash: string | null }>(
    client,
    sql`DELETE FROM entries
      WHERE ctid = ANY (ARRAY(SELECT ctid FROM entries WHERE collection_id = ${id} LIMIT ${ROWS_PER_STEP}))
      RETURNING hash`,
  );
  await client.$executeRaw`
    DELETE FROM puzzles p WHERE hash = ANY (${deleted.flatMap(({ hash }) => hash ?? [])}::text[]) AND NOT EXISTS (
      SELECT FROM collections c, LATERAL (SELECT FROM entries WHERE collection_id = c.id AND hash = p.hash LIMIT 1) e
      OFFSET 0)`;
  return deleted.length > 0;
}

async function purgeCollection(client: Client, id: number): Promise<void> {
  if (await deleteSomeEntries(client, id)) return;
  if (await deleteSome(client, "upload_chunks", "collection_id", id, UPLOAD_CHUNKS_PER_STEP)) return;
  await client.collection.delete({ where: { id } });
}

/** Does one short step, and says whether there was anything to do. */
export function purgeStep(database: Database): Promise<boolean> {
  return database.transaction(async (client) => {
    const [{ mine }] = await rows<{ mine: boolean }>(
      client,
      sql`SELECT pg_try_advisory_xact_lock(${PURGE_LOCK}) AS mine`,
    );
    if (!mine) return false;
    // A scan of the whole table would pass over every earlier step's dead rows again.
    await client.$executeRaw`SET LOCAL enable_seqscan = off`;
    await client.$executeRaw`SET LOCAL enable_bitmapscan = off`;
    const run = await client.run.findFirst({ where: { state: "deleted" } });
    const collection = run
      ? null
      : await client.collection.findFirst({ where: { state: "deleted", runs: { none: {} } } });
    if (run) await purgeRun(client, run.id);
    if (collection) await purgeCollection(client, collection.id);
    return run !== null || collection !== null;
  });
}

/** Hands the purge what a process that died was ingesting. */
export async function abandonStalledIngests(database: Database): Promise<void> {
  await database.prisma.$executeRaw`
    UPDATE collections SET state = 'deleted' WHERE state = 'ingesting' AND touched_at < now() - interval '10 minutes'`;
}

/** Lets the embedded database reuse the space that a purge has freed. A server does so by itself. */
export async function reclaimSpace(database: Database): Promise<void> {
  if (!database.address.embedded) return;
  for (const table of ["results", "run_entries", "entries", "puzzles", "upload_chunks"]) {
    await database.pool.query(`VACUUM ${table}`);
  }
}
