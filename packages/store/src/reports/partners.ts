// Finds the puzzles that two collections share, by their hashes.
import type { Collection } from "@solveyard/contracts";
import { z } from "zod";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { rangesBetween } from "../database/ranges.ts";

/** Looking a hash up costs about as much as reading this many rows in order. */
const LOOK_UP_COST = 4;

const Partner = z.object({ position: z.number(), partner: z.number() });

/** For each puzzle's first position in `own`, its first position in `other`, or 0. Null if the two are one collection. */
export async function findPartners(database: Database, own: Collection, other: Collection): Promise<Int32Array | null> {
  if (own.id === other.id) return null;
  const partners = new Int32Array(own.total + 1);
  if (own.kind !== other.kind) return partners;
  for (const [first, last] of rangesBetween(1, own.total, LOOK_UP_COST)) {
    // Any copy of a puzzle names the first. Only the index on hashes gives this order, so the planner must use it, even
    // where its statistics take a new collection for a few rows that it could scan for each hash.
    const found = await database.rowsInIndexOrder(
      Partner,
      sql`SELECT e.position, coalesce(o.duplicate_of, o.position) AS partner FROM entries e,
        LATERAL (SELECT hash, collection_id, position, duplicate_of FROM entries
          WHERE (hash, collection_id) >= (e.hash, ${Number(other.id)}) ORDER BY hash, collection_id LIMIT 1) o
        WHERE e.collection_id = ${Number(own.id)} AND e.position BETWEEN ${first} AND ${last} AND e.duplicate_of IS NULL
          AND (o.hash = e.hash AND o.collection_id = ${Number(other.id)}) IS TRUE`,
    );
    for (const { position, partner } of found) partners[position] = partner;
  }
  return partners;
}
