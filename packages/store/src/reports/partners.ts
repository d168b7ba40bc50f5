// Matches the puzzles of two collections by their hashes.
import type { Collection } from "@solveyard/contracts";
import { z } from "zod";
import { sql } from "../bulk.ts";
import type { Database } from "../database.ts";
import { rangesBetween } from "../ranges.ts";

const Pair = z.object({ position: z.number(), partner: z.number() });

/** For each puzzle's first position in `head`, its first position in `base`, or 0. */
export async function findPartners(database: Database, base: Collection, head: Collection): Promise<Int32Array> {
  const partners = new Int32Array(head.total + 1);
  for (const [first, last] of rangesBetween(1, head.total)) {
    const pairs = await database.bulk.rows(
      Pair,
      sql`SELECT e.position, other.partner FROM entries e, LATERAL (
          SELECT coalesce(duplicate_of, position) AS partner FROM entries
          WHERE hash = e.hash AND collection_id = ${Number(base.id)} LIMIT 1) other
        WHERE e.collection_id = ${Number(head.id)} AND e.position BETWEEN ${first} AND ${last} AND e.duplicate_of IS NULL`,
    );
    for (const { position, partner } of pairs) partners[position] = partner;
  }
  return partners;
}
