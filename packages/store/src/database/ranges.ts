// Work on a whole collection or run goes a range of positions at a time. The embedded database has a single session, so
// one long statement would keep every other request waiting. A run's ranges follow the rows that it has, since it may
// cover few of its collection's entries, or have thousands of results for just one of them.
import type { PositionRange, Run } from "@solveyard/contracts";
import { z } from "zod";
import { join, raw, type Sql, sql } from "./bulk.ts";
import type { Database } from "./database.ts";

/** About as many rows as a statement can read in some tens of milliseconds. */
export const ROWS_PER_RANGE = 10_000;

/** Where a run's rows lie: at the positions that it has in a table, or with no table, at every position. */
export interface Spread {
  runId: number;
  table: string | null;
  /** How many rows each row of the table, or each position, stands for. */
  weight: number;
}

const Bounds = z.object({ next: z.number().nullable(), full: z.number().nullable() });

function spanOf(weight: number): number {
  return Math.ceil(ROWS_PER_RANGE / weight);
}

/** Ranges that cover the positions from `first` to `last`, in order. */
export function* rangesBetween(first: number, last: number, rowsPerPosition = 1): Iterable<PositionRange> {
  const span = spanOf(rowsPerPosition);
  for (let from = first; from <= last; from += span) yield [from, Math.min(last, from + span - 1)];
}

/** The entries that a run covers, each with this many rows. */
export function entriesOf(run: Run, weight = 1): Spread {
  return { runId: Number(run.id), table: run.selection === "all" ? null : "run_entries", weight };
}

/** A run's stored results, and with `derived` also those that it has still to get, or never got. */
export function resultsIn(run: Run, derived = false): Spread {
  const isMostlyStored = 2 * (run.done - run.counts.cancelled) >= run.total;
  const isEven = run.origin === "solved" && (derived || isMostlyStored);
  return isEven ? entriesOf(run, run.repeats) : { runId: Number(run.id), table: "results", weight: 1 };
}

/** For each of the runs in one table: its next position in a range, and the one at which it has filled a range. */
function boundsIn(table: string, spreads: readonly Spread[], [first, last]: PositionRange): Sql {
  const own = spreads.filter((spread) => spread.table === table);
  const positions = sql`SELECT position FROM ${raw(table)}
    WHERE run_id = k.id AND position BETWEEN ${first} AND ${last} ORDER BY position`;
  return sql`SELECT (${positions} LIMIT 1) AS next, (${positions} OFFSET k.span LIMIT 1) AS "full"
    FROM unnest(${own.map(({ runId }) => runId)}::int[], ${own.map(({ weight }) => spanOf(weight))}::int[]) k (id, span)`;
}

/**
 * Ranges, in order, that hold all these rows between two positions. None has more than `ROWS_PER_RANGE` rows of one run,
 * unless they share one position. Stretches with no row are passed over.
 */
export async function* rangesOf(
  database: Database,
  spreads: readonly Spread[],
  [first, last]: PositionRange,
): AsyncIterable<PositionRange> {
  const tables = [...new Set(spreads.flatMap(({ table }) => table ?? []))];
  const even = spreads.filter(({ table }) => table === null);
  const heaviest = Math.max(1, ...even.map(({ weight }) => weight));
  if (tables.length === 0) return yield* rangesBetween(first, last, heaviest);
  for (let from = first; from <= last; ) {
    const parts = tables.map((table) => boundsIn(table, spreads, [from, last]));
    const [{ next, full }] = await database.rowsInIndexOrder(
      Bounds,
      sql`SELECT min(next) AS next, min("full") AS "full" FROM (${join(parts, " UNION ALL ")}) bounds`,
    );
    const start = even.length > 0 ? from : next;
    if (start === null) return;
    const end = Math.max(start, Math.min(last, start + spanOf(heaviest) - 1, (full ?? Infinity) - 1));
    yield [start, end];
    from = end + 1;
  }
}
