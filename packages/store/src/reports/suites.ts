// Collections with one name, kind and owner are versions of one suite, so that adding a level loses neither baseline nor history.
import { historyItem } from "@solveyard/analysis";
import type { Collection, HistoryItem, HistoryQuery, Page, Run, Suggestion, Suite, Trust } from "@solveyard/contracts";
import { MAX_PAGE_SIZE } from "@solveyard/contracts";
import { z } from "zod";
import { getCollection, toCollection, VISIBLE_COLLECTION } from "../collections/collections.ts";
import { empty, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toPage } from "../database/paging.ts";
import type { Prisma } from "../generated/client.ts";
import { getRun, toRun, VISIBLE_RUN, WITH_COLLECTION } from "../runs/runs.ts";
import { discountedOf } from "./discounted.ts";

/** The solutions stored in an uploaded file are kept as a run, but nobody ran them. */
const MADE_BY_SOMEONE = { ...VISIBLE_RUN, selection: { not: "stored" } } as const;

/** A run that can stand for its suite: it has ended, and was not confined to some of the puzzles. */
const WHOLE_RUN = { deletedAt: null, state: "finished", selection: "all" } as const;

const IS_WHOLE = sql`r.deleted_at IS NULL AND r.state = 'finished' AND r.selection = 'all'`;

const IdRow = z.object({ id: z.number() });

type Member = Pick<Collection, "id" | "name" | "kind" | "owner">;

function inSuite({ name, kind, owner }: Member): Prisma.CollectionWhereInput {
  return { name, kind, owner, ...VISIBLE_COLLECTION };
}

/** The same, for a collection `c`. */
function isInSuite({ name, kind, owner }: Member): Sql {
  return sql`c.name = ${name} AND c.kind = ${kind} AND c.owner IS NOT DISTINCT FROM ${owner}
    AND c.state = 'ready' AND c.deleted_at IS NULL`;
}

async function latestRun(database: Database, where: Prisma.RunWhereInput): Promise<Run | null> {
  const row = await database.prisma.run.findFirst({ where, include: WITH_COLLECTION, orderBy: { id: "desc" } });
  return row && toRun(row);
}

/** The run that a collection has pinned, or else the one that the latest version of its suite with a pin has. */
async function baselineOf(database: Database, member: Member): Promise<Run | null> {
  const pins = await database.prisma.collection.findMany({
    where: { ...inSuite(member), baselineRunId: { not: null } },
    select: { id: true, baselineRunId: true },
    orderBy: { id: "desc" },
  });
  const own = pins.filter(({ id }) => String(id) === member.id);
  for (const { baselineRunId } of [...own, ...pins]) {
    const run = await latestRun(database, { id: baselineRunId ?? 0, ...MADE_BY_SOMEONE });
    if (run) return run;
  }
  return null;
}

/** A run belongs to the suite of its collection, whoever started it. */
export async function findBaseline(database: Database, run: Run): Promise<Run | null> {
  return baselineOf(database, await getCollection(database, Number(run.collectionId)));
}

/**
 * Holds for a run `r` of the baseline's solver and options. A run records every option that its solver has, so one that
 * only one of the two has was added or removed by a commit, and that commit must still be judged.
 */
function likeBaseline({ solver, options }: Run): Sql {
  return sql`r.solver = ${solver} AND NOT EXISTS (
    SELECT FROM jsonb_each(${JSON.stringify(options)}::text::jsonb) pinned WHERE r.options::jsonb -> pinned.key <> pinned.value)`;
}

/** Whether a run is judged against this baseline where nobody names the two. */
export async function isSuccessor(database: Database, run: Run, baseline: Run): Promise<boolean> {
  const query = sql`SELECT id FROM runs r WHERE id = ${Number(run.id)} AND ${likeBaseline(baseline)}`;
  return (await database.bulk.first(IdRow, query)) !== undefined;
}

export async function getSuite(database: Database, collectionId: number): Promise<Suite> {
  const member = await getCollection(database, collectionId);
  const versions = await database.prisma.collection.findMany({
    where: inSuite(member),
    orderBy: { id: "desc" },
    take: MAX_PAGE_SIZE,
  });
  return { versions: versions.map(toCollection), baseline: await baselineOf(database, member) };
}

