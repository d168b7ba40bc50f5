import type { Entry, Page, PageQuery, PuzzleResult } from "@solveyard/contracts";
import { z } from "zod";
import { type Database, empty, rows, sql } from "../database.ts";
import { IntKey, readCursor, toPage } from "../paging.ts";
import { type ResultRow, resultColumns, toResult } from "../result-columns.ts";

type Row = ResultRow &
  Pick<
    PuzzleResult,
    | "runId"
    | "collectionId"
    | "label"
    | "runCreatedAt"
    | "solver"
    | "options"
    | "timeLimitMs"
    | "memoryLimitMb"
    | "stateLimit"
  > & { runSeed: number };

/** A puzzle's stored results in every run of every collection that lists it, the newest run first. */
export async function listPuzzleResults(
  database: Database,
  collectionId: number,
  entry: Entry,
  { limit, cursor }: PageQuery,
): Promise<Page<PuzzleResult>> {
  const after = readCursor(cursor, z.tuple([IntKey, IntKey, IntKey]));
  const same = entry.hash ? sql`hash = ${entry.hash}` : sql`c.id = ${collectionId} AND position = ${entry.position}`;
  const found = await rows<Row>(
    database.prisma,
    sql`SELECT ${resultColumns(entry.kind)}, runs.id::text AS "runId", c.id::text AS "collectionId", runs.label, runs.solver, runs.options, runs.seed AS "runSeed",
        runs.time_limit_ms AS "timeLimitMs", runs.memory_limit_mb AS "memoryLimitMb", runs.state_limit AS "stateLimit",
        runs.created_at AS "runCreatedAt"
      FROM collections c
      CROSS JOIN LATERAL (SELECT * FROM entries WHERE collection_id = c.id AND ${same} OFFSET 0) e
      JOIN runs ON runs.collection_id = c.id AND runs.deleted_at IS NULL AND runs.state <> 'preparing'
      CROSS JOIN LATERAL (SELECT * FROM results WHERE run_id = runs.id AND position = e.position OFFSET 0) r
      WHERE c.state = 'ready' AND c.kind = ${entry.kind}
        ${after ? sql`AND (-runs.id, r.position, r.repeat) > (${after[0]}, ${after[1]}, ${after[2]})` : empty}
      ORDER BY runs.id DESC, r.position, r.repeat LIMIT ${limit + 1}`,
  );
  const toItem = (row: Row): PuzzleResult => ({
    ...toResult(row, { ...row, id: row.runId, kind: entry.kind, seed: row.runSeed }),
    runId: row.runId,
    collectionId: row.collectionId,
    label: row.label,
    runCreatedAt: new Date(row.runCreatedAt).toISOString(),
  });
  return toPage(found, limit, (row) => [-Number(row.runId), row.position, row.repeat], toItem);
}
