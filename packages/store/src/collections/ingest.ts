// A collection is written in many short transactions, and stays invisible until it is whole.
import type { Collection } from "@solveyard/contracts";
import { z } from "zod";
import { type Bulk, isUniqueViolation, join, sql, unpack } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { madeBySameRequest, type OwnedIdentity } from "../database/idempotency.ts";
import { getCollection, toCollection, VISIBLE_COLLECTION } from "./collections.ts";
import type { EntryBatch } from "./entry-batch.ts";

/** Ingests share this lock and the purge takes it alone, so no puzzle is deleted just as a new entry finds it stored. */
export const PUZZLE_LOCK = 1_400_000_001;

/** Collections appear one at a time, so that each sees whether an identical one has just appeared. */
const PUBLISH_LOCK = 1_400_000_003;

/** From this many entries, the planner's statistics are worth bringing up to date. */
const ENTRIES_WORTH_ANALYSING = 2000;

/** Raise this in a release that reads some file otherwise, so that `reuse` does not hand out the earlier reading. */
const READER_VERSION = 1;

export interface UploadChunk {
  fileNumber: number;
  chunkNumber: number;
  name: string;
  size: number;
  deflated: Uint8Array<ArrayBuffer>;
}

export type IngestTotals = Pick<Collection, "total" | "invalid" | "duplicates" | "warnings"> & {
  /** How many solutions the files store beside their puzzles. */
  solutions?: number;
};

export type NewCollection = Pick<Collection, "name" | "kind" | "owner" | "notation" | "encoding" | "symbols">;

export interface UploadIdentity extends OwnedIdentity {
  /** An earlier collection of this owner's, made from the same files, will do in place of a new one. */
  reuse: boolean;
}

export interface Published {
  collection: Collection;
  /** `repeated` for the collection of an earlier request with the same key, and `reused` for an identical upload's. */
  outcome: "new" | "repeated" | "reused";
}

async function touch(bulk: Bulk, id: number): Promise<void> {
  const touched = await bulk.run(
    sql`UPDATE collections SET touched_at = now() WHERE id = ${id} AND state = 'ingesting'`,
  );
  if (touched === 0) throw new Error(`the ingest of collection ${id} stood still for so long that it was given up`);
}

export async function beginCollection(database: Database, collection: NewCollection): Promise<number> {
  return (await database.prisma.collection.create({ data: { ...collection, state: "ingesting" } })).id;
}

export async function appendEntries(database: Database, id: number, batch: EntryBatch): Promise<void> {
  database.assertRoom();
  await database.bulkTransaction(async (bulk) => {
    // The commit that publishes the collection flushes this one too. A server could lose it in a crash that the ingest
    // does not notice, but the embedded database never outlives its process.
    if (database.address.embedded) await bulk.run(sql`SET LOCAL synchronous_commit = off`);
    await bulk.run(sql`SELECT pg_advisory_xact_lock_shared(${PUZZLE_LOCK})`);
    await bulk.run(sql`INSERT INTO puzzles (hash, body, facts) ${unpack(batch.puzzles)} ON CONFLICT DO NOTHING`);
    await bulk.run(sql`
      INSERT INTO entries (collection_id, position, file, index, line, title, notation, hash, message, warnings, duplicate_of)
      SELECT ${id}::int, * FROM (${unpack(batch.entries)}) sent`);
    await touch(bulk, id);
  });
}

export async function appendUploadChunks(database: Database, id: number, chunks: UploadChunk[]): Promise<void> {
  const rows = chunks.map(
    ({ fileNumber, chunkNumber, name, size, deflated }) =>
      sql`(${join([id, fileNumber, chunkNumber, name, size, deflated])})`,
  );
  await database.bulkTransaction(async (bulk) => {
    await bulk.run(sql`
      INSERT INTO upload_chunks (collection_id, file_number, chunk_number, name, size, deflated) VALUES ${join(rows)}`);
    await touch(bulk, id);
  });
}

