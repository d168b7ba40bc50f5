import type { Collection } from "@solveyard/contracts";
import { type Database, sql } from "../database.ts";
import { ROWS_PER_STATEMENT } from "./pace.ts";

interface Distinct {
  hash: string;
  position: number;
}

/** A collection's distinct puzzles, in pages by hash. */
async function* byHash(database: Database, collection: Collection): AsyncGenerator<Distinct[], undefined> {
  for (let after = ""; ; ) {
    // A page may hold only copies of its hash, and the next one starts beyond them all. Each names the first.
    const page = await database.rowsInIndexOrder<Distinct>(
      sql`SELECT hash, coalesce(duplicate_of, position) AS position FROM entries
        WHERE collection_id = ${Number(collection.id)} AND hash > ${after} ORDER BY hash LIMIT ${ROWS_PER_STATEMENT}`,
    );
    if (page.length === 0) return;
    yield page;
    after = page[page.length - 1].hash;
  }
}

/** For each puzzle's first position in `head`, its first position in `base`, or 0. A merge join of two streams. */
export async function findPartners(database: Database, base: Collection, head: Collection): Promise<Int32Array> {
  const partners = new Int32Array(head.total + 1);
  const basePages = byHash(database, base);
  let candidates: Distinct[] | undefined = [];
  let at = 0;
  for await (const page of byHash(database, head)) {
    for (const { hash, position } of page) {
      while (at === candidates.length || candidates[at].hash < hash) {
        if (++at < candidates.length) continue;
        candidates = (await basePages.next()).value;
        if (!candidates) return partners;
        at = 0;
      }
      if (candidates[at].hash === hash) partners[position] = candidates[at].position;
    }
  }
  return partners;
}
