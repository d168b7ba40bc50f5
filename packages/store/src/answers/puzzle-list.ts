// Looks up a stored collection's puzzles in the ways that a file of answers can name them.
import type { Collection } from "@solveyard/contracts";
import { z } from "zod";
import { type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { rangesBetween } from "../database/ranges.ts";

const ListedPuzzle = z.object({
  position: z.number(),
  file: z.string(),
  index: z.number(),
  title: z.string().nullable(),
  hash: z.string().nullable(),
  body: z.string().nullable(),
  message: z.string().nullable(),
});
type ListedPuzzle = z.infer<typeof ListedPuzzle>;

const FileStart = ListedPuzzle.pick({ file: true, position: true });

export class StoredPuzzles {
  private readonly id: number;

  /** Without `withBodies`, every `body` is null. */
  constructor(
    private readonly database: Database,
    private readonly collection: Collection,
    private readonly withBodies: boolean,
  ) {
    this.id = Number(collection.id);
  }

  at(positions: number[]): Promise<ListedPuzzle[]> {
    const held = positions.filter((position) => position <= this.collection.total);
    return this.select(sql`${held}::int[]`, sql`position = wanted`);
  }

  withHashes(hashes: string[]): Promise<ListedPuzzle[]> {
    return this.select(sql`${hashes}::text[]`, sql`hash = wanted AND duplicate_of IS NULL`);
  }

  async fileStarts(): Promise<z.infer<typeof FileStart>[]> {
    const starts = [];
    for (const [first, last] of rangesBetween(1, this.collection.total)) {
      const query = sql`SELECT file, position FROM entries
        WHERE collection_id = ${this.id} AND position BETWEEN ${first} AND ${last} AND index = 1 ORDER BY position`;
      starts.push(...(await this.database.bulk.rows(FileStart, query)));
    }
    return starts;
  }

  private select(keys: Sql, condition: Sql): Promise<ListedPuzzle[]> {
    const body = this.withBodies ? sql`(SELECT body FROM puzzles WHERE hash = e.hash)` : sql`NULL`;
    return this.database.bulk.rows(
      ListedPuzzle,
      sql`SELECT e.*, ${body} AS body FROM unnest(${keys}) wanted, LATERAL (
        SELECT position, file, index, title, hash, message FROM entries
        WHERE collection_id = ${this.id} AND ${condition} LIMIT 1) e`,
    );
  }
}
