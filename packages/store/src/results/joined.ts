// The joined view of a family of runs, which has one result for each entry: the best. Most entries of a large family have
// only the first run's result. Those are left to SQL, and just the others are read and ranked here.
import {
  hasEnded,
  type JoinedCounts,
  noCounts,
  type PositionRange,
  Refusal,
  type Run,
  type Status,
} from "@solveyard/contracts";
import { bestOf, hasSolution } from "@solveyard/solver";
import { z } from "zod";
import { FACTS, FactsRow, groupBy } from "../best/candidates.ts";
import { getCollection } from "../collections/collections.ts";
import { empty, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { rangesBetween } from "../database/ranges.ts";
import { familyOf } from "../runs/family.ts";
import { type PositionFilter, unfinishedPositions } from "../runs/selection.ts";
import { resultsOf } from "./result-columns.ts";

export const SortValue = z.union([z.number(), z.string()]);
const ContenderRow = FactsRow.extend({ value: SortValue });

export type Contender = z.infer<typeof ContenderRow> & { run: Run; runId: number };

/** What a list wants of each row of results `r`: a value to sort by, and a further condition on its position. */
interface Wanted {
  sortValue?(run: Run): Sql;
  condition?: Sql;
}

/** With IS TRUE, Postgres hashes the subquery once. As a join, stale statistics could have it read once for each row. */
export function isAmong(positions: readonly number[]): Sql {
  return sql`(r.position IN (SELECT unnest(${positions}::int[]))) IS TRUE`;
}

/** The first run, if it has exactly one result for each of its entries. That needs no ranking unless a retry has one too. */
export function plainRunOf([first]: readonly Run[]): Run | undefined {
  return first?.repeats === 1 && hasEnded(first) ? first : undefined;
}

export function resultsPerEntry(runs: readonly Run[]): number {
  return runs.reduce((most, { repeats }) => Math.max(most, repeats), 1);
}

async function contendersIn(
  database: Database,
  run: Run,
  [first, last]: PositionRange,
  { sortValue, condition = empty }: Wanted,
): Promise<Contender[]> {
  const rows = await database.bulk.rows(
    ContenderRow,
    sql`SELECT ${FACTS}, value FROM (
      SELECT r.position, r.repeat, coalesce(r.status, 'cancelled') AS status, r.evidence, r.lengths, r.optimal,
        coalesce(r.cpu_us, 0) AS cpu_us, ${sortValue?.(run) ?? sql`0`} AS value
      FROM (${resultsOf(run)}) r WHERE r.position BETWEEN ${first} AND ${last} ${condition}) facts`,
  );
  return rows.map((row) => Object.assign(row, { run, runId: Number(run.id) }));
}

/** By position, all the results of the entries in a range, but for the entries at which the plain run stands alone. */
export async function contestsIn(
  database: Database,
  runs: readonly Run[],
  range: PositionRange,
  wanted: Wanted = {},
): Promise<Map<number, Contender[]>> {
  const plain = plainRunOf(runs);
  const found: Contender[][] = [];
  for (const run of runs) if (run !== plain) found.push(await contendersIn(database, run, range, wanted));
  const contests = groupBy(found.flat(), ({ position }) => position);
  if (!plain || contests.size === 0) return contests;
  const condition = sql`AND ${isAmong([...contests.keys()])}`;
  for (const contender of await contendersIn(database, plain, range, { ...wanted, condition }))
    contests.get(contender.position)?.push(contender);
  return contests;
}

/**
 * The best of one entry's results. A search that gave up may hold a shorter solution than one that solved the puzzle.
 * The entry is solved all the same.
 */
export function winnerOf({ kinds }: Database, contenders: readonly Contender[]): Contender {
  const { kind } = contenders[0].run;
  const winner = bestOf(contenders, kinds.orderOf(kind), kinds.firstOf(kind))?.winner ?? contenders[0];
  const isOutdone = winner.status !== "solved" && contenders.some(({ status }) => status === "solved");
  return isOutdone && hasSolution(winner) ? { ...winner, status: "solved" } : winner;
}

export async function countJoined(database: Database, run: Run): Promise<JoinedCounts> {
  const { runs, deletedRunIds } = await familyOf(database, run);
  const plain = plainRunOf(runs);
  const counts = { ...noCounts(), ...plain?.counts };
  const { total: entries } = await getCollection(database, Number(run.collectionId));
  for (const range of rangesBetween(1, entries, resultsPerEntry(runs))) {
    for (const contenders of (await contestsIn(database, runs, range)).values()) {
      for (const contender of contenders) if (contender.run === plain) counts[contender.status]--;
      counts[winnerOf(database, contenders).status]++;
    }
  }
  const total = Object.values(counts).reduce((sum, count) => sum + count);
  return { runIds: runs.map(({ id }) => id), deletedRunIds, total, counts };
}

function isAnswer({ status }: { status: Status }): boolean {
  return status === "solved" || status === "unsolvable";
}

/** The entries of a run in which any repeat gave up, failed or was cancelled, and that no other member has answered. */
export function leftoversOf(database: Database, parent: Run): PositionFilter {
  if (parent.origin !== "solved")
    throw new Refusal("conflict", `run ${parent.id} was imported, so it cannot be retried`);
  if (!hasEnded(parent)) throw new Refusal("conflict", `run ${parent.id} has not ended: wait for it, or cancel it`);
  let runs: Run[] | undefined;
  return async (range) => {
    runs ??= (await familyOf(database, parent)).runs;
    const positions = await unfinishedPositions(database, parent, range);
    if (positions.length === 0 || runs.length === 1) return positions;
    const contests = await contestsIn(database, runs, range);
    return positions.filter((position) => {
      const rivals = contests.get(position)?.filter((one) => one.run.id !== parent.id || !isAnswer(one)) ?? [];
      return rivals.length === 0 || !isAnswer(winnerOf(database, rivals));
    });
  };
}
