// Reads and changes runs.
import { IdInput, type Page, Refusal, Run, type RunChange, type RunQuery, RunSettings } from "@solveyard/contracts";
import type { Database } from "../database/database.ts";
import { containing, IntKey, readCursor, toPage } from "../database/paging.ts";
import type { Prisma, Run as RunRow } from "../generated/client.ts";

export const WITH_COLLECTION = {
  collection: { select: { name: true, kind: true, total: true, invalid: true, duplicates: true, baselineRunId: true } },
} as const;

/** Holds for a run that users can see: it is whole, and neither in the bin nor awaiting the purge. */
export const VISIBLE_RUN = { deletedAt: null, state: { not: "preparing" } } as const;

/** A run that went to the bin with its collection is listed through that collection. */
const RUN_IN_BIN = { deletedAt: { not: null }, state: { not: "deleted" }, collection: { deletedAt: null } } as const;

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
  if (!row) throw new Refusal("not-found", "there is no such run");
  return toRun(row);
}

function mentioning(text: string): Prisma.RunWhereInput {
  const part = containing(text);
  return {
    OR: [{ id: IdInput.parse(text.trim()) }, { label: part }, { solver: part }, { collection: { name: part } }],
  };
}

/** The newest first. */
export async function listRuns(database: Database, query: RunQuery): Promise<Page<Run>> {
  const { collectionId, parentId, experimentId, state, owner, kind, tag, q } = query;
  const conditions: Prisma.RunWhereInput[] = [
    query.deleted ? RUN_IN_BIN : VISIBLE_RUN,
    { id: { lt: readCursor(query.cursor, IntKey) ?? undefined }, collectionId, parentId, experimentId, state, owner },
    kind === undefined ? {} : { collection: { kind } },
    tag === undefined ? {} : { tags: { has: tag } },
    q === undefined ? {} : mentioning(q),
  ];
  const found = await database.prisma.run.findMany({
    where: { AND: conditions },
    include: WITH_COLLECTION,
    orderBy: { id: "desc" },
    take: query.limit + 1,
  });
  return toPage(found, query.limit, (row) => row.id, toRun);
}

export async function changeRun(database: Database, id: number, change: RunChange): Promise<Run> {
  await database.prisma.run.updateMany({ where: { id, ...VISIBLE_RUN }, data: change });
  return getRun(database, id);
}
