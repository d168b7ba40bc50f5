// What each collection, run and owner takes on disk. A collection and a run that has ended never change, so each is
// measured once, from the rows that it has in every table of the schema.
import { type Page, Usage, type UsageQuery } from "@solveyard/contracts";
import { z } from "zod";
import { empty, join, raw, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toCursor } from "../database/paging.ts";
import { ROWS_PER_RANGE, rangesOf } from "../database/ranges.ts";
import { TABLES } from "../generated/tables.ts";
import { atOnce, type TaskRunner } from "./tasks.ts";

/** A row's header, and its share of the indexes. */
const ROW_OVERHEAD_BYTES = 60;

/** Looking for a subject in every table costs about as much as reading this many rows. */
const LEAST_ROWS = 10;

/** The tables whose rows belong to a run or to a collection, by the column that says so. */
const OWNER_COLUMNS = { runs: "run_id", collections: "collection_id" } as const;
type Owner = keyof typeof OWNER_COLUMNS;

const Unmeasured = z.object({ id: z.number(), positions: z.number(), total: z.number(), ended: z.boolean() });
type Unmeasured = z.infer<typeof Unmeasured>;

const Size = z.object({ id: z.number(), bytes: z.number() });
type Size = z.infer<typeof Size>;

function columnsOf(table: string): readonly string[] {
  return TABLES.find(({ name }) => name === table)?.columns ?? [];
}

/** The stored size of a row `t`, after Postgres has compressed it. */
function sizeOfRow(table: string): Sql {
  return raw(
    [ROW_OVERHEAD_BYTES, ...columnsOf(table).map((column) => `coalesce(pg_column_size(t."${column}"), 0)`)].join(" + "),
  );
}

/** An entry also answers for its puzzle, so a puzzle that several collections list counts in each of them. */
function sizeWithPuzzle(): Sql {
  return sql`${sizeOfRow("entries")} + coalesce((SELECT ${sizeOfRow("puzzles")}
    FROM (SELECT t.hash WHERE t.duplicate_of IS NULL) listed JOIN puzzles t USING (hash)), 0)`;
}

/** Conditions that cut a large subject's rows in one table into parts for one statement each. */
async function* partsOf(database: Database, owner: Owner, table: string, subject: Unmeasured): AsyncIterable<Sql> {
  if (!columnsOf(table).includes("position")) return yield empty;
  const spread = { runId: subject.id, table: owner === "runs" ? table : null, weight: 1 };
  for await (const [first, last] of rangesOf(database, [spread], [1, subject.positions]))
    yield sql`AND position BETWEEN ${first} AND ${last}`;
}

function tablesOf(owner: Owner): string[] {
  return TABLES.filter(
    ({ name, columns }) =>
      columns.includes(OWNER_COLUMNS[owner]) && name !== "runs" && (owner === "runs" || !columns.includes("run_id")),
  ).map(({ name }) => name);
}

/** What each subject takes in these tables, in one statement. */
function sizesIn(
  database: Database,
  owner: Owner,
  tables: readonly string[],
  subjects: readonly Unmeasured[],
  part: Sql = empty,
): Promise<Size[]> {
  const sums = tables.map(
    (table) => sql`(SELECT coalesce(sum(${table === "entries" ? sizeWithPuzzle() : sizeOfRow(table)}), 0)
      FROM ${raw(table)} t WHERE ${raw(OWNER_COLUMNS[owner])} = subject.id ${part})`,
  );
  return database.bulk.rows(
    Size,
    sql`SELECT id, ${join(sums, " + ")} AS bytes FROM unnest(${subjects.map(({ id }) => id)}::int[]) subject (id)`,
  );
}

/** Groups subjects so that each group has a range's worth of rows at most, unless it is a single subject. */
function* groupsOf(subjects: readonly Unmeasured[]): Iterable<Unmeasured[]> {
  let group: Unmeasured[] = [];
  let rows = 0;
  for (const subject of subjects) {
    const weight = Math.max(subject.total, LEAST_ROWS);
    if (group.length > 0 && rows + weight > ROWS_PER_RANGE) {
      yield group;
      [group, rows] = [[], 0];
    }
    group.push(subject);
    rows += weight;
  }
  if (group.length > 0) yield group;
}

async function measure(database: Database, owner: Owner, group: readonly Unmeasured[]): Promise<Size[]> {
  const [subject] = group;
  if (subject.total <= ROWS_PER_RANGE) return sizesIn(database, owner, tablesOf(owner), group);
  let bytes = 0;
  for (const table of tablesOf(owner)) {
    for await (const part of partsOf(database, owner, table, subject))
      bytes += (await sizesIn(database, owner, [table], group, part))[0].bytes;
  }
  return [{ id: subject.id, bytes }];
}

