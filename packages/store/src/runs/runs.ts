// Reads and changes runs.
import { IdInput, type Page, Run, type RunChange, type RunQuery, RunSettings } from "@solveyard/contracts";
import { type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { ifGiven, newestIds } from "../database/paging.ts";
import { anyContains } from "../database/searching.ts";
import type { Prisma, Run as RunRow } from "../generated/client.ts";
import { missingRun } from "../housekeeping/missing.ts";

export const WITH_COLLECTION = {
  collection: { select: { name: true, kind: true, total: true, invalid: true, duplicates: true, baselineRunId: true } },
} as const;

/** Holds for a run that users can see: it is whole, and neither in the bin nor awaiting the purge. */
export const VISIBLE_RUN = { deletedAt: null, state: { not: "preparing" } } as const;

type RunWithCollection = Prisma.RunGetPayload<{ include: typeof WITH_COLLECTION }>;

/** The columns that hold one of a few words. */
const RunWords = Run.pick({ state: true, origin: true, selection: true, priority: true });

export function settingsOf(row: RunRow): RunSettings {
  const { solver, timeLimitMs, memoryLimitMb, repeats, race, threads, revision } = row;
  const stateLimit = row.stateLimit === null ? null : Number(row.stateLimit);
  const options = RunSettings.shape.options.parse(row.options);
  return {
    solver,
    options,
    timeLimitMs,
    memoryLimitMb,
    stateLimit,
    seed: Number(row.seed),
    repeats,
    race,
    threads,
    revision,
  };
}

/** `waiting` is left null: it depends on more than the store. */
export function toRun(row: RunWithCollection): Run {
  const { solved, unsolvable, invalid, error, rejected, total } = row;
  const stored = solved + unsolvable + row.gaveUp + invalid + error + rejected;
  const cancelled = row.state === "cancelled" ? total - stored : 0;
  return {
    id: String(row.id),
    collectionId: String(row.collectionId),
    collectionName: row.collection.name,
    collectionSize: row.collection.total - row.collection.invalid - row.collection.duplicates,
    kind: row.collection.kind,
    owner: row.owner,
    parentId: row.parentId?.toString() ?? null,
    experimentId: row.experimentId?.toString() ?? null,
    baseline: row.collection.baselineRunId === row.id,
    label: row.label,
    tags: row.tags,
    ...settingsOf(row),
    ...RunWords.parse(row),
    maxProcesses: row.maxProcesses,
    paused: row.paused,
    pausedAt: row.pausedAt?.toISOString() ?? null,
    pausedMs: row.pausedMs,
    solverVersions: row.solverVersions,
    machines: row.machines,
    waiting: null,
    incomplete: row.state !== "finished" || error > 0,
    total,
    done: stored + cancelled,
    counts: { solved, unsolvable, "gave-up": row.gaveUp, invalid, cancelled, error, rejected },
    cpuMs: Number(row.cpuUs) / 1000,
    decidedCpuMs: Number(row.decidedCpuUs) / 1000,
    explored: Number(row.explored),
    createdAt: row.createdAt.toISOString(),
    startedAt: row.startedAt?.toISOString() ?? null,
    finishedAt: row.finishedAt?.toISOString() ?? null,
    deletedAt: row.deletedAt?.toISOString() ?? null,
  };
}

export async function getRun(database: Database, id: number): Promise<Run> {
  const row = await database.prisma.run.findFirst({ where: { id, ...VISIBLE_RUN }, include: WITH_COLLECTION });
  if (!row) throw await missingRun(database, id);
  return toRun(row);
}

/** Those of these runs that are visible, the oldest first. */
export async function findRuns(database: Database, where: Prisma.RunWhereInput): Promise<Run[]> {
  const wanted = { where: { ...where, ...VISIBLE_RUN }, include: WITH_COLLECTION, orderBy: { id: "asc" } } as const;
  return (await database.prisma.run.findMany(wanted)).map(toRun);
}

const LISTED_RUNS = sql`(SELECT r.*, c.name AS collection_name, c.kind, c.deleted_at IS NOT NULL AS collection_binned
  FROM runs r JOIN collections c ON c.id = r.collection_id) runs`;

/** A run that went to the bin with its collection is listed through that collection. */
const IN_BIN = sql`deleted_at IS NOT NULL AND state <> 'deleted' AND NOT collection_binned`;

/** The same as `runName`. */
const RUN_NAME = sql`('Run ' || id || coalesce(' (' || label || ')', ''))`;

/** A number finds the run that has it, and not those whose numbers only begin or end with it. */
function mentioning(text: string): Sql {
  const [, id] = /^(?:run\s*)?#?(\d+)$/i.exec(text.trim()) ?? [];
  const others = [sql`solver`, sql`collection_name`, sql`array_to_string(tags, ' ')`];
  if (id === undefined) return anyContains([RUN_NAME, ...others], text);
  return sql`(id = ${IdInput.parse(id)} OR ${anyContains([sql`label`, ...others], text)})`;
}

/** The newest first. */
export async function listRuns(database: Database, query: RunQuery): Promise<Page<Run>> {
  const listed = sql`${LISTED_RUNS} WHERE ${query.deleted ? IN_BIN : sql`deleted_at IS NULL AND state <> 'preparing'`}
    ${ifGiven(query.ids, (ids) => sql`id = ANY (${ids}::int[])`)}
    ${ifGiven(query.collectionId, (id) => sql`collection_id = ${id}`)}
    ${ifGiven(query.parentId, (id) => sql`parent_id = ${id}`)}
    ${ifGiven(query.experimentId, (id) => sql`experiment_id = ${id}`)}
    ${ifGiven(query.state, (state) => sql`state = ${state}`)}
    ${ifGiven(query.owner, (owner) => sql`owner = ${owner}`)}
    ${ifGiven(query.kind, (kind) => sql`kind = ${kind}`)}
    ${ifGiven(query.tag, (tag) => sql`${tag} = ANY (tags)`)}
    ${ifGiven(query.q, mentioning)}`;
  const { items, nextCursor } = await newestIds(database.bulk, listed, query);
  const found = await database.prisma.run.findMany({
    where: { id: { in: items }, state: { not: "deleted" } },
    include: WITH_COLLECTION,
    orderBy: { id: "desc" },
  });
  return { items: found.map(toRun), nextCursor };
}

export async function changeRun(database: Database, id: number, change: RunChange): Promise<Run> {
  await database.prisma.run.updateMany({ where: { id, ...VISIBLE_RUN }, data: change });
  return getRun(database, id);
}
