import { type Page, type Result, type ResultQuery, type Run, text } from "@solveyard/contracts";
import { z } from "zod";
import { type Database, empty, raw, rows, type Sql, sql } from "./database.ts";
import { mentions } from "./entries.ts";
import { IntKey, readCursor, toPage } from "./paging.ts";
import { RESULT_COLUMNS, type ResultRow, toResult } from "./result-rows.ts";

const NUMBER_COLUMNS = { cpuMs: "cpu_us", explored: "explored", moves: "moves", pushes: "pushes", steps: "steps" };

/** Enough of a title to sort by, and little enough to fit in a cursor. */
const SORTED_TITLE_LENGTH = 100;

type Key = [sortValue: string | number, position: number, repeat: number];
export type Selection = Omit<ResultQuery, "cursor"> & { after: Key | null; withBody?: boolean };
export type SelectedRow = ResultRow & { sortValue: string | number; body?: string | null };

/** The positions of the entries that a run covers. */
export function positionsOf(run: Run): Sql {
  return run.parentId === null
    ? sql`SELECT position FROM entries WHERE collection_id = ${Number(run.collectionId)}`
    : sql`SELECT position FROM run_entries WHERE run_id = ${Number(run.id)}`;
}

/** A run's stored results, and with `derived` also a row of nulls for each one that cancelling left missing. */
function resultsOf(run: Run, derived: boolean): Sql {
  const stored = sql`SELECT * FROM results WHERE run_id = ${Number(run.id)}`;
  if (!derived) return stored;
  return sql`SELECT k.position, g.repeat, s.status, s.limit_hit, s.message, s.solution, s.moves, s.pushes, s.steps,
      s.optimal, s.explored, s.wall_us, s.cpu_us, s.peak_bytes, s.stats, s.warning, s.solver_version, s.machine
    FROM (${positionsOf(run)}) k CROSS JOIN generate_series(1, ${run.repeats}::int) g (repeat)
    LEFT JOIN LATERAL (${stored} AND position = k.position AND repeat = g.repeat OFFSET 0) s ON true`;
}

/** What has no value comes last in either order. */
function sortValueOf(run: Run, { sort, order }: Selection): Sql {
  if (sort === "position") return sql`0`;
  if (sort === "status") return sql`coalesce(r.status, 'cancelled')`;
  if (sort === "title") {
    return sql`(SELECT left(coalesce(title, ''), ${SORTED_TITLE_LENGTH}::int) FROM entries
      WHERE collection_id = ${Number(run.collectionId)} AND position = r.position)`;
  }
  return sql`coalesce(r.${raw(NUMBER_COLUMNS[sort])}, ${order === "asc" ? Number.MAX_SAFE_INTEGER : -1}::bigint)`;
}

function filtersOf(run: Run, selection: Selection): Sql {
  const { status, q, after, sort, order } = selection;
  const byStatus = status === "cancelled" ? sql`AND r.status IS NULL` : status ? sql`AND r.status = ${status}` : empty;
  const byText = q
    ? sql`AND r.position IN (SELECT position FROM entries e WHERE collection_id = ${Number(run.collectionId)} AND ${mentions(q)})`
    : empty;
  if (!after) return sql`${byStatus} ${byText}`;
  const beyond = raw(order === "asc" ? ">" : "<");
  const [value, position, repeat] = after;
  const byCursor =
    sort === "position"
      ? sql`r.position ${beyond}= ${position} AND (r.position, r.repeat) ${beyond} (${position}, ${repeat})`
      : sql`(${sortValueOf(run, selection)}, r.position, r.repeat) ${beyond} (${value}, ${position}, ${repeat})`;
  return sql`${byStatus} ${byText} AND ${byCursor}`;
}

export async function selectResults(database: Database, run: Run, selection: Selection): Promise<SelectedRow[]> {
  const { status, sort, limit } = selection;
  if (status === "cancelled" && run.state !== "cancelled") return [];
  const derived = run.state === "cancelled" && (status === undefined || status === "cancelled");
  const columns = [...(sort === "position" ? [] : ["sort_value"]), "r.position", "r.repeat"];
  const order = raw(columns.map((column) => `${column} ${selection.order === "asc" ? "ASC" : "DESC"}`).join(", "));
  const body = selection.withBody ? sql`, (SELECT body FROM puzzles WHERE hash = e.hash) AS body` : empty;
  const query = sql`
    SELECT ${RESULT_COLUMNS}, sort_value AS "sortValue" ${body} FROM (
      SELECT r.*, ${sortValueOf(run, selection)} AS sort_value FROM (${resultsOf(run, derived)}) r
      WHERE true ${filtersOf(run, selection)} ORDER BY ${order} LIMIT ${limit}) r,
    LATERAL (SELECT * FROM entries WHERE collection_id = ${Number(run.collectionId)} AND position = r.position OFFSET 0) e
    ORDER BY ${order}`;
  return sort === "position" ? database.rowsInIndexOrder(query) : rows(database.prisma, query);
}

export function keyOf(row: SelectedRow): Key {
  return [row.sortValue, row.position, row.repeat];
}

export async function listResults(database: Database, run: Run, query: ResultQuery): Promise<Page<Result>> {
  const sortValue = query.sort === "title" || query.sort === "status" ? text(2 * SORTED_TITLE_LENGTH) : z.int();
  const after = readCursor<Key>(query.cursor, z.tuple([sortValue, IntKey, IntKey]));
  const found = await selectResults(database, run, { ...query, after, limit: query.limit + 1 });
  return toPage(found, query.limit, keyOf, (row) => toResult(row, run));
}
