// The reads behind a collection's groups of look-alike puzzles. Shapes are not stored: they are worked out from the texts.
import type { Collection, PositionRange, ShapeMember } from "@solveyard/contracts";
import { z } from "zod";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";

const PlacedBody = z.object({ position: z.number(), body: z.string() });

/** The texts of the valid puzzles in a range that repeat no earlier one, in order. */
export function listDistinctBodies(
  database: Database,
  collection: Collection,
  [first, last]: PositionRange,
): Promise<z.infer<typeof PlacedBody>[]> {
  return database.rowsInIndexOrder(
    PlacedBody,
    sql`SELECT position, (SELECT body FROM puzzles WHERE hash = e.hash) AS body FROM entries e
      WHERE collection_id = ${Number(collection.id)} AND position BETWEEN ${first} AND ${last}
        AND hash IS NOT NULL AND duplicate_of IS NULL
      ORDER BY position`,
  );
}

export function listShapeMembers(
  database: Database,
  collection: Collection,
  positions: number[],
): Promise<ShapeMember[]> {
  return database.bulk.rows(
    z.object({ position: z.number(), title: z.string().nullable(), file: z.string(), index: z.number() }),
    sql`SELECT position, title, file, index FROM entries
      WHERE collection_id = ${Number(collection.id)} AND position = ANY (${positions}::int[])`,
  );
}
