import {
  type Collection,
  type Entry,
  type EntryDetail,
  type EntryQuery,
  type Page,
  Refusal,
  type UploadedFile,
} from "@solveyard/contracts";
import { type Database, empty, rows, type Sql, sql } from "./database.ts";
import { IntKey, readCursor, toPage } from "./paging.ts";

const FILTERS = {
  invalid: sql`AND e.hash IS NULL`,
  duplicates: sql`AND e.duplicate_of IS NOT NULL`,
  warnings: sql`AND e.warnings IS NOT NULL`,
};

/** The fields of `PuzzleIdentity` but its kind, from an entry `e`. */
export const IDENTITY_COLUMNS = sql`e.file, e.index, e.position, e.title, e.hash, coalesce(e.warnings, '[]') AS warnings`;

/** Whether the entry `e` has this text, taken literally, in its title or file name. */
export function mentions(text: string): Sql {
  return sql`(strpos(lower(e.title), lower(${text})) > 0 OR strpos(lower(e.file), lower(${text})) > 0)`;
}

function entryColumns(collection: Collection): Sql {
  return sql`${IDENTITY_COLUMNS}, e.line, ${collection.kind}::text AS kind, e.hash IS NOT NULL AS valid, e.message,
    coalesce((SELECT facts FROM puzzles WHERE hash = e.hash), '{}') AS facts, e.duplicate_of AS "duplicateOf"`;
}

export async function listEntries(database: Database, collection: Collection, query: EntryQuery): Promise<Page<Entry>> {
  const found = await database.rowsInIndexOrder<Entry>(sql`
    SELECT ${entryColumns(collection)} FROM entries e
    WHERE e.collection_id = ${Number(collection.id)} AND e.position > ${readCursor(query.cursor, IntKey) ?? 0}
      ${query.only ? FILTERS[query.only] : empty} ${query.q ? sql`AND ${mentions(query.q)}` : empty}
    ORDER BY e.position LIMIT ${query.limit + 1}`);
  return toPage(
    found,
    query.limit,
    (entry) => entry.position,
    (entry) => entry,
  );
}

export async function getEntry(database: Database, collection: Collection, position: number): Promise<EntryDetail> {
  const [entry] = await rows<EntryDetail>(
    database.prisma,
    sql`SELECT ${entryColumns(collection)}, (SELECT body FROM puzzles WHERE hash = e.hash) AS text
      FROM entries e WHERE e.collection_id = ${Number(collection.id)} AND e.position = ${position}`,
  );
  if (!entry) throw new Refusal("not-found", `this collection has no puzzle ${position}`);
  return entry;
}

export function listUploadedFiles(database: Database, collection: Collection): Promise<UploadedFile[]> {
  return rows(
    database.prisma,
    sql`SELECT file_number AS number, min(name) AS name, sum(size) AS bytes FROM upload_chunks
      WHERE collection_id = ${Number(collection.id)} GROUP BY file_number ORDER BY file_number`,
  );
}

/** The deflated stretches of an uploaded file, in order. */
export async function* uploadedChunks(
  database: Database,
  collection: Collection,
  fileNumber: number,
): AsyncIterable<Uint8Array> {
  for (let chunkNumber = 0; ; chunkNumber++) {
    const where = { collectionId: Number(collection.id), fileNumber, chunkNumber };
    const chunk = await database.prisma.uploadChunk.findFirst({ where });
    if (!chunk) return;
    yield chunk.deflated;
  }
}