/** Stores the sizes of the subjects that have ended, and gives those of the others. */
async function measureAndStore(database: Database, owner: Owner, group: readonly Unmeasured[]): Promise<Size[]> {
  const sizes = await measure(database, owner, group);
  const ended = new Set(group.filter((subject) => subject.ended).map(({ id }) => id));
  const final = sizes.filter(({ id }) => ended.has(id));
  await database.bulk.run(sql`UPDATE ${raw(owner)} t SET disk_bytes = size.bytes
    FROM ${tableOf(final)} size (id, bytes) WHERE t.id = size.id`);
  return sizes.filter(({ id }) => !ended.has(id));
}

function tableOf(sizes: readonly Size[]): Sql {
  return sql`unnest(${sizes.map(({ id }) => id)}::int[], ${sizes.map(({ bytes }) => bytes)}::bigint[])`;
}

/**
 * Measures what has not been measured, and gives the present sizes of the runs that have not ended. The upkeep passes
 * `idle`, which leaves out whatever is unfinished or so new that somebody may be waiting to export it. It also makes
 * each subject a task of its own, so that a bad one is set aside alone.
 */
export async function measureDiskUse(
  database: Database,
  idle?: AbortSignal,
  runTask: TaskRunner = atOnce,
): Promise<Size[]> {
  const settled = (time: string): Sql => (idle ? sql`AND ${raw(time)} < now() - interval '1 minute'` : empty);
  const waiting = {
    collections: sql`SELECT id, total AS positions, total, true AS ended FROM collections
      WHERE disk_bytes IS NULL AND state = 'ready' ${settled("touched_at")} ORDER BY id`,
    runs: sql`SELECT r.id, c.total AS positions, r.total, r.finished_at IS NOT NULL AS ended
      FROM runs r JOIN collections c ON c.id = r.collection_id
      WHERE r.disk_bytes IS NULL AND r.state NOT IN ('preparing', 'deleted') ${settled("r.finished_at")} ORDER BY r.id`,
  };
  const growing: Size[] = [];
  for (const owner of ["collections", "runs"] as const) {
    const subjects = await database.bulk.rows(Unmeasured, waiting[owner]);
    for (const group of idle ? subjects.map((subject) => [subject]) : groupsOf(subjects)) {
      if (idle?.aborted) return growing;
      await runTask(owner === "runs" ? "measuring run" : "measuring collection", group[0].id, async () => {
        growing.push(...(await measureAndStore(database, owner, group)));
      });
    }
  }
  return growing;
}

/** How the parts, which are collections without their runs and runs, add up to each kind of line. */
const GROUPINGS = {
  collection: sql`collection_id::text AS id, min(name) AS name, min(collection_owner) AS owner, NULL AS label`,
  run: sql`run_id::text AS id, min(name) AS name, min(owner) AS owner, min(label) AS label`,
  owner: sql`NULL AS id, NULL AS name, owner, NULL AS label`,
};

/** The largest first. */
export async function listUsage(database: Database, query: UsageQuery): Promise<Page<Usage>> {
  const { by, owner, collectionId, limit } = query;
  const skipped = Math.max(0, readCursor(query.cursor, IntKey) ?? 0);
  const growing = await measureDiskUse(database);
  const found = await database.bulk.rows(
    Usage,
    sql`WITH parts AS (
        SELECT id AS collection_id, NULL::int AS run_id, name, owner AS collection_owner, owner, disk_bytes, deleted_at,
          NULL AS label
        FROM collections WHERE state = 'ready' AND ${by !== "run"}
        UNION ALL
        SELECT c.id, r.id, c.name, c.owner, r.owner, coalesce(r.disk_bytes, growing.bytes), r.deleted_at, r.label
        FROM runs r JOIN collections c ON c.id = r.collection_id
        LEFT JOIN ${tableOf(growing)} growing (id, bytes) ON growing.id = r.id
        WHERE r.state NOT IN ('preparing', 'deleted'))
      SELECT ${GROUPINGS[by]}, count(run_id) AS runs, coalesce(sum(disk_bytes), 0) AS bytes,
        coalesce(sum(disk_bytes) FILTER (WHERE deleted_at IS NOT NULL), 0) AS "binBytes"
      FROM parts WHERE true
        ${owner === undefined ? empty : sql`AND ${raw(by === "collection" ? "collection_owner" : "owner")} = ${owner}`}
        ${collectionId === undefined ? empty : sql`AND collection_id = ${collectionId}`}
      GROUP BY ${raw(by === "owner" ? "owner" : `${by}_id`)}
      ORDER BY bytes DESC, 1, 3 LIMIT ${limit + 1} OFFSET ${skipped}`,
  );
  return { items: found.slice(0, limit), nextCursor: found.length > limit ? toCursor(skipped + limit) : null };
}
