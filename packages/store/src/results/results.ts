// Lists a run's results, a page at a time.
import {
  type ListedResult,
  type Page,
  type ResultChoice,
  type ResultQuery,
  type Run,
  text,
} from "@solveyard/contracts";
import { extended } from "@solveyard/solver";
import { z } from "zod";
import { type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toPage } from "../database/paging.ts";
import { AS_SOLVED, RESULT_COLUMNS, ResultRow, resultsOf, toResult } from "./result-columns.ts";
import { findKeys, type ResultKey, type SortKey } from "./result-keys.ts";

const LONGEST_SORT_VALUE = 1000;

/** A result's row, the run that it is from, and its place in the chosen order. */
export interface FoundResult {
  row: ResultRow;
  run: Run;
  key: SortKey;
}

/** Joins rows of results `r` with their entries `e`. */
function withEntries(run: Run, results: Sql): Sql {
  return sql`SELECT ${RESULT_COLUMNS}
    FROM (${results}) r,
    LATERAL (SELECT * FROM entries WHERE collection_id = ${Number(run.collectionId)} AND position = r.position OFFSET 0) e`;
}

/** Whether this is every result in input order, which one walk along an index gives. */
export function isInputOrder({ status, q, sort, order, joined }: ResultChoice): boolean {
  return status === undefined && !q && sort === "position" && order === "asc" && !joined;
}

/** The next rows of a run's results in input order. */
function resultsAfter(run: Run, after: Omit<SortKey, "value"> | null, limit: number): Sql {
  const { position = 0, repeat = 0 } = after ?? {};
  return sql`SELECT * FROM (${resultsOf(run)}) r
    WHERE position >= ${position} AND (position, repeat) > (${position}, ${repeat}) ORDER BY position, repeat LIMIT ${limit}`;
}

export async function readInInputOrder(
  database: Database,
  run: Run,
  after: SortKey | null,
  limit: number,
): Promise<FoundResult[]> {
  const rows = await database.rowsInIndexOrder(
    ResultRow,
    sql`${withEntries(run, resultsAfter(run, after, limit))} ORDER BY r.position, r.repeat`,
  );
  return rows.map((row) => ({ row, run, key: { value: 0, position: row.position, repeat: row.repeat } }));
}

/** Gives the rows in the order of their keys. */
export async function readByKeys(database: Database, keys: readonly ResultKey[]): Promise<FoundResult[]> {
  const rows = new Map<string, ResultRow>();
  for (const run of new Set(keys.map((key) => key.run))) {
    const own = keys.filter((key) => key.run === run);
    const results = sql`SELECT r.* FROM
      unnest(${own.map((key) => key.position)}::int[], ${own.map((key) => key.repeat)}::int[]) wanted (position, repeat),
      LATERAL (SELECT * FROM (${resultsOf(run)}) r WHERE position = wanted.position AND repeat = wanted.repeat OFFSET 0) r`;
    for (const row of await database.bulk.rows(ResultRow, withEntries(run, results))) {
      rows.set(`${row.position} ${row.repeat}`, row);
    }
  }
  return keys.flatMap((key) => {
    const row = rows.get(`${key.position} ${key.repeat}`);
    return row ? [{ row: key.solved ? { ...row, ...AS_SOLVED } : row, run: key.run, key }] : [];
  });
}

export function toListedResult(
  database: Database,
  { row, run }: Omit<FoundResult, "key">,
  joined: boolean,
): ListedResult {
  const result = toResult(database, row, row, run);
  // The joined view has one result for each entry, whatever the repeats.
  return joined ? extended(result, { runTotal: run.total / run.repeats, runId: run.id }) : result;
}

export async function listResults(database: Database, run: Run, query: ResultQuery): Promise<Page<ListedResult>> {
  const value = query.sort === "title" || query.sort === "status" ? text(LONGEST_SORT_VALUE) : z.int();
  const cursor = readCursor(query.cursor, z.tuple([value, IntKey, IntKey]));
  const after = cursor && { value: cursor[0], position: cursor[1], repeat: cursor[2] };
  const found = isInputOrder(query)
    ? await readInInputOrder(database, run, after, query.limit + 1)
    : await readByKeys(database, await findKeys(database, run, query, after, query.limit + 1));
  return toPage(
    found,
    query.limit,
    ({ key }) => [key.value, key.position, key.repeat],
    (one) => toListedResult(database, one, query.joined),
  );
}
