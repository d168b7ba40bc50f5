// Collections with one name and kind are versions of one suite, so that adding a level loses neither baseline nor history.
import { historyItem } from "@solveyard/analysis";
import type { Collection, HistoryItem, HistoryQuery, Page, Run, Suggestion, Suite } from "@solveyard/contracts";
import { MAX_PAGE_SIZE } from "@solveyard/contracts";
import { z } from "zod";
import { getCollection, toCollection, VISIBLE_COLLECTION } from "../collections/collections.ts";
import { empty, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toPage } from "../database/paging.ts";
import type { Prisma } from "../generated/client.ts";
import { toRun, VISIBLE_RUN, WITH_COLLECTION } from "../runs/runs.ts";
import { discountedOf } from "./discounted.ts";

/** The solutions stored in an uploaded file are kept as a run, but nobody ran them. */
const MADE_BY_SOMEONE = { ...VISIBLE_RUN, selection: { not: "stored" } } as const;

/** A run that can stand for its suite: it has ended, and was not confined to some of the puzzles. */
const WHOLE_RUN = { deletedAt: null, state: "finished", selection: "all" } as const;

type Member = Pick<Run, "collectionId" | "collectionName" | "kind">;

function memberOf({ id, name, kind }: Collection): Member {
  return { collectionId: id, collectionName: name, kind };
}

function inSuite({ collectionName, kind }: Member): Prisma.CollectionWhereInput {
  return { name: collectionName, kind, ...VISIBLE_COLLECTION };
}

async function latestRun(database: Database, where: Prisma.RunWhereInput): Promise<Run | null> {
  const row = await database.prisma.run.findFirst({ where, include: WITH_COLLECTION, orderBy: { id: "desc" } });
  return row && toRun(row);
}

/** The run that a collection has pinned, or else the one that the latest version of its suite with a pin has. */
export async function findBaseline(database: Database, member: Member): Promise<Run | null> {
  const pins = await database.prisma.collection.findMany({
    where: { ...inSuite(member), baselineRunId: { not: null } },
    select: { id: true, baselineRunId: true },
    orderBy: { id: "desc" },
  });
  const own = pins.filter(({ id }) => String(id) === member.collectionId);
  for (const { baselineRunId } of [...own, ...pins]) {
    const run = await latestRun(database, { id: baselineRunId ?? 0, ...MADE_BY_SOMEONE });
    if (run) return run;
  }
  return null;
}

export async function getSuite(database: Database, collectionId: number): Promise<Suite> {
  const member = memberOf(await getCollection(database, collectionId));
  const versions = await database.prisma.collection.findMany({
    where: inSuite(member),
    orderBy: { id: "desc" },
    take: MAX_PAGE_SIZE,
  });
  return { versions: versions.map(toCollection), baseline: await findBaseline(database, member) };
}

/** Reads only the counters of one page of runs, and those of their `unsolvable` results that the checker has not confirmed. */
export async function listHistory(
  database: Database,
  collectionId: number,
  { solver, order, limit, cursor, trustClaims }: HistoryQuery,
): Promise<Page<HistoryItem>> {
  const member = memberOf(await getCollection(database, collectionId));
  const baseline = await findBaseline(database, member);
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

async function suggestionFor(database: Database, head: Run): Promise<Suggestion | null> {
  const baseline = await findBaseline(database, head);
  if (baseline && baseline.id !== head.id) return { base: baseline, head, baseline: true };
  const before = await latestRun(database, { ...WHOLE_RUN, collection: inSuite(head), id: { lt: Number(head.id) } });
  return before && { base: before, head, baseline: false };
}

export interface SuiteChoice {
  /** Only this collection's suite. */
  collectionId?: number | undefined;
  /** Only suites that have pinned a baseline. */
  pinned?: boolean;
  limit: number;
}

/** For each of the suites that were run last: its latest whole run, against its baseline or else the run before. */
export async function suggestComparisons(database: Database, choice: SuiteChoice): Promise<Suggestion[]> {
  const only = choice.collectionId === undefined ? null : await getCollection(database, choice.collectionId);
  const latest = await database.bulk.rows(
    z.object({ id: z.number() }),
    sql`SELECT max(r.id) AS id FROM collections c
      LEFT JOIN runs r ON r.collection_id = c.id AND r.deleted_at IS NULL AND r.state = 'finished' AND r.selection = 'all'
      WHERE c.state = 'ready' AND c.deleted_at IS NULL ${only ? sql`AND c.name = ${only.name} AND c.kind = ${only.kind}` : empty}
      GROUP BY c.name, c.kind
      HAVING max(r.id) <> max(c.baseline_run_id)
        ${choice.pinned ? empty : sql`OR count(r.id) > 1`}
      ORDER BY 1 DESC LIMIT ${choice.limit}`,
  );
  const suggestions: Suggestion[] = [];
  for (const { id } of latest) {
    const head = await latestRun(database, { id, ...WHOLE_RUN });
    const suggestion = head && (await suggestionFor(database, head));
    if (suggestion) suggestions.push(suggestion);
  }
  return suggestions;
}
