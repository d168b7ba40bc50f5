// Reads and changes collections.
import { type Collection, type CollectionChange, type CollectionQuery, type Page, Refusal } from "@solveyard/contracts";
import { z } from "zod";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { ifGiven, newestIds } from "../database/paging.ts";
import { anyContains } from "../database/searching.ts";
import type { Collection as CollectionRow } from "../generated/client.ts";
import { missingCollection } from "../housekeeping/missing.ts";
import { VISIBLE_RUN } from "../runs/runs.ts";

/** Holds for a collection that users can see: it is whole, and neither in the bin nor awaiting the purge. */
export const VISIBLE_COLLECTION = { state: "ready", deletedAt: null } as const;

export function toCollection(row: CollectionRow): Collection {
  const { name, kind, total, invalid, duplicates, warnings, owner, notation, encoding, symbols } = row;
  return {
    id: String(row.id),
    ...{ name, kind, total, invalid, duplicates, warnings, owner, notation, encoding, symbols },
    baselineRunId: row.baselineRunId?.toString() ?? null,
    createdAt: row.createdAt.toISOString(),
    deletedAt: row.deletedAt?.toISOString() ?? null,
  };
}

export async function getCollection(database: Database, id: number): Promise<Collection> {
  const row = await database.prisma.collection.findFirst({ where: { id, ...VISIBLE_COLLECTION } });
  if (!row) throw await missingCollection(database, id);
  return toCollection(row);
}

/** The newest first. */
export async function listCollections(database: Database, query: CollectionQuery): Promise<Page<Collection>> {
  const listed = sql`collections WHERE state = 'ready' AND (deleted_at IS NOT NULL) = ${Boolean(query.deleted)}
    ${ifGiven(query.owner, (owner) => sql`owner = ${owner}`)} ${ifGiven(query.q, (q) => anyContains([sql`name`], q))}`;
  const { items, nextCursor } = await newestIds(database.bulk, listed, query);
  const found = await database.prisma.collection.findMany({ where: { id: { in: items } }, orderBy: { id: "desc" } });
  return { items: found.map(toCollection), nextCursor };
}

export function changeCollection(database: Database, id: number, change: CollectionChange): Promise<Collection> {
  return database.transaction(async (prisma) => {
    // The update comes first because it locks the collection. Deleting a run takes the same lock, so the run that is
    // checked below cannot go to the bin until this transaction has ended.
    const where = { id, ...VISIBLE_COLLECTION };
    const [row] = await prisma.collection.updateManyAndReturn({ where, data: { ...change, touchedAt: new Date() } });
    if (!row) throw new Refusal("not-found", "there is no such collection");
    if (change.baselineRunId === null) {
      // The pin of an older version of the suite would otherwise hold again.
      const older = { name: row.name, kind: row.kind, owner: row.owner, id: { lt: id }, baselineRunId: { not: null } };
      await prisma.collection.updateMany({ where: older, data: { baselineRunId: null } });
    }
    if (typeof change.baselineRunId === "number") {
      const run = await prisma.run.findFirst({ where: { id: change.baselineRunId, ...VISIBLE_RUN } });
      if (!run) throw new Refusal("not-found", "there is no such run");
      if (run.collectionId !== id) throw new Refusal("invalid", "a baseline must be a run of this collection");
      if (run.selection === "stored")
        throw new Refusal("invalid", "the solutions in the uploaded files cannot be a baseline");
    }
    return toCollection(row);
  });
}

/** False only for a store that has never been used. */
export async function hasEverHeldCollections(database: Database): Promise<boolean> {
  const row = await database.bulk.first(
    z.object({ is_called: z.boolean() }),
    sql`SELECT is_called FROM collections_id_seq`,
  );
  return row?.is_called === true;
}
