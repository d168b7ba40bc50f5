import { type Page, type PageQuery, Refusal } from "@solveyard/contracts";
import { z } from "zod";
import { type Bulk, empty, type Sql, sql } from "./bulk.ts";

/** A key that fits an integer column. */
export const IntKey = z.int32();

/** The key of the last row of the previous page, or null on the first. */
export function readCursor<Key>(cursor: string | undefined, schema: z.ZodType<Key>): Key | null {
  if (!cursor) return null;
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw new Refusal("invalid", "the cursor is not one that this list gave");
  }
}

export function toCursor(key: unknown): string {
  return Buffer.from(JSON.stringify(key)).toString("base64url");
}

/** Takes the rows of a query for one more than `limit`, whose presence shows that there is a next page. */
export function toPage<Row, Item>(
  found: Row[],
  limit: number,
  keyOf: (row: Row) => unknown,
  toItem: (row: Row) => Item,
): Page<Item> {
  const last = found.length > limit ? found[limit - 1] : undefined;
  const nextCursor = last === undefined ? null : toCursor(keyOf(last));
  return { items: found.slice(0, limit).map(toItem), nextCursor };
}

/** A further condition on a list's rows, unless the filter was not given. */
export function ifGiven<Value>(value: Value | null | undefined, condition: (value: Value) => Sql): Sql {
  return value === undefined || value === null ? empty : sql`AND ${condition(value)}`;
}

/** The ids of one page of a list, the newest first. `rows` ends in a condition. */
export async function newestIds(bulk: Bulk, rows: Sql, { cursor, limit }: PageQuery): Promise<Page<number>> {
  const found = await bulk.rows(
    z.object({ id: z.number() }),
    sql`SELECT id FROM ${rows} ${ifGiven(readCursor(cursor, IntKey), (id) => sql`id < ${id}`)}
      ORDER BY id DESC LIMIT ${limit + 1}`,
  );
  return toPage(
    found.map(({ id }) => id),
    limit,
    Number,
    Number,
  );
}
