// Counts by outcome the results that a list shows: those of a run or of its family, and all or those that a search finds.
import {
  type CountQuery,
  type JoinedCounts,
  noCounts,
  type ResultCounts,
  type Run,
  Status,
} from "@solveyard/contracts";
import { z } from "zod";
import { getCollection } from "../collections/collections.ts";
import { matching } from "../collections/entries.ts";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { rangesOf } from "../database/ranges.ts";
import { familyOf } from "../runs/family.ts";
import { contestsIn, plainRunOf, spreadsOf, winnerOf } from "./joined.ts";
import { resultsOf } from "./result-columns.ts";

type Counts = Run["counts"];

const Tally = z.object({ status: Status, count: z.number() });

function withTotal(counts: Counts): ResultCounts {
  return { total: Object.values(counts).reduce((sum, count) => sum + count), counts };
}

async function countOwn(database: Database, run: Run, q?: string): Promise<Counts> {
  if (!q) return { ...run.counts };
  const counts = noCounts();
  const { total } = await getCollection(database, Number(run.collectionId));
  for await (const range of rangesOf(database, spreadsOf([run]), [1, total])) {
    const tallies = await database.bulk.rows(
      Tally,
      sql`SELECT coalesce(status, 'cancelled') AS status, count(*) FROM (${resultsOf(run)}) r
        WHERE position BETWEEN ${range[0]} AND ${range[1]} ${matching(run.collectionId, q, range)} GROUP BY 1`,
    );
    for (const { status, count } of tallies) counts[status] += count;
  }
  return counts;
}

export async function countJoined(database: Database, run: Run, q?: string): Promise<JoinedCounts> {
  const { runs, deletedRunIds } = await familyOf(database, run);
  const plain = plainRunOf(runs);
  const counts = plain ? await countOwn(database, plain, q) : noCounts();
  const { total } = await getCollection(database, Number(run.collectionId));
  for await (const range of rangesOf(database, spreadsOf(runs.filter((one) => one !== plain)), [1, total])) {
    const contests = await contestsIn(database, runs, range, { condition: matching(run.collectionId, q, range) });
    for (const contenders of contests.values()) {
      for (const contender of contenders) if (contender.run === plain) counts[contender.status]--;
      counts[winnerOf(database, contenders).status]++;
    }
  }
  return { runIds: runs.map(({ id }) => id), deletedRunIds, ...withTotal(counts) };
}

export async function countResults(database: Database, run: Run, { q, joined }: CountQuery): Promise<ResultCounts> {
  return withTotal(joined ? (await countJoined(database, run, q)).counts : await countOwn(database, run, q));
}