/** Leaves what an ingest wrote to the purge. */
export async function abandonCollection(database: Database, id: number): Promise<void> {
  const data = { state: "deleted", deletedAt: new Date() };
  await database.prisma.collection.updateMany({ where: { id, state: "ingesting" }, data });
}

/** The collection that makes a new one needless: that of the same request, or where asked that of the same files. */
export async function findEarlierUpload(database: Database, identity: UploadIdentity): Promise<Published | null> {
  const { idempotencyKey, requestDigest, owner } = identity;
  const { collection } = database.prisma;
  const repeated =
    idempotencyKey && madeBySameRequest(await collection.findFirst({ where: { idempotencyKey, owner } }), identity);
  if (repeated) return { collection: toCollection(repeated), outcome: "repeated" };
  const where = { requestDigest, owner, readerVersion: READER_VERSION, ...VISIBLE_COLLECTION };
  const identical = identity.reuse && (await collection.findFirst({ where, orderBy: { id: "desc" } }));
  return identical ? { collection: toCollection(identical), outcome: "reused" } : null;
}

/** Lets `reuse` find what older readers made of the same files, if it has just the entries of the new collection. */
async function confirmOlderReadings(bulk: Bulk, id: number, total: number, requestDigest: string): Promise<void> {
  await bulk.run(sql`
    UPDATE collections older SET reader_version = ${READER_VERSION}
    WHERE request_digest = ${requestDigest} AND reader_version < ${READER_VERSION} AND total = ${total}
      AND NOT EXISTS (
        SELECT position, title, hash, warnings::jsonb FROM entries WHERE collection_id = ${id}
        EXCEPT SELECT position, title, hash, warnings::jsonb FROM entries WHERE collection_id = older.id)`);
}

/** Gives the id of the collection that stands for this upload from now on. */
async function reveal(bulk: Bulk, id: number, totals: IngestTotals, identity: UploadIdentity): Promise<number> {
  const { idempotencyKey, requestDigest, owner, reuse } = identity;
  await bulk.run(sql`SELECT pg_advisory_xact_lock(${PUBLISH_LOCK})`);
  const identical = await bulk.first(
    z.object({ id: z.number() }),
    sql`SELECT id FROM collections WHERE ${reuse} AND request_digest = ${requestDigest}
      AND reader_version = ${READER_VERSION} AND owner IS NOT DISTINCT FROM ${owner} AND state = 'ready' AND deleted_at IS NULL ORDER BY id DESC LIMIT 1`,
  );
  if (identical) return identical.id;
  await touch(bulk, id);
  await bulk.run(sql`
    UPDATE collections SET state = 'ready', total = ${totals.total}, invalid = ${totals.invalid},
      duplicates = ${totals.duplicates}, warnings = ${totals.warnings},
      idempotency_key = ${idempotencyKey}, request_digest = ${requestDigest}, reader_version = ${READER_VERSION}
    WHERE id = ${id}`);
  return id;
}

/** Makes the collection visible, unless an upload that makes it needless has got there first. */
export async function publishCollection(
  database: Database,
  id: number,
  totals: IngestTotals,
  identity: UploadIdentity,
): Promise<Published> {
  if (totals.total >= ENTRIES_WORTH_ANALYSING)
    await database.bulk.run(sql`ANALYZE entries (collection_id, "position")`);
  // Entries do not show which stored solutions older readers found, so files that store any make a new collection.
  if (identity.reuse && !totals.solutions) {
    await confirmOlderReadings(database.bulk, id, totals.total, identity.requestDigest);
  }
  try {
    const standing = await database.bulkTransaction((bulk) => reveal(bulk, id, totals, identity));
    if (standing !== id) await abandonCollection(database, id);
    return { collection: await getCollection(database, standing), outcome: standing === id ? "new" : "reused" };
  } catch (error) {
    const earlier = isUniqueViolation(error) && (await findEarlierUpload(database, identity));
    if (!earlier) throw error;
    await abandonCollection(database, id);
    return earlier;
  }
}
