// Finds which results a filter lets through, and in what order. Each statement looks at one range of positions, and the
// ranges are merged here, so that sorting a run of millions never holds the database for long.
import type { PositionRange, ResultChoice, Run } from "@solveyard/contracts";
import { z } from "zod";
import { empty, raw, type Sql, sql } from "./bulk.ts";
import { getCollection } from "./collections.ts";
import type { Database } from "./database.ts";
import { mentions } from "./entries.ts";
import { rangesBetween } from "./ranges.ts";
import { DATA_COLUMNS, lengthOf } from "./result-columns.ts";
import { runChain } from "./runs.ts";
import { positionsOf } from "./selection.ts";

/** Enough of a title to sort by, and little enough to fit in a cursor. */
const SORTED_TITLE_LENGTH = 100;

const KeyRow = z.object({ value: z.union([z.number(), z.string()]), position: z.number(), repeat: z.number() });
export type SortKey = z.infer<typeof KeyRow>;
export type ResultKey = SortKey & { run: Run };

/** A run's stored results, and with `derived` also a row of nulls for each one that cancelling left missing. */
export function resultsOf(run: Run, derived = run.state === "cancelled"): Sql {
  const stored = sql`SELECT * FROM results WHERE run_id = ${Number(run.id)}`;
  if (!derived) return stored;
  // OFFSET keeps the planner from merging a subquery, so that it stays one look-up for each row.
  return sql`SELECT k.position, g.repeat, ${raw(DATA_COLUMNS.map((column) => `s.${column}`).join(", "))}
    FROM (${positionsOf(run)}) k CROSS JOIN generate_series(1, ${run.repeats}::int) g (repeat)
    LEFT JOIN LATERAL (${stored} AND position = k.position AND repeat = g.repeat OFFSET 0) s ON true`;
}

/**
 * Numbers in a title are padded to one width, so that 2 comes before 10. The result is in hexadecimal, which Postgres and
 * JavaScript put in the same order.
 */
const TITLE_ORDER = sql`encode(convert_to(left(regexp_replace(regexp_replace(lower(coalesce(title, '')),
  '[0-9]+', '000000000\\&', 'g'), '0*([0-9]{10})', '\\1', 'g'), ${SORTED_TITLE_LENGTH}::int), 'UTF8'), 'hex')`;

/** What has no value comes last in either order. */
function sortValueOf(run: Run, { sort, order }: ResultChoice): Sql {
  if (sort === "position") return sql`0`;
  if (sort === "status") return sql`coalesce(r.status, 'cancelled') COLLATE "C"`;
  if (sort === "title") {
    return sql`(SELECT ${TITLE_ORDER} FROM entries
      WHERE collection_id = ${Number(run.collectionId)} AND position = r.position) COLLATE "C"`;
  }
  const value = sort === "cpuMs" ? sql`r.cpu_us` : sort === "explored" ? sql`r.explored` : lengthOf(run.kind, sort);
  return sql`coalesce(${value}, ${order === "asc" ? Number.MAX_SAFE_INTEGER : -1}::bigint)`;
}

/** The rows `r` of one run in one range that pass the filters, less those that its retry covers. */
function chosenRows(
  run: Run,
  retry: Run | undefined,
  choice: Partial<ResultChoice>,
  [first, last]: PositionRange,
): Sql {
  const { status, q } = choice;
  const derived = run.state === "cancelled" && (status === undefined || status === "cancelled");
  const inRange = sql`position BETWEEN ${first} AND ${last}`;
  const entries = sql`SELECT position FROM entries e WHERE collection_id = ${Number(run.collectionId)} AND ${inRange}`;
  // With IS TRUE, Postgres hashes the subquery once. As a join, stale statistics could have it read once for each row.
  return sql`FROM (${resultsOf(run, derived)}) r WHERE r.${inRange}
    ${status === undefined ? empty : status === "cancelled" ? sql`AND r.status IS NULL` : sql`AND r.status = ${status}`}
    ${q ? sql`AND (r.position IN (${entries} AND ${mentions(q)})) IS TRUE` : empty}
    ${retry ? sql`AND r.position NOT IN (${positionsOf(retry)} AND ${inRange})` : empty}`;
}

function compareKeys(a: SortKey, b: SortKey): number {
  if (a.value !== b.value) return a.value < b.value ? -1 : 1;
  return a.position - b.position || a.repeat - b.repeat;
}

/** The ranges that can hold results beyond `after`, in the order in which a list by position wants them. */
function rangesToSearch(total: number, repeats: number, choice: ResultChoice, after: SortKey | null): PositionRange[] {
  const from = choice.sort === "position" ? after?.position : undefined;
  if (choice.order === "asc") return [...rangesBetween(Math.max(1, from ?? 1), total, repeats)];
  return [...rangesBetween(1, Math.min(total, from ?? total), repeats)].reverse();
}

/** The first `limit` results beyond `after`, in the chosen order. */
export async function findKeys(
  database: Database,
  run: Run,
  choice: ResultChoice,
  after: SortKey | null,
  limit: number,
): Promise<ResultKey[]> {
  const chain = choice.joined ? await runChain(database, run) : [run];
  const { total } = await getCollection(database, Number(run.collectionId));
  const [sign, direction, beyond] = choice.order === "asc" ? [1, "ASC", ">"] : [-1, "DESC", "<"];
  const best = (keys: ResultKey[]): ResultKey[] => keys.sort((a, b) => sign * compareKeys(a, b)).slice(0, limit);
  let keys: ResultKey[] = [];
  for (const range of rangesToSearch(total, Math.max(...chain.map(({ repeats }) => repeats)), choice, after)) {
    for (const [at, source] of chain.entries()) {
      const found = await database.bulk.rows(
        KeyRow,
        sql`SELECT * FROM (
            SELECT ${sortValueOf(source, choice)} AS value, r.position, r.repeat
            ${chosenRows(source, chain[at + 1], choice, range)} OFFSET 0) keyed
          ${after ? sql`WHERE (value, position, repeat) ${raw(beyond)} (${after.value}, ${after.position}, ${after.repeat})` : empty}
          ORDER BY ${raw(`value ${direction}, position ${direction}, repeat ${direction}`)} LIMIT ${limit}`,
      );
      for (const key of found) keys.push({ ...key, run: source });
    }
    if (keys.length < limit) continue;
    keys = best(keys);
    if (choice.sort === "position") break;
  }
  return best(keys);
}

const StatusCount = z.object({ status: z.string(), count: z.number() });

/** How many of a run's results have each status, among the entries that its retry does not cover. */
export async function countUnretried(database: Database, run: Run, retry: Run): Promise<Map<string, number>> {
  const { total } = await getCollection(database, Number(run.collectionId));
  const counts = new Map<string, number>();
  for (const range of rangesBetween(1, total, run.repeats)) {
    const query = sql`SELECT coalesce(r.status, 'cancelled') AS status, count(*) ${chosenRows(run, retry, {}, range)} GROUP BY 1`;
    for (const { status, count } of await database.bulk.rows(StatusCount, query)) {
      counts.set(status, (counts.get(status) ?? 0) + count);
    }
  }
  return counts;
}
