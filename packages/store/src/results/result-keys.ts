// Finds which results a filter lets through, and in what order. Each statement looks at one range of positions, and the
// ranges are merged here, so that sorting a run of millions never holds the database for long.
import type { PositionRange, ResultChoice, Run } from "@solveyard/contracts";
import { z } from "zod";
import { getCollection } from "../collections/collections.ts";
import { mentions } from "../collections/entries.ts";
import { empty, raw, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { rangesBetween } from "../database/ranges.ts";
import { familyOf } from "../runs/family.ts";
import { contestsIn, isAmong, plainRunOf, resultsPerEntry, SortValue, winnerOf } from "./joined.ts";
import { lengthOf, resultsOf } from "./result-columns.ts";

/** Enough of a title to sort by, and little enough to fit in a cursor. */
const SORTED_TITLE_LENGTH = 100;

const KeyRow = z.object({ value: SortValue, position: z.number(), repeat: z.number() });
export type SortKey = z.infer<typeof KeyRow>;
export interface ResultKey extends SortKey {
  run: Run;
  /** In a joined view, it is shown as solved whatever its own status is. */
  solved?: boolean;
}

/** A list by position looks at this many entries at first, and then at twice as many each time. */
const FIRST_SPAN = 200;

/**
 * Numbers in a title are padded to one width, so that 2 comes before 10. The result is in hexadecimal, which Postgres and
 * JavaScript put in the same order.
 */
const TITLE_ORDER = sql`encode(convert_to(left(regexp_replace(regexp_replace(lower(coalesce(title, '')),
  '[0-9]+', '000000000\\&', 'g'), '0*([0-9]{10})', '\\1', 'g'), ${SORTED_TITLE_LENGTH}::int), 'UTF8'), 'hex')`;

/** What has no value comes last in either order. */
function sortValueOf(database: Database, run: Run, { sort, order }: ResultChoice): Sql {
  if (sort === "position") return sql`0`;
  if (sort === "status") return sql`coalesce(r.status, 'cancelled') COLLATE "C"`;
  if (sort === "title") {
    return sql`(SELECT ${TITLE_ORDER} FROM entries
      WHERE collection_id = ${Number(run.collectionId)} AND position = r.position) COLLATE "C"`;
  }
  const value =
    sort === "cpuMs" ? sql`r.cpu_us` : sort === "explored" ? sql`r.explored` : lengthOf(database, run.kind, sort);
  return sql`coalesce(${value}, ${order === "asc" ? Number.MAX_SAFE_INTEGER : -1}::bigint)`;
}

/** The condition that the entry of a row of results `r` mentions the text that is searched for. */
function matching(run: Run, { q }: ResultChoice, [first, last]: PositionRange): Sql {
  if (!q) return empty;
  // With IS TRUE, Postgres hashes the subquery once. As a join, stale statistics could have it read once for each row.
  return sql`AND (r.position IN (SELECT position FROM entries e
    WHERE collection_id = ${Number(run.collectionId)} AND position BETWEEN ${first} AND ${last} AND ${mentions(q)})) IS TRUE`;
}

/** What is sought: the first `limit` results beyond `after`, in the chosen order. */
interface Search {
  choice: ResultChoice;
  after: SortKey | null;
  limit: number;
}

/** Searches one run's results in one range, but for those at the positions `except`. */
async function keysIn(
  database: Database,
  run: Run,
  range: PositionRange,
  { choice, after, limit }: Search,
  except: readonly number[] = [],
): Promise<ResultKey[]> {
  const { status } = choice;
  const derived = run.state === "cancelled" && (status === undefined || status === "cancelled");
  const [direction, beyond] = choice.order === "asc" ? ["ASC", ">"] : ["DESC", "<"];
  const found = await database.bulk.rows(
    KeyRow,
    sql`SELECT * FROM (
        SELECT ${sortValueOf(database, run, choice)} AS value, r.position, r.repeat
        FROM (${resultsOf(run, derived)}) r WHERE r.position BETWEEN ${range[0]} AND ${range[1]}
          ${status === undefined ? empty : status === "cancelled" ? sql`AND r.status IS NULL` : sql`AND r.status = ${status}`}
          ${matching(run, choice, range)} ${except.length > 0 ? sql`AND NOT (${isAmong(except)})` : empty} OFFSET 0) keyed
      ${after ? sql`WHERE (value, position, repeat) ${raw(beyond)} (${after.value}, ${after.position}, ${after.repeat})` : empty}
      ORDER BY ${raw(`value ${direction}, position ${direction}, repeat ${direction}`)} LIMIT ${limit}`,
  );
  return found.map((key) => ({ ...key, run }));
}

/** Searches a family's joined view in one range. */
async function joinedKeysIn(
  database: Database,
  runs: readonly Run[],
  range: PositionRange,
  search: Search,
): Promise<ResultKey[]> {
  const { choice, after } = search;
  const wanted = {
    sortValue: (run: Run) => sortValueOf(database, run, choice),
    condition: matching(runs[0], choice, range),
  };
  const contests = await contestsIn(database, runs, range, wanted);
  const plain = plainRunOf(runs);
  const keys = plain ? await keysIn(database, plain, range, search, [...contests.keys()]) : [];
  for (const contenders of contests.values()) {
    const { value, position, repeat, run, status } = winnerOf(database, contenders);
    const key = {
      value: choice.sort === "status" ? status : value,
      position,
      repeat,
      run,
      solved: status === "solved",
    };
    // The best result of an entry may change between two pages, and must not bring the entry up again.
    const isNew = !after || (position !== after.position && signOf(choice) * compareKeys(key, after) > 0);
    if (isNew && (choice.status ?? status) === status) keys.push(key);
  }
  return keys;
}

function signOf({ order }: ResultChoice): number {
  return order === "asc" ? 1 : -1;
}

function compareKeys(a: SortKey, b: SortKey): number {
  if (a.value !== b.value) return a.value < b.value ? -1 : 1;
  return a.position - b.position || a.repeat - b.repeat;
}

/** The ranges that can hold results beyond `after`, in the order in which a list by position wants them. */
function* rangesToSearch(total: number, repeats: number, { choice, after, limit }: Search): Iterable<PositionRange> {
  const byPosition = choice.sort === "position";
  const ascending = choice.order === "asc";
  const from = byPosition ? after?.position : undefined;
  const [first, last] = ascending ? [Math.max(1, from ?? 1), total] : [1, Math.min(total, from ?? total)];
  let span = byPosition ? Math.max(FIRST_SPAN, limit + 1) : total;
  for (let seen = 0; seen <= last - first; seen += span, span *= 2) {
    if (ascending) yield* rangesBetween(first + seen, Math.min(last, first + seen + span - 1), repeats);
    else yield* [...rangesBetween(Math.max(first, last - seen - span + 1), last - seen, repeats)].reverse();
  }
}

/** The first `limit` results beyond `after`, in the chosen order. */
export async function findKeys(
  database: Database,
  run: Run,
  choice: ResultChoice,
  after: SortKey | null,
  limit: number,
): Promise<ResultKey[]> {
  const runs = choice.joined ? (await familyOf(database, run)).runs : [run];
  if (runs.length === 0) return [];
  const { total } = await getCollection(database, Number(run.collectionId));
  const search = { choice, after, limit };
  const best = (keys: ResultKey[]): ResultKey[] =>
    keys.sort((a, b) => signOf(choice) * compareKeys(a, b)).slice(0, limit);
  let keys: ResultKey[] = [];
  for (const range of rangesToSearch(total, resultsPerEntry(runs), search)) {
    const found = choice.joined ? joinedKeysIn(database, runs, range, search) : keysIn(database, run, range, search);
    keys = keys.concat(await found);
    if (keys.length < limit) continue;
    keys = best(keys);
    if (choice.sort === "position") break;
  }
  return best(keys);
}
