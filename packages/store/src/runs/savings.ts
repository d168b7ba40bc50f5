// Adds up what a run of an optimiser saved. Such a solver reports the length that it began with among its stats, under
// the measure's name with `start` before it.
import { type Measure, type Run, RunSaving } from "@solveyard/contracts";
import { getCollection } from "../collections/collections.ts";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { rangesOf, resultsIn } from "../database/ranges.ts";
import { lengthOf } from "../results/result-columns.ts";

const Sums = RunSaving.omit({ measure: true });

async function savingIn(database: Database, run: Run, measure: Measure, positions: number): Promise<RunSaving> {
  const stat = `start${measure[0].toUpperCase()}${measure.slice(1)}`;
  const saving = { measure, before: 0, after: 0, shortened: 0, puzzles: 0 };
  for await (const [first, last] of rangesOf(database, [resultsIn(run)], [1, positions])) {
    const sums = await database.bulk.first(
      Sums,
      sql`SELECT coalesce(sum(before), 0) AS before, coalesce(sum(after), 0) AS after,
          count(*) FILTER (WHERE after < before) AS shortened, count(*) AS puzzles
        FROM (SELECT (stats ->> ${stat})::float8 AS before, ${lengthOf(database, run.kind, measure)} AS after FROM results r
          WHERE run_id = ${Number(run.id)} AND position BETWEEN ${first} AND ${last} AND status = 'solved'
            AND json_typeof(stats -> ${stat}) = 'number' OFFSET 0) started`,
    );
    for (const name of Sums.keyof().options) saving[name] += sums?.[name] ?? 0;
  }
  return saving;
}

/** One item for each measure in which any of the run's solutions had a start. */
export async function listSavings(database: Database, run: Run): Promise<RunSaving[]> {
  const { total } = await getCollection(database, Number(run.collectionId));
  const savings = await Promise.all(
    database.kinds.orderOf(run.kind).map((measure) => savingIn(database, run, measure, total)),
  );
  return savings.filter(({ puzzles }) => puzzles > 0);
}
