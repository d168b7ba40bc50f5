import { type Page, Refusal } from "@solveyard/contracts";
import { z } from "zod";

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

/** Prisma's filter for text in any case. Prisma leaves LIKE's wildcards in place, so they are escaped here. */
export function containing(text: string): { contains: string; mode: "insensitive" } {
  return { contains: text.trim().replace(/[\\%_]/g, "\\$&"), mode: "insensitive" };
}
