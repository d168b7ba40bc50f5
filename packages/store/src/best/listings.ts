// Plans where to look for some puzzles' results. A collection may list a puzzle many times, and have many runs that cover
// few of its entries, so trying every listing in every run could cost far more than all that is stored. A run is therefore
// read whole if it has no more results than there are listings to try.
import { z } from "zod";
import { type Bulk, empty, sql } from "../database/bulk.ts";

const STRETCHES_PER_STATEMENT = 2000;
const LAST_POSITION = 2 ** 31 - 1;

/** All the entries of one collection that list one puzzle. */
const Listing = z.object({
  hash: z.string(),
  collectionId: z.number(),
  copies: z.number(),
  first: z.number(),
  last: z.number(),
});
type Listing = z.infer<typeof Listing>;

/** A run, and how many results it has stored. */
export interface Holder {
  id: number;
  collectionId: number;
  results: number;
}

/** Neighbouring positions. The hash is null unless they all list one puzzle. */
const Span = z.object({ hash: z.string().nullable(), first: z.number(), last: z.number() });
type Span = z.infer<typeof Span>;

/** A run's results in a span, but for the first position's up to `afterRepeat`. */
export interface Stretch extends Span {
  runId: number;
  collectionId: number;
  afterRepeat: number;
}

const WHOLE_RUN: Span[] = [{ hash: null, first: 1, last: LAST_POSITION }];

export function findListings(
  bulk: Bulk,
  hashes: readonly string[],
  collectionIds?: readonly number[],
): Promise<Listing[]> {
  return bulk.rows(
    Listing,
    sql`SELECT wanted.hash, e.* FROM unnest(${hashes}::text[]) wanted (hash), LATERAL (
      SELECT collection_id + 0 AS "collectionId", count(*) AS copies, min(position) AS first, max(position) AS last
      FROM entries WHERE hash = wanted.hash
        ${collectionIds ? sql`AND collection_id + 0 = ANY (${collectionIds}::int[])` : empty} GROUP BY 1) e`,
  );
}

/** The spans that one collection's listings fill. Only copies that lie apart have to be looked up. */
async function spansOf(bulk: Bulk, listings: readonly Listing[]): Promise<Span[]> {
  const isSolid = ({ copies, first, last }: Listing): boolean => copies === last - first + 1;
  const scattered = listings.filter((listing) => !isSolid(listing));
  if (scattered.length === 0) return [...listings];
  const copies = await bulk.rows(
    Span,
    sql`SELECT wanted.hash, position AS first, position AS last FROM unnest(${scattered.map(({ hash }) => hash)}::text[]) wanted (hash),
      LATERAL (SELECT position FROM entries
        WHERE hash = wanted.hash AND collection_id + 0 = ${listings[0].collectionId} OFFSET 0) e`,
  );
  return [...listings.filter(isSolid), ...copies];
}

/** Stretches that hold all the runs' results for the listings, enough for a statement at a time. Both are by collection. */
export async function* stretchesOf(
  bulk: Bulk,
  listings: ReadonlyMap<number, readonly Listing[]>,
  holders: ReadonlyMap<number, readonly Holder[]>,
): AsyncIterable<Stretch[]> {
  let batch: Stretch[] = [];
  for (const [collectionId, listed] of listings) {
    const copies = listed.reduce((sum, listing) => sum + listing.copies, 0);
    let spans: Span[] | undefined;
    for (const { id: runId, results } of holders.get(collectionId) ?? []) {
      if (results > copies) spans ??= await spansOf(bulk, listed);
      for (const { hash, first, last } of spans && results > copies ? spans : WHOLE_RUN) {
        if (batch.push({ hash, first, last, runId, collectionId, afterRepeat: 0 }) < STRETCHES_PER_STATEMENT) continue;
        yield batch;
        batch = [];
      }
    }
  }
  yield batch;
}
