// The joined view of a family of runs, which has one result for each entry: the best. Most entries of a large family have
// only the first run's result. Those are left to SQL, and just the others are read and ranked here.
import { hasEnded, type PositionRange, Refusal, type Run, type Status } from "@solveyard/contracts";
import { bestOf, hasSolution } from "@solveyard/solver";
import { z } from "zod";
import { FACTS, FactsRow } from "../best/candidates.ts";
import { empty, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { rangesOf, resultsIn, type Spread } from "../database/ranges.ts";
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
  /** Leaves out some results of the runs that are not plain. */
  admits?(contender: Contender): boolean;
}

/** With IS TRUE, Postgres hashes the subquery once. As a join, stale statistics could have it read once for each row. */
export function isAmong(positions: readonly number[]): Sql {
  return sql`(r.position IN (SELECT unnest(${positions}::int[]))) IS TRUE`;
}

/** The first run, if it has exactly one result for each of its entries. That needs no ranking unless a retry has one too. */
export function plainRunOf([first]: readonly Run[]): Run | undefined {
  return first?.repeats === 1 && hasEnded(first) ? first : undefined;
}

/** Where the rows of a joined view lie. */
export function spreadsOf(runs: readonly Run[]): Spread[] {
  return runs.map((run) => resultsIn(run, run.state === "cancelled"));
}

/** The runs that cover any entry in a range. Among many retries, most do not. */
async function runsWithin(
  database: Database,
  runs: readonly Run[],
  [first, last]: PositionRange,
): Promise<readonly Run[]> {
  if (runs.length < 2) return runs;
  const found = await database.bulk.rows(
    z.object({ id: z.string() }),
    sql`SELECT id::text FROM unnest(${runs.map(({ id }) => Number(id))}::int[]) member (id),
      LATERAL (SELECT FROM run_entries WHERE run_id = member.id AND position BETWEEN ${first} AND ${last} LIMIT 1) covered`,
  );
  const ids = new Set(found.map(({ id }) => id));
  return runs.filter(({ id, selection }) => selection === "all" || ids.has(id));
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

function rankFirst({ kinds }: Database, contenders: readonly Contender[]): Contender {
  const { kind } = contenders[0].run;
  return bestOf(contenders, kinds.orderOf(kind), kinds.firstOf(kind))?.winner ?? contenders[0];
}

/** All that `winnerOf` needs of one entry's results: the best, and one that solved it. */
function decisiveOf(database: Database, contenders: Contender[]): Contender[] {
  if (contenders.length <= 2) return contenders;
  const best = rankFirst(database, contenders);
  return [best, ...contenders.filter((one) => one !== best && one.status === "solved").slice(0, 1)];
}

/**
 * By position, the results that decide the entries in a range, always with the plain run's. The entries at which that run
 * stands alone are left out.
 */
export async function contestsIn(
  database: Database,
  runs: readonly Run[],
  range: PositionRange,
  wanted: Wanted = {},
): Promise<Map<number, Contender[]>> {
  const plain = plainRunOf(runs);
  const contests = new Map<number, Contender[]>();
  for (const run of await runsWithin(
    database,
    runs.filter((run) => run !== plain),
    range,
  )) {
    for (const one of await contendersIn(database, run, range, wanted)) {
      if (wanted.admits?.(one) === false) continue;
      contests.set(one.position, decisiveOf(database, [...(contests.get(one.position) ?? []), one]));
    }
  }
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
export function winnerOf(database: Database, contenders: readonly Contender[]): Contender {
  const winner = rankFirst(database, contenders);
  const isOutdone = winner.status !== "solved" && contenders.some(({ status }) => status === "solved");
  return isOutdone && hasSolution(winner) ? { ...winner, status: "solved" } : winner;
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
  const admits = (one: Contender): boolean => one.run.id !== parent.id || !isAnswer(one);
  async function leftIn(family: Run[], range: PositionRange): Promise<number[]> {
    const positions = await unfinishedPositions(database, parent, range);
    if (positions.length === 0 || family.length === 1) return positions;
    const contests = await contestsIn(database, family, range, { admits });
    return positions.filter((position) => {
      const rivals = contests.get(position);
      return !rivals || !isAnswer(winnerOf(database, rivals));
    });
  }
  return async (range) => {
    runs ??= (await familyOf(database, parent)).runs;
    const left: number[] = [];
    for await (const part of rangesOf(database, spreadsOf(runs), range)) left.push(...(await leftIn(runs, part)));
    return left;
  };
}
