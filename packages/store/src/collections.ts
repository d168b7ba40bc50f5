import { type Collection, type CollectionChange, type Page, type PageQuery, Refusal } from "@solveyard/contracts";
import type { Database } from "./database.ts";
import type { Collection as CollectionRow } from "./generated/client.ts";
import { IntKey, readCursor, toPage } from "./paging.ts";
import { getRun, markRunsDeleted } from "./runs.ts";

export function toCollection(row: CollectionRow): Collection {
  const { name, kind, total, invalid, duplicates, warnings } = row;
  const baselineRunId = row.baselineRunId === null ? null : String(row.baselineRunId);
  const createdAt = row.createdAt.toISOString();
  return { id: String(row.id), name, kind, total, invalid, duplicates, warnings, baselineRunId, createdAt };
}

export async function getCollection(database: Database, id: number): Promise<Collection> {
  const row = await database.prisma.collection.findFirst({ where: { id, state: "ready" } });
  if (!row) throw new Refusal("not-found", "there is no such collection");
  return toCollection(row);
}

/** The newest first. */
export async function listCollections(database: Database, { limit, cursor }: PageQuery): Promise<Page<Collection>> {
  const before = readCursor(cursor, IntKey);
  const where = { state: "ready", ...(before === null ? {} : { id: { lt: before } }) };
  const found = await database.prisma.collection.findMany({ where, orderBy: { id: "desc" }, take: limit + 1 });
  return toPage(found, limit, (row) => row.id, toCollection);
}

export async function changeCollection(database: Database, id: number, change: CollectionChange): Promise<Collection> {
  const { baselineRunId } = change;
  await getCollection(database, id);
  if (typeof baselineRunId === "number" && (await getRun(database, baselineRunId)).collectionId !== String(id)) {
    throw new Refusal("invalid", "a baseline must be a run of this collection");
  }
  return toCollection(await database.prisma.collection.update({ where: { id }, data: change }));
}

/** Hides a collection and its runs at once, and leaves their rows to the purge. */
export async function deleteCollection(database: Database, id: number): Promise<void> {
  await database.transaction(async (client) => {
    const data = { state: "deleted", idempotencyKey: null };
    const { count } = await client.collection.updateMany({ where: { id, state: "ready" }, data });
    if (count === 0) throw new Refusal("not-found", "there is no such collection");
    await markRunsDeleted(client, { collectionId: id });
  });
}

/** False only for a store that has never been used. */
export async function hasEverHeldCollections(database: Database): Promise<boolean> {
  const [{ used }] = await database.prisma.$queryRaw<[{ used: boolean }]>`
    SELECT is_called AS used FROM collections_id_seq`;
  return used;
}
