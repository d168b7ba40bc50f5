// Lists all the results of one puzzle, for its page.
import { type Collection, type Page, type PuzzleResult, type PuzzleResultQuery, Refusal } from "@solveyard/contracts";
import { isProven } from "@solveyard/solver";
import { z } from "zod";
import { empty, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toPage } from "../database/paging.ts";
import { STORED_RESULTS } from "../results/insert-results.ts";
import { RESULT_COLUMNS, ResultRow, toResult } from "../results/result-columns.ts";
import { IS_VISIBLE } from "./candidates.ts";
import { runsById } from "./runs-by-id.ts";

/** A puzzle's stored results in every run of every collection that lists it, the newest run first. */
export async function listPuzzleResults(
  database: Database,
  collection: Collection,
  position: number,
  { limit, cursor, runId, sourcePosition, repeat }: PuzzleResultQuery,
): Promise<Page<PuzzleResult>> {
  const collectionId = Number(collection.id);
  const entry = await database.prisma.entry.findFirst({ where: { collectionId, position }, select: { hash: true } });
  if (!entry) throw new Refusal("not-found", `this collection has no puzzle ${position}`);
  const after = readCursor(cursor, z.tuple([IntKey, IntKey, IntKey]));
  const same = entry.hash ? sql`hash = ${entry.hash}` : sql`collection_id = ${collectionId} AND position = ${position}`;
  const listed = sql`entries WHERE ${same} ${sourcePosition === undefined ? empty : sql`AND position = ${sourcePosition}`}`;
  const ofRun = sql`SELECT * FROM results r WHERE run_id = tried.id AND position BETWEEN tried.first AND tried.last
    ${repeat === undefined ? empty : sql`AND repeat = ${repeat}`}
    ${after ? sql`AND (-run_id, position, repeat) > (${after[0]}, ${after[1]}, ${after[2]})` : empty}`;
  const firstFew = sql`ORDER BY position, repeat LIMIT ${limit + 1}`;
  // The runs are sorted first, so that results are read only until the page is full. In each run, the look-up starts from
  // its results or from the puzzle's copies, whichever are fewer.
  const found = await database.bulk.rows(
    ResultRow.extend({ runId: z.number() }),
    sql`SELECT ${RESULT_COLUMNS}, r.run_id AS "runId" FROM (
        SELECT runs.*, listing.* FROM (SELECT collection_id, count(*) AS copies, min(position) AS first, max(position) AS last
            FROM ${listed} GROUP BY collection_id) listing,
          LATERAL (SELECT id, ${STORED_RESULTS} AS stored FROM runs WHERE collection_id = listing.collection_id AND ${IS_VISIBLE}
            ${runId === undefined ? empty : sql`AND id = ${runId}`} ${after ? sql`AND -id >= ${after[0]}` : empty} OFFSET 0) runs
        ORDER BY id DESC OFFSET 0) tried,
      LATERAL (
        (${ofRun} AND tried.stored <= tried.copies
          AND EXISTS (SELECT FROM ${listed} AND collection_id = tried.collection_id AND position = r.position OFFSET 0) ${firstFew})
        UNION ALL
        (SELECT own.* FROM (SELECT position AS place FROM ${listed} AND collection_id = tried.collection_id
              AND position BETWEEN tried.first AND tried.last AND tried.stored > tried.copies ORDER BY position OFFSET 0) copy,
            LATERAL (${ofRun} AND position = copy.place ${firstFew}) own
          ORDER BY place, repeat LIMIT ${limit + 1})) r,
      LATERAL (SELECT * FROM entries WHERE collection_id = tried.collection_id AND position = r.position OFFSET 0) e
      ORDER BY tried.id DESC, r.position, r.repeat LIMIT ${limit + 1}`,
  );
  const runs = await runsById(
    database,
    found.map((row) => row.runId),
  );
  const results = found.flatMap((row) => {
    const run = runs.get(row.runId);
    if (!run) return [];
    return [
      {
        ...toResult(database, row, row, run),
        runId: run.id,
        collectionId: run.collectionId,
        label: run.label,
        runCreatedAt: run.createdAt,
        proven: isProven(row),
      },
    ];
  });
  return toPage(
    results,
    limit,
    (result) => [-Number(result.runId), result.position, result.repeat],
    (result) => result,
  );
}
