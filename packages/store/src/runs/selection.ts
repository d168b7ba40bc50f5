// A run covers a selection of its collection's entries. Unless that is all of them, the table `run_entries` lists them.
import { checkPositions, type PositionRange, type Run } from "@solveyard/contracts";
import { z } from "zod";
import { type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { rangesBetween } from "../database/ranges.ts";

export const PositionRow = z.object({ position: z.number() });

/** The positions in a range that one condition of a selection lets through, in order. */
export type PositionFilter = (range: PositionRange) => Promise<number[]>;

/** The positions of the entries that a run covers. */
export function positionsOf(run: Pick<Run, "id" | "collectionId" | "selection">): Sql {
  return run.selection === "all"
    ? sql`SELECT position FROM entries WHERE collection_id = ${Number(run.collectionId)}`
    : sql`SELECT position FROM run_entries WHERE run_id = ${Number(run.id)}`;
}

export function listedPositions(ranges: readonly PositionRange[], total: number): PositionFilter {
  checkPositions(ranges, total);
  return async ([from, to]) =>
    ranges.flatMap(([first, last]) => {
      const start = Math.max(first, from);
      return Array.from({ length: Math.min(last, to) - start + 1 }, (_, offset) => start + offset);
    });
}

/** The entries of a run, in one range, in which any repeat gave up, failed or was cancelled. */
export async function unfinishedPositions(
  database: Database,
  run: Run,
  [first, last]: PositionRange,
): Promise<number[]> {
  const found = await database.bulk.rows(
    PositionRow,
    sql`${positionsOf(run)} AND position BETWEEN ${first} AND ${last}
      EXCEPT
      SELECT position FROM results
      WHERE run_id = ${Number(run.id)} AND position BETWEEN ${first} AND ${last} AND status NOT IN ('gave-up', 'error')
      GROUP BY position HAVING count(*) = ${run.repeats}
      ORDER BY position`,
  );
  return found.map(({ position }) => position);
}

async function passingAll(filters: readonly PositionFilter[], range: PositionRange): Promise<number[]> {
  let positions = await filters[0](range);
  for (const filter of filters.slice(1)) {
    if (positions.length === 0) break;
    const passing = new Set(await filter(range));
    positions = positions.filter((position) => passing.has(position));
  }
  return positions;
}

/** The positions that pass every filter, in batches that are small enough to store for this many runs at once. */
async function* chosenPositions(
  filters: readonly PositionFilter[],
  total: number,
  runs: number,
): AsyncIterable<number[]> {
  for (const range of rangesBetween(1, total)) {
    const positions = await passingAll(filters, range);
    for (const [first, last] of rangesBetween(1, positions.length, runs)) yield positions.slice(first - 1, last);
  }
}

/** Gives each of these runs, which are still being prepared, the entries that pass every filter. Counts those entries. */
export async function storeSelection(
  database: Database,
  runIds: readonly number[],
  total: number,
  filters: readonly PositionFilter[],
): Promise<number> {
  let count = 0;
  for await (const positions of chosenPositions(filters, total, runIds.length)) {
    await database.bulk.run(sql`
      WITH alive AS (UPDATE runs SET touched_at = now() WHERE id = ANY (${runIds}::int[]) AND state = 'preparing' RETURNING id)
      INSERT INTO run_entries (run_id, ordinal, position)
      SELECT alive.id, ${count} + chosen.number - 1, chosen.position
      FROM alive, unnest(${positions}::int[]) WITH ORDINALITY AS chosen (position, number)`);
    count += positions.length;
  }
  return count;
}
