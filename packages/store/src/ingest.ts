// A collection is written in many short transactions, and stays invisible until it is whole.
import type { Collection } from "@solveyard/contracts";
import { toCollection } from "./collections.ts";
import { type Database, isUniqueViolation } from "./database.ts";
import type { SqlClient } from "./direct.ts";
import { madeBySameRequest, type RequestIdentity } from "./idempotency.ts";

/** Ingests share this lock and the purge takes it alone, so no puzzle is deleted just as a new entry finds it stored. */
export const PUZZLE_LOCK = 1_400_000_001;

/** From this many entries, the planner's statistics are worth bringing up to date. */
const ENTRIES_WORTH_ANALYSING = 2000;

export interface PuzzleRecord {
  hash: string;
  body: string;
  facts: Record<string, unknown>;
}

/** A field that is left out is null, and costs Postgres no parsing. */
export interface EntryRecord {
  position: number;
  file: string;
  index: number;
  line: number;
  title?: string;
  hash?: string;
  message?: string;
  warnings?: string[];
  duplicateOf?: number;
}

/** Lists of those records as JSON text, which the thread that parsed them can hand over cheaply. */
export interface EntryBatch {
  puzzles: string;
  entries: string;
}

export interface UploadChunk {
  fileNumber: number;
  chunkNumber: number;
  name: string;
  size: number;
  deflated: Uint8Array<ArrayBuffer>;
}

export interface IngestTotals {
  total: number;
  invalid: number;
  duplicates: number;
  warnings: string[];
}

async function touch(client: SqlClient, id: number): Promise<void> {
  const touched = await client.$executeRaw`
    UPDATE collections SET touched_at = now() WHERE id = ${id} AND state = 'ingesting'`;
  if (touched === 0) throw new Error(`the ingest of collection ${id} stood still for so long that it was given up`);
}

export async function beginCollection(database: Database, name: string, kind: string): Promise<number> {
  return (await database.prisma.collection.create({ data: { name, kind, state: "ingesting" } })).id;
}

export async function appendEntries(database: Database, id: number, batch: EntryBatch): Promise<void> {
  await database.directTransaction(async (client) => {
    await client.$executeRaw`SELECT pg_advisory_xact_lock_shared(${PUZZLE_LOCK})`;
    // In one order, so that two uploads with puzzles in common cannot deadlock.
    await client.$executeRaw`
      INSERT INTO puzzles (hash, body, facts)
      SELECT * FROM json_to_recordset(${batch.puzzles}::text::json) AS p (hash text, body text, facts json)
      ORDER BY hash COLLATE "C"
      ON CONFLICT DO NOTHING`;
    await client.$executeRaw`
      INSERT INTO entries (collection_id, position, file, index, line, title, hash, message, warnings, duplicate_of)
      SELECT ${id}::int, * FROM json_to_recordset(${batch.entries}::text::json) AS e (
        "position" int, file text, index int, line int, title text, hash text, message text, warnings json,
        "duplicateOf" int)`;
    await touch(client, id);
  });
}

export async function appendUploadChunks(database: Database, id: number, chunks: UploadChunk[]): Promise<void> {
  await database.transaction(async (client) => {
    await client.uploadChunk.createMany({ data: chunks.map((chunk) => ({ ...chunk, collectionId: id })) });
    await touch(client, id);
  });
}

/** Leaves what an ingest wrote to the purge. */
export async function abandonCollection(database: Database, id: number): Promise<void> {
  await database.prisma.collection.updateMany({ where: { id, state: "ingesting" }, data: { state: "deleted" } });
}

/** The collection that an earlier request with this key made. */
export async function findRepeatedUpload(database: Database, identity: RequestIdentity): Promise<Collection | null> {
  const { idempotencyKey } = identity;
  if (idempotencyKey === null) return null;
  const row = madeBySameRequest(await database.prisma.collection.findUnique({ where: { idempotencyKey } }), identity);
  return row && toCollection(row);
}

/** The newest collection that was made from the same files. */
export async function findIdenticalUpload(database: Database, requestDigest: string): Promise<Collection | null> {
  const where = { requestDigest, state: "ready" };
  const row = await database.prisma.collection.findFirst({ where, orderBy: { id: "desc" } });
  return row && toCollection(row);
}

/** Makes the collection visible, unless a request with the same key has got there first. */
export async function publishCollection(
  database: Database,
  id: number,
  totals: IngestTotals,
  identity: RequestIdentity,
): Promise<Collection> {
  if (totals.total >= ENTRIES_WORTH_ANALYSING) {
    await database.prisma.$executeRaw`ANALYZE entries (collection_id, "position")`;
  }
  try {
    const data = { ...totals, ...identity, state: "ready" };
    return toCollection(await database.prisma.collection.update({ where: { id, state: "ingesting" }, data }));
  } catch (error) {
    const earlier = isUniqueViolation(error) && (await findRepeatedUpload(database, identity));
    if (!earlier) throw error;
    await abandonCollection(database, id);
    return earlier;
  }
}
