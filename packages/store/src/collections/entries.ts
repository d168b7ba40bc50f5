// Reads a collection's entries: its puzzles as they were listed, with their titles and places in their files.

import {
  type Collection,
  Entry,
  type EntryDetail,
  type EntryQuery,
  type Page,
  type PositionRange,
  type PuzzleText,
  Refusal,
} from "@solveyard/contracts";
import { z } from "zod";
import { empty, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toPage } from "../database/paging.ts";
import { rangesBetween } from "../database/ranges.ts";
import { anyContains } from "../database/searching.ts";

/** A list of many puzzles' texts leaves out any that is longer. The largest Sokoban and Klotski boards fit. */
const LONGEST_LISTED_TEXT = 70_000;

const FILTERS = {
  invalid: sql`AND e.hash IS NULL`,
  duplicates: sql`AND e.duplicate_of IS NOT NULL`,
  warnings: sql`AND e.warnings IS NOT NULL`,
};

const EntryRow = Entry.omit({ kind: true, valid: true, facts: true }).extend({
  facts: Entry.shape.facts.nullable(),
  body: z.string().nullable(),
});

/** The fields of `PuzzleIdentity` but its kind, from an entry `e`. */
export const IDENTITY_COLUMNS = sql`e.file, e.index, e.position, e.title, e.hash, coalesce(e.warnings, '[]') AS warnings`;

const BASE_NAME = sql`reverse(split_part(split_part(reverse(file), '/', 1), '\\', 1))`;

/**
 * What the dashboard calls an entry: a title of digits gets the word "Puzzle", and one with no title goes by its file,
 * and by its `index` there unless it is the first.
 */
export function shownName(index: Sql): Sql {
  return sql`CASE WHEN title IS NULL THEN ${BASE_NAME} || CASE WHEN index = 1 THEN '' ELSE ', no. ' || ${index} END
    WHEN ltrim(title, '0123456789') = '' THEN 'Puzzle ' || title ELSE title END`;
}

/**
 * Whether an entry has this text in its name or its file's. Digits alone are looked for only in its name, since in
 * the file's they would match every puzzle of the file.
 */
export function mentions(given: string): Sql {
  const text = given.trim();
  if (/^\d+$/.test(text)) return sql`strpos(coalesce(title, ${BASE_NAME} || ' ' || index), ${text}) > 0`;
  return anyContains([shownName(sql`to_char(index, 'FM9,999,999,999')`), sql`file`], text);
}

/** The condition that the entry of a row of results `r` in a range mentions the text, if one is searched for. */
export function matching(collectionId: string, q: string | undefined, [first, last]: PositionRange): Sql {
  if (!q) return empty;
  // With IS TRUE, Postgres hashes the subquery once. As a join, stale statistics could have it read once for each row.
  return sql`AND (r.position IN (SELECT position FROM entries e
    WHERE collection_id = ${Number(collectionId)} AND position BETWEEN ${first} AND ${last} AND ${mentions(q)})) IS TRUE`;
}

/** A puzzle's text comes along where it is wanted, or where its facts have to be worked out from it. */
function selectEntries(collection: Collection, withText: boolean): Sql {
  return sql`SELECT ${IDENTITY_COLUMNS}, e.line, e.notation, e.message, e.duplicate_of AS "duplicateOf", p.facts, p.body
    FROM entries e LEFT JOIN LATERAL (
      SELECT facts, CASE WHEN ${withText} OR facts IS NULL THEN body END AS body FROM puzzles WHERE hash = e.hash OFFSET 0
    ) p ON true
    WHERE e.collection_id = ${Number(collection.id)}`;
}

function toEntry(database: Database, collection: Collection, { body, facts, ...row }: z.infer<typeof EntryRow>): Entry {
  const kind = database.registry.find(collection.kind);
  const known = facts ?? (kind && body !== null ? kind.facts(kind.load(body)) : {});
  return { ...row, kind: collection.kind, valid: row.hash !== null, facts: known };
}

export async function listEntries(database: Database, collection: Collection, query: EntryQuery): Promise<Page<Entry>> {
  const found: z.infer<typeof EntryRow>[] = [];
  const after = Math.max(0, readCursor(query.cursor, IntKey) ?? 0);
  for (const [first, last] of rangesBetween(after + 1, collection.total)) {
    const rows = await database.rowsInIndexOrder(
      EntryRow,
      sql`${selectEntries(collection, false)} AND e.position BETWEEN ${first} AND ${last}
        ${query.only ? FILTERS[query.only] : empty} ${query.q ? sql`AND ${mentions(query.q)}` : empty}
        ORDER BY e.position LIMIT ${query.limit + 1 - found.length}`,
    );
    if (found.push(...rows) > query.limit) break;
  }
  return toPage(
    found,
    query.limit,
    (row) => row.position,
    (row) => toEntry(database, collection, row),
  );
}

export async function getEntry(database: Database, collection: Collection, position: number): Promise<EntryDetail> {
  const row = await database.bulk.first(EntryRow, sql`${selectEntries(collection, true)} AND e.position = ${position}`);
  if (!row) throw new Refusal("not-found", `this collection has no puzzle ${position}`);
  return { ...toEntry(database, collection, row), text: row.body };
}

export function listTexts(database: Database, collection: Collection, positions: number[]): Promise<PuzzleText[]> {
  return database.bulk.rows(
    z.object({ position: z.number(), text: z.string().nullable() }),
    sql`SELECT position,
        (SELECT body FROM puzzles WHERE hash = e.hash AND octet_length(body) <= ${LONGEST_LISTED_TEXT}) AS text
      FROM entries e WHERE collection_id = ${Number(collection.id)} AND position = ANY (${positions}::int[])
      ORDER BY position`,
  );
}
