// Makes runs. A run is hidden while it is prepared, which may take many short transactions, and appears whole or not at all.
import { type Collection, Refusal, type Run, type RunSettings, type Ticket } from "@solveyard/contracts";
import { getCollection, VISIBLE_COLLECTION } from "../collections/collections.ts";
import { type Bulk, isUniqueViolation, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { madeBySameRequest, type RequestIdentity } from "../database/idempotency.ts";
import { dispatch } from "../work/dispatch.ts";
import { findFamilyId } from "./family.ts";
import { findRuns } from "./runs.ts";
import { type PositionFilter, storeSelection } from "./selection.ts";

/** What sets one run apart from the others that are made with it. */
export interface RunPlan extends Pick<Run, "label" | "tags" | "priority" | "maxProcesses"> {
  settings: RunSettings;
  queue: string;
}

/** What runs that are made together have in common. */
export interface RunSource extends Pick<Run, "owner" | "origin" | "selection"> {
  collection: Collection;
  parentId?: number | undefined;
}

export interface NewRuns extends RunSource {
  plans: readonly RunPlan[];
  /** Given when the runs are an experiment. */
  experiment?: { label: string | null } | undefined;
  /** The runs cover the entries that pass all of these. There are none for the selection `all`. */
  filters: readonly PositionFilter[];
  identity: RequestIdentity;
  /** Throws if the runs may not cover this many entries. */
  checkEntries(count: number): void;
}

/** Stores runs that stay hidden until `publishRuns`, and gives their ids. If that never comes, the upkeep clears them away. */
export async function beginRuns(database: Database, source: RunSource, plans: readonly RunPlan[]): Promise<number[]> {
  const { collection, owner, origin, selection, parentId } = source;
  const collectionId = Number(collection.id);
  const firstRunId = parentId && (await findFamilyId(database, parentId));
  const common = { collectionId, owner, origin, selection, parentId, firstRunId, state: "preparing", total: 0 };
  const data = plans.map(({ settings, ...plan }) => ({ ...common, ...settings, ...plan }));
  return database.transaction(async (prisma) => {
    // The update locks the collection, so whoever deletes that either sees these runs or has been seen here.
    const where = { id: collectionId, ...VISIBLE_COLLECTION };
    const { count } = await prisma.collection.updateMany({ where, data: { touchedAt: new Date() } });
    if (count === 0) throw new Refusal("not-found", "there is no such collection");
    return (await prisma.run.createManyAndReturn({ data, select: { id: true } })).map(({ id }) => id);
  });
}

/** Leaves what was prepared to the purge. */
export async function abandonRuns(database: Database, ids: number[]): Promise<void> {
  const data = { state: "deleted", deletedAt: new Date() };
  await database.prisma.run.updateMany({ where: { id: { in: ids }, state: "preparing" }, data });
}

/**
 * Makes prepared runs visible, in a transaction whose caller then sets their state and total. The first run carries the
 * request's identity, so a repeated request fails here with a unique violation.
 */
export async function publishRuns(
  bulk: Bulk,
  collectionId: number,
  ids: number[],
  identity: RequestIdentity,
): Promise<void> {
  const held = await bulk.run(sql`SELECT FROM collections WHERE id = ${collectionId} AND deleted_at IS NULL FOR SHARE`);
  if (held === 0) throw new Refusal("not-found", "there is no such collection");
  const published = await bulk.run(sql`
    UPDATE runs SET state = 'queued', request_digest = ${identity.requestDigest},
      idempotency_key = CASE WHEN id = ${ids[0]} THEN ${identity.idempotencyKey} END
    WHERE id = ANY (${ids}::int[]) AND state = 'preparing'`);
  if (published < ids.length) throw new Error("a run's preparation stood still for so long that it was given up");
}

async function queueRuns(bulk: Bulk, wanted: NewRuns, ids: number[], entries: number): Promise<Ticket[]> {
  const collectionId = Number(wanted.collection.id);
  await publishRuns(bulk, collectionId, ids, wanted.identity);
  if (wanted.experiment) {
    await bulk.run(sql`
      WITH made AS (INSERT INTO experiments (collection_id, owner, label)
        VALUES (${collectionId}, ${wanted.owner}, ${wanted.experiment.label}) RETURNING id)
      UPDATE runs SET experiment_id = made.id FROM made WHERE runs.id = ANY (${ids}::int[])`);
  }
  await bulk.run(sql`
    WITH sized AS (UPDATE runs SET total = ${entries} * repeats WHERE id = ANY (${ids}::int[]) RETURNING id, total)
    INSERT INTO slices (run_id, first_task, end_task, state) SELECT id, 0, total, 'pending' FROM sized ORDER BY id`);
  return dispatch(bulk);
}

/** The runs that this owner's earlier request with this key made, if there was one. */
export async function findRepeatedRuns(database: Database, identity: RequestIdentity): Promise<Run[] | null> {
  if (identity.idempotencyKey === null) return null;
  const { idempotencyKey, owner } = identity;
  const first = madeBySameRequest(await database.prisma.run.findFirst({ where: { idempotencyKey, owner } }), identity);
  if (!first) return null;
  return findRuns(database, first.experimentId ? { experimentId: first.experimentId } : { id: first.id });
}

/** Stores runs, and gives the jobs to queue for them. A repeated request gets the runs that it made before. */
export async function createRuns(database: Database, wanted: NewRuns): Promise<{ runs: Run[]; tickets: Ticket[] }> {
  const { collection, filters, identity } = wanted;
  const repeated = await findRepeatedRuns(database, identity);
  if (repeated) return { runs: repeated, tickets: [] };
  const ids: number[] = [];
  try {
    ids.push(...(await beginRuns(database, wanted, wanted.plans)));
    const entries =
      filters.length > 0 ? await storeSelection(database, ids, collection.total, filters) : collection.total;
    wanted.checkEntries(entries);
    const tickets = await database.bulkTransaction((bulk) => queueRuns(bulk, wanted, ids, entries));
    return { runs: await findRuns(database, { id: { in: ids } }), tickets };
  } catch (error) {
    await abandonRuns(database, ids);
    // A collection that has been deleted meanwhile is the cause, whichever step failed.
    await getCollection(database, Number(collection.id));
    const earlier = isUniqueViolation(error) && (await findRepeatedRuns(database, identity));
    if (!earlier) throw error;
    return { runs: earlier, tickets: [] };
  }
}