/** Reads only the counters of one page of runs, and those of their `unsolvable` results that the checker has not confirmed. */
export async function listHistory(
  database: Database,
  collectionId: number,
  { solver, order, limit, cursor, trustClaims }: HistoryQuery,
): Promise<Page<HistoryItem>> {
  const member = await getCollection(database, collectionId);
  const baseline = await baselineOf(database, member);
  const after = readCursor(cursor, IntKey) ?? undefined;
  const found = await database.prisma.run.findMany({
    where: {
      ...MADE_BY_SOMEONE,
      collection: inSuite(member),
      solver,
      id: order === "asc" ? { gt: after } : { lt: after },
    },
    include: WITH_COLLECTION,
    orderBy: { id: order },
    take: limit + 1,
  });
  const page = toPage(found, limit, (row) => row.id, toRun);
  const items: HistoryItem[] = [];
  for (const run of page.items)
    items.push(historyItem(run, baseline?.id ?? null, await discountedOf(database, run, { trustClaims })));
  return { ...page, items };
}

/** One run's scores, as its suite's history has them. */
export async function scoreRun(database: Database, id: number, trust: Trust): Promise<HistoryItem> {
  const run = await getRun(database, id);
  const baseline = await findBaseline(database, run);
  return historyItem(run, baseline?.id ?? null, await discountedOf(database, run, trust));
}

/**
 * The latest whole run that follows a baseline. Only the runs of the suite's owner and of the baseline's count, so that
 * no other member's can hide a regression or raise one.
 */
async function latestSuccessor(database: Database, member: Member, baseline: Run): Promise<Run | null> {
  const found = await database.bulk.first(
    IdRow,
    sql`SELECT r.id FROM collections c JOIN runs r ON r.collection_id = c.id
      WHERE ${isInSuite(member)} AND c.id >= ${Number(baseline.collectionId)} AND ${IS_WHOLE} AND r.id > ${Number(baseline.id)}
        AND ${likeBaseline(baseline)} AND (r.owner IS NOT DISTINCT FROM c.owner OR r.owner IS NOT DISTINCT FROM ${baseline.owner})
      ORDER BY r.id DESC LIMIT 1`,
  );
  return found ? latestRun(database, { id: found.id, ...WHOLE_RUN }) : null;
}

async function againstBaseline(database: Database, newest: Member): Promise<Suggestion | null> {
  const base = await baselineOf(database, newest);
  const head = base && (await latestSuccessor(database, newest, base));
  return head && { base, head, baseline: true };
}

async function againstRunBefore(database: Database, member: Member): Promise<Suggestion | null> {
  const runs = { ...WHOLE_RUN, collection: inSuite(member) };
  const head = await latestRun(database, runs);
  const base = head && (await latestRun(database, { ...runs, id: { lt: Number(head.id) } }));
  return base && { base, head, baseline: false };
}

export interface SuiteChoice {
  /** Only this collection's suite. */
  collectionId?: number | undefined;
  /** Only suites that have pinned a baseline. */
  pinned?: boolean;
  limit: number;
}

/** For each of the suites that were run last: its baseline and that run's latest successor, or else its last two runs. */
export async function suggestComparisons(database: Database, choice: SuiteChoice): Promise<Suggestion[]> {
  const only = choice.collectionId === undefined ? null : await getCollection(database, choice.collectionId);
  const suites = await database.bulk.rows(
    z.object({ id: z.string(), name: z.string(), kind: z.string(), owner: z.string().nullable() }),
    sql`SELECT max(c.id)::text AS id, c.name, c.kind, c.owner FROM collections c
      LEFT JOIN runs r ON r.collection_id = c.id AND ${IS_WHOLE}
      WHERE ${only ? isInSuite(only) : sql`c.state = 'ready' AND c.deleted_at IS NULL`}
      GROUP BY c.name, c.kind, c.owner
      HAVING max(r.id) > min(c.baseline_run_id) ${choice.pinned ? empty : sql`OR count(r.id) > 1`}
      ORDER BY max(r.id) DESC LIMIT ${choice.limit}`,
  );
  const suggestions: Suggestion[] = [];
  for (const newest of suites) {
    const suggestion =
      (await againstBaseline(database, newest)) ?? (choice.pinned ? null : await againstRunBefore(database, newest));
    if (suggestion) suggestions.push(suggestion);
  }
  return suggestions;
}
