// Finds which results a filter lets through, and in what order. Each statement looks at one range of positions, and the
// ranges are merged here, so that sorting a run of millions never holds the database for long.
import type { PositionRange, ResultChoice, Run } from "@solveyard/contracts";
import { z } from "zod";
import { getCollection } from "../collections/collections.ts";
import { matching, shownName } from "../collections/entries.ts";
import { empty, raw, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { entriesOf, rangesOf, resultsIn, type Spread } from "../database/ranges.ts";
import { folded } from "../database/searching.ts";
import { familyOf } from "../runs/family.ts";
import { positionsOf } from "../runs/selection.ts";
import { contestsIn, isAmong, plainRunOf, SortValue, spreadsOf, winnerOf } from "./joined.ts";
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

const DIGITS = raw("'0123456789'");
const STEM = sql`rtrim(name, ${DIGITS})`;

/**
 * Sorts an entry by the name that is shown. Its numbers are padded to one width, so that 2 comes before 10. Most names
 * have one number, at their end, and are spared the regular expressions. The result is in hexadecimal, which Postgres and
 * JavaScript put in the same order. OFFSET has each step worked out once, however often the next one uses it.
 */
const TITLE_ORDER = sql`(SELECT encode(convert_to(left(CASE
  WHEN octet_length(name) - octet_length(${STEM}) BETWEEN 1 AND 10 AND translate(${STEM}, ${DIGITS}, '') = ${STEM}
    THEN ${STEM} || lpad(substr(name, length(${STEM}) + 1), 10, '0')
  ELSE regexp_replace(regexp_replace(name, '[0-9]+', '000000000\\&', 'g'), '0*([0-9]{10})', '\\1', 'g')
  END, ${SORTED_TITLE_LENGTH}::int), 'UTF8'), 'hex')
  FROM (SELECT ${folded(sql`shown`)} AS name FROM (SELECT ${shownName(sql`index`)} AS shown OFFSET 0) s OFFSET 0) n)`;

function blankOf({ order }: ResultChoice): number {
  return order === "asc" ? Number.MAX_SAFE_INTEGER : -1;
}

/** What has no value comes last in either order. */
function sortValueOf(database: Database, run: Run, choice: ResultChoice): Sql {
  const { sort } = choice;
  if (sort === "position") return sql`0`;
  if (sort === "status") return sql`coalesce(r.status, 'cancelled') COLLATE "C"`;
  if (sort === "title") {
    return sql`(SELECT ${TITLE_ORDER} FROM entries
      WHERE collection_id = ${Number(run.collectionId)} AND position = r.position) COLLATE "C"`;
  }
  const value =
    sort === "cpuMs" ? sql`r.cpu_us` : sort === "explored" ? sql`r.explored` : lengthOf(database, run.kind, sort);
  return sql`coalesce(${value}, ${blankOf(choice)}::bigint)`;
}

/** What is sought: the first `limit` results beyond `after`, in the chosen order. */
interface Search {
  choice: ResultChoice;
  after: SortKey | null;
  limit: number;
  /** Leaves out the results that cancelling left missing. */
  storedOnly?: boolean;
}

/** Whether a search takes in the results that cancelling left missing. */
function isDerived(run: Run, { choice: { status }, storedOnly }: Search): boolean {
  return !storedOnly && run.state === "cancelled" && (status ?? "cancelled") === "cancelled";
}

/** Whether the entries are sorted first, and results are read only until there are enough. A stored status has an index. */
function sortsEntries({ sort, status }: ResultChoice): boolean {
  return sort === "title" && (status ?? "cancelled") === "cancelled";
}

/** Searches one run's results in one range, but for those at the positions `except`. */
async function keysIn(
  database: Database,
  run: Run,
  range: PositionRange,
  search: Search,
  except: readonly number[] = [],
): Promise<ResultKey[]> {
  const { choice, after, limit } = search;
  const { status } = choice;
  const [direction, beyond] = (choice.order === "asc" ? ["ASC", ">"] : ["DESC", "<"]).map((word) => raw(word));
  const inRange = sql`position BETWEEN ${range[0]} AND ${range[1]}`;
  const isChosen = sql`${inRange} ${matching(run.collectionId, choice.q, range)} ${except.length > 0 ? sql`AND NOT (${isAmong(except)})` : empty}`;
  const results = sql`(${resultsOf(run, isDerived(run, search))}) r
    WHERE ${status === undefined ? true : status === "cancelled" ? sql`r.status IS NULL` : sql`r.status = ${status}`}`;
  const isNew = after
    ? sql`(value, position, repeat) ${beyond} (${after.value}, ${after.position}, ${after.repeat})`
    : true;
  const order = sql`value ${direction}, position ${direction}`;
  const byEntries = sql`SELECT value, position, repeat FROM (
      SELECT * FROM (SELECT ${TITLE_ORDER} COLLATE "C" AS value, position FROM entries r
        WHERE collection_id = ${Number(run.collectionId)} AND ${isChosen}
          ${run.selection === "all" ? empty : sql`AND (position IN (${positionsOf(run)} AND ${inRange})) IS TRUE`} OFFSET 0) titled
      ${after ? sql`WHERE value ${beyond}= ${after.value}` : empty} ORDER BY ${order} OFFSET 0) sorted,
    LATERAL (SELECT repeat FROM ${results} AND r.position = sorted.position AND ${isNew}
      ORDER BY repeat ${direction} LIMIT ${limit}) own
    ORDER BY ${order}`;
  const byResults = sql`SELECT * FROM (
      SELECT ${sortValueOf(database, run, choice)} AS value, r.position, r.repeat FROM ${results} AND ${isChosen} OFFSET 0) keyed
    WHERE ${isNew} ORDER BY ${order}, repeat ${direction}`;
  const found = await database.bulk.rows(KeyRow, sql`${sortsEntries(choice) ? byEntries : byResults} LIMIT ${limit}`);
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
    condition: matching(runs[0].collectionId, choice.q, range),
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
async function* rangesToSearch(
  database: Database,
  total: number,
  spreads: readonly Spread[],
  { choice, after, limit }: Search,
): AsyncIterable<PositionRange> {
  if (choice.sort !== "position") return yield* rangesOf(database, spreads, [1, total]);
  const ascending = choice.order === "asc";
  const from = after?.position;
  const [first, last] = ascending ? [Math.max(1, from ?? 1), total] : [1, Math.min(total, from ?? total)];
  for (let seen = 0, span = Math.max(FIRST_SPAN, limit + 1); seen <= last - first; seen += span, span *= 2) {
    if (ascending) {
      yield* rangesOf(database, spreads, [first + seen, Math.min(last, first + seen + span - 1)]);
      continue;
    }
    const ranges: PositionRange[] = [];
    for await (const range of rangesOf(database, spreads, [Math.max(first, last - seen - span + 1), last - seen]))
      ranges.push(range);
    yield* ranges.reverse();
  }
}

function firstKeys(keys: ResultKey[], { choice, limit }: Search): ResultKey[] {
  return keys.sort((a, b) => signOf(choice) * compareKeys(a, b)).slice(0, limit);
}

/** Searches one run, or the joined view of several. */
async function searchRuns(database: Database, runs: readonly Run[], search: Search): Promise<ResultKey[]> {
  const { choice, limit } = search;
  const [run] = runs;
  const { total } = await getCollection(database, Number(run.collectionId));
  const derived = isDerived(run, search);
  const own = derived && sortsEntries(choice) ? entriesOf(run) : resultsIn(run, derived);
  let keys: ResultKey[] = [];
  for await (const range of rangesToSearch(database, total, choice.joined ? spreadsOf(runs) : [own], search)) {
    const found = choice.joined ? joinedKeysIn(database, runs, range, search) : keysIn(database, run, range, search);
    keys = keys.concat(await found);
    if (keys.length < limit) continue;
    keys = firstKeys(keys, search);
    if (choice.sort === "position") break;
  }
  return firstKeys(keys, search);
}

/** Unless they are sorted by title, the results that cancelling left missing have one value, and so stand in input order. */
async function missingKeys(database: Database, run: Run, { choice, after, limit }: Search): Promise<ResultKey[]> {
  const value = choice.sort === "status" ? "cancelled" : blankOf(choice);
  const isAmongThem = after?.value === value;
  if (after && !isAmongThem && signOf(choice) * compareKeys({ ...after, value }, after) < 0) return [];
  const keys = await searchRuns(database, [run], {
    choice: { ...choice, sort: "position", status: "cancelled" },
    after: isAmongThem ? { ...after, value: 0 } : null,
    limit,
  });
  return keys.map((key) => ({ ...key, value }));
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
  const search = { choice, after, limit };
  if (choice.joined || !isDerived(run, search) || choice.sort === "position" || choice.sort === "title")
    return searchRuns(database, runs, search);
  const stored = await searchRuns(database, runs, { ...search, storedOnly: true });
  return firstKeys(stored.concat(await missingKeys(database, run, search)), search);
}
