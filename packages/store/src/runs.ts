import {
  type Page,
  Refusal,
  type Run,
  type RunChange,
  type RunQuery,
  type RunSettings,
  type RunState,
} from "@solveyard/contracts";
import type { Client, Database } from "./database.ts";
import type { Run as RunRow } from "./generated/client.ts";
import { IntKey, readCursor, toPage } from "./paging.ts";

export const ACTIVE_STATES = ["queued", "running"];
export const WITH_COLLECTION = { collection: { select: { name: true, kind: true } } } as const;
const VISIBLE = { not: "deleted" };

export type RunWithCollection = RunRow & { collection: { name: string; kind: string } };

export function settingsOf(row: RunRow): RunSettings {
  const { solver, timeLimitMs, memoryLimitMb, repeats } = row;
  const stateLimit = row.stateLimit === null ? null : Number(row.stateLimit);
  const options = row.options as RunSettings["options"];
  return { solver, options, timeLimitMs, memoryLimitMb, stateLimit, seed: Number(row.seed), repeats };
}

/** `waiting` is left null: it depends on more than the store. */
export function toRun(row: RunWithCollection): Run {
  const { solved, unsolvable, invalid, error, total } = row;
  const stored = solved + unsolvable + row.gaveUp + invalid + error;
  const cancelled = row.state === "cancelled" ? total - stored : 0;
  return {
    id: String(row.id),
    collectionId: String(row.collectionId),
    collectionName: row.collection.name,
    kind: row.collection.kind,
    parentId: row.parentId === null ? null : String(row.parentId),
    label: row.label,
    tags: row.tags,
    ...settingsOf(row),
    solverVersions: row.solverVersions,
    machines: row.machines,
    state: row.state as RunState,
    waiting: null,
    incomplete: row.state !== "finished" || error > 0,
    total,
    done: stored + cancelled,
    counts: { solved, unsolvable, "gave-up": row.gaveUp, invalid, cancelled, error },
    cpuMs: Number(row.cpuUs) / 1000,
    decidedCpuMs: Number(row.decidedCpuUs) / 1000,
    explored: Number(row.explored),
    createdAt: row.createdAt.toISOString(),
    startedAt: row.startedAt?.toISOString() ?? null,
    finishedAt: row.finishedAt?.toISOString() ?? null,
  };
}

export async function getRun(database: Database, id: number): Promise<Run> {
  const row = await database.prisma.run.findFirst({ where: { id, state: VISIBLE }, include: WITH_COLLECTION });
  if (!row) throw new Refusal("not-found", "there is no such run");
  return toRun(row);
}

/** The newest first. */
export async function listRuns(database: Database, query: RunQuery): Promise<Page<Run>> {
  const before = readCursor(query.cursor, IntKey);
  const found = await database.prisma.run.findMany({
    where: {
      state: query.state ?? VISIBLE,
      ...(before === null ? {} : { id: { lt: before } }),
      ...(query.collectionId === undefined ? {} : { collectionId: query.collectionId }),
      ...(query.tag === undefined ? {} : { tags: { has: query.tag } }),
    },
    include: WITH_COLLECTION,
    orderBy: { id: "desc" },
    take: query.limit + 1,
  });
  return toPage(found, query.limit, (row) => row.id, toRun);
}

export async function changeRun(database: Database, id: number, change: RunChange): Promise<Run> {
  await database.prisma.run.updateMany({ where: { id, state: VISIBLE }, data: change });
  return getRun(database, id);
}

/** Workers stop when they find their slices gone. A run that has ended already stays as it is. */
export async function cancelRun(database: Database, id: number): Promise<Run> {
  await database.transaction(async (client) => {
    await client.$executeRaw`
      UPDATE runs SET state = 'cancelled', finished_at = now() WHERE id = ${id} AND state = ANY (${ACTIVE_STATES})`;
    await client.slice.deleteMany({ where: { runId: id } });
  });
  return getRun(database, id);
}

export async function markRunsDeleted(client: Client, run: { id: number } | { collectionId: number }): Promise<number> {
  const data = { state: "deleted", idempotencyKey: null };
  const { count } = await client.run.updateMany({ where: { ...run, state: VISIBLE }, data });
  await client.slice.deleteMany({ where: { run } });
  return count;
}

/** Hides a run at once, and leaves its rows to the purge. */
export async function deleteRun(database: Database, id: number): Promise<void> {
  await database.transaction(async (client) => {
    // The collection is locked before the run, as it is when a collection is deleted.
    await client.collection.updateMany({ where: { baselineRunId: id }, data: { baselineRunId: null } });
    if ((await markRunsDeleted(client, { id })) === 0) throw new Refusal("not-found", "there is no such run");
  });
}
