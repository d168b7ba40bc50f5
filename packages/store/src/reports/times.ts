// Counts a run's results by their times, in the database, for its histogram and cactus curve.
import { BUCKETS_PER_DECADE, cactus, histogram, type TimeBucket } from "@solveyard/analysis";
import { MEGABYTE, type Run, type RunTimes } from "@solveyard/contracts";
import { z } from "zod";
import { getCollection } from "../collections/collections.ts";
import { type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { rangesOf, resultsIn } from "../database/ranges.ts";
import { getRun } from "../runs/runs.ts";
import { ReportCache } from "./cache.ts";

const KEPT_BYTES = 8 * MEGABYTE;
const BYTES_PER_REPORT = 32 * 1024;

const BucketRow = z.object({ bucket: z.number(), status: z.string(), count: z.number(), longestUs: z.number() });

/** Counts rows of a status and a time, a range of positions at a time. An imported 0 means that no time was given. */
async function countBuckets(database: Database, run: Run, select: (results: Sql) => Sql): Promise<TimeBucket[]> {
  const { total } = await getCollection(database, Number(run.collectionId));
  const buckets = new Map<string, TimeBucket>();
  for await (const [first, last] of rangesOf(database, [resultsIn(run)], [1, total])) {
    const results = sql`results WHERE run_id = ${Number(run.id)} AND position BETWEEN ${first} AND ${last}`;
    const found = await database.bulk.rows(
      BucketRow,
      sql`SELECT floor(log(greatest(cpu_us, 1)::float8) * ${BUCKETS_PER_DECADE}::int) AS bucket, status,
          count(*) AS count, max(cpu_us) AS "longestUs"
        FROM (${select(results)}) timed
        WHERE ${run.origin === "imported" ? sql`cpu_us > 0` : sql`true`} GROUP BY 1, 2`,
    );
    for (const one of found) {
      const key = `${one.bucket} ${one.status}`;
      const { count = 0, longestUs = 0 } = buckets.get(key) ?? {};
      buckets.set(key, { ...one, count: count + one.count, longestUs: Math.max(longestUs, one.longestUs) });
    }
  }
  return [...buckets.values()];
}

function everyResult(results: Sql): Sql {
  return sql`SELECT status, cpu_us FROM ${results}`;
}

/** Each puzzle's middle repeat, where any answer comes before giving up. */
function middleRepeats(results: Sql): Sql {
  return sql`SELECT status, cpu_us FROM (
      SELECT status, cpu_us, count(*) OVER (PARTITION BY position) AS repeats,
        row_number() OVER (PARTITION BY position ORDER BY status NOT IN ('solved', 'unsolvable'), cpu_us) AS place
      FROM ${results}) placed
    WHERE place = (repeats + 1) / 2`;
}

/** The data of a run's histogram and cactus curve. */
export class Timings {
  private readonly cache = new ReportCache<RunTimes>(KEPT_BYTES, () => BYTES_PER_REPORT);

  constructor(private readonly database: Database) {}

  async of(runId: number): Promise<RunTimes> {
    const run = await getRun(this.database, runId);
    return this.cache.get([run], BYTES_PER_REPORT, async () => {
      const results = await countBuckets(this.database, run, everyResult);
      const puzzles = run.repeats === 1 ? results : await countBuckets(this.database, run, middleRepeats);
      return { histogram: histogram(results), cactus: cactus(puzzles) };
    });
  }
}
