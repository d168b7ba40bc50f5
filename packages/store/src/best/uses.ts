// What other parts of Solveyard ask about best known results.
import type { BestNews, Collection, Page, PageQuery, PositionRange } from "@solveyard/contracts";
import { hasSolution, type Options } from "@solveyard/solver";
import { z } from "zod";
import { empty, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toPage } from "../database/paging.ts";
import { rangesBetween } from "../database/ranges.ts";
import { byHash, CandidateLoader, IS_VISIBLE, keysOf, shortlistByRules } from "./candidates.ts";
import { type BestBy, BestKnown } from "./known.ts";
import { runsById } from "./runs-by-id.ts";
import { rankRuns } from "./shortlist.ts";

/** A filter for a run's selection. It lets through the valid puzzles that have no solution, and no proof that there is none. */
export function unsolvedPositions(
  database: Database,
  collection: Collection,
  options: Options,
): (range: PositionRange) => Promise<number[]> {
  let known: BestKnown | undefined;
  return async ([first, last]) => {
    known ??= await BestKnown.open(database, collection.kind, { options });
    const entries = await database.bulk.rows(
      z.object({ position: z.number(), hash: z.string() }),
      sql`SELECT position, hash FROM entries
        WHERE collection_id = ${Number(collection.id)} AND position BETWEEN ${first} AND ${last} AND hash IS NOT NULL
        ORDER BY position`,
    );
    const bests = await known.of(entries.map(({ hash }) => hash));
    return entries.filter(({ hash }) => !bests.get(hash)?.proven).map(({ position }) => position);
  };
}

/** The best known solution of each of these puzzles that has one, by its hash. */
export async function bestSolutions(
  database: Database,
  kind: string,
  hashes: readonly string[],
  choice: BestBy,
): Promise<Map<string, string>> {
  const bests = await (await BestKnown.open(database, kind, choice)).of(hashes);
  const winners = [...bests.values()].map(({ winner }) => winner).filter(hasSolution);
  const found = await database.bulk.rows(
    z.object({ number: z.number(), solution: z.string() }),
    sql`SELECT k.number, r.solution FROM ${keysOf(winners)}, LATERAL (SELECT solution FROM results
      WHERE run_id = k.run_id AND position = k.position AND repeat = k.repeat OFFSET 0) r`,
  );
  return new Map(found.map(({ number, solution }) => [winners[number - 1].hash, solution]));
}

/** Ranking a puzzle afresh reads its result in each of an owner's runs, so few are taken at a time. */
const PUZZLES_RANKED_AT_ONCE = 100;

const OwnedCollection = z.object({ id: z.number(), kind: z.string(), total: z.number(), owner: z.string().nullable() });

/** The runs that hold an owner's own best for a collection's puzzles, where the shortlist has somebody else's results. */
async function* holdersOfOwnBest(
  database: Database,
  { id, kind: kindName, total, owner }: z.infer<typeof OwnedCollection>,
): AsyncIterable<number> {
  const kind = database.kinds.find(kindName);
  if (!kind) return;
  const loader = new CandidateLoader(database.bulk, kind);
  const ownRuns = sql`${IS_VISIBLE} AND runs.state IN ('finished', 'cancelled') AND runs.owner IS NOT DISTINCT FROM ${owner}`;
  for (const [first, last] of rangesBetween(1, total)) {
    const shared = await database.bulk.rows(
      z.object({ hash: z.string() }),
      sql`SELECT hash FROM entries e WHERE collection_id = ${id} AND position BETWEEN ${first} AND ${last}
        AND duplicate_of IS NULL AND EXISTS (SELECT FROM shortlist WHERE hash = e.hash
          AND (SELECT owner FROM runs WHERE id = holder_id) IS DISTINCT FROM ${owner} OFFSET 0)`,
    );
    for (let from = 0; from < shared.length; from += PUZZLES_RANKED_AT_ONCE) {
      const hashes = shared.slice(from, from + PUZZLES_RANKED_AT_ONCE).map(({ hash }) => hash);
      for (const results of byHash(await loader.inRuns(hashes, ownRuns)).values()) {
        for (const { runId, evidence } of shortlistByRules(results, kind)) if (evidence !== null) yield runId;
      }
    }
  }
}

/**
 * Those of these runs that hold their owner's best answer to a puzzle, by any measure and under any rules, or the proof that
 * one is optimal. Deleting all the others loses no answer, whatever other owners delete. Only runs that have ended can be asked about.
 */
export async function runsHoldingBest(database: Database, runIds: readonly number[]): Promise<Set<number>> {
  await rankRuns(database, { hurry: true });
  const found = await database.bulk.rows(
    z.object({ id: z.number() }),
    sql`SELECT id FROM unnest(${runIds}::int[]) asked (id), LATERAL (
      SELECT FROM shortlist WHERE holder_id = asked.id AND evidence IS NOT NULL LIMIT 1) held`,
  );
  const holders = new Set(found.map(({ id }) => id));
  const undecided = new Set(runIds.filter((id) => !holders.has(id)));
  const collections = await database.bulk.rows(
    OwnedCollection,
    sql`SELECT DISTINCT c.id, c.kind, c.total, r.owner FROM runs r JOIN collections c ON c.id = r.collection_id
      WHERE r.id = ANY (${[...undecided]}::int[])`,
  );
  for (const collection of collections) {
    for await (const id of holdersOfOwnBest(database, collection)) if (undecided.has(id)) holders.add(id);
  }
  return holders;
}

/** The runs that brought first answers or shorter ones, the newest first. A run appears once the upkeep has ranked it. */
export async function listBestNews(database: Database, { limit, cursor }: PageQuery): Promise<Page<BestNews>> {
  const before = readCursor(cursor, IntKey);
  const found = await database.bulk.rows(
    z.object({ id: z.number(), first: z.number(), shorter: z.number() }),
    sql`SELECT id, first, shorter FROM ranked_runs k JOIN runs USING (id)
      WHERE k.state = 'ranked' AND first + shorter > 0 AND ${IS_VISIBLE} ${before === null ? empty : sql`AND id < ${before}`}
      ORDER BY id DESC LIMIT ${limit + 1}`,
  );
  const runs = await runsById(
    database,
    found.map(({ id }) => id),
  );
  const news = found.flatMap(({ id, first, shorter }) => {
    const run = runs.get(id);
    return run ? [{ run, first, shorter }] : [];
  });
  return toPage(
    news,
    limit,
    ({ run }) => Number(run.id),
    (item) => item,
  );
}
