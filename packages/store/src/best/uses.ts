// What other parts of Solveyard ask about best known results.
import type { BestNews, Collection, Page, PageQuery, PositionRange } from "@solveyard/contracts";
import { hasSolution, type Options } from "@solveyard/solver";
import { z } from "zod";
import { empty, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toPage } from "../database/paging.ts";
import { IS_VISIBLE, keysOf } from "./candidates.ts";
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

/**
 * Those of these runs that hold a best known answer, by any measure and under any rules, or the proof that one is optimal.
 * Deleting all the others loses no answer. Only runs that have ended can be asked about.
 */
export async function runsHoldingBest(database: Database, runIds: readonly number[]): Promise<Set<number>> {
  await rankRuns(database, { hurry: true });
  const found = await database.bulk.rows(
    z.object({ id: z.number() }),
    sql`SELECT id FROM unnest(${runIds}::int[]) asked (id), LATERAL (
      SELECT FROM shortlist WHERE holder_id = asked.id AND evidence IS NOT NULL LIMIT 1) held`,
  );
  return new Set(found.map(({ id }) => id));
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
