// Keeps the table `shortlist`, which holds for each puzzle the few results that can be its best. It is what keeps best
// known results from slowing down with the number of runs. Storing a result never touches it: the upkeep ranks a run
// some time after it has ended, and readers look at the runs that are not ranked yet directly (see known.ts).
//
// The invariant: a puzzle's rows are `shortlistByRules` of its results in all ranked runs, and perhaps in some other runs. The
// rows of a deleted run stay until they have been replaced, as the sign that the results which they beat are missing.
// That is why the tables' columns are not called `run_id`, which the purge would clear.
import { setTimeout as sleep } from "node:timers/promises";
import { hasSolution, isProven, type Kind } from "@solveyard/solver";
import { z } from "zod";
import { type Bulk, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { atOnce, type TaskRunner } from "../housekeeping/tasks.ts";
import { STORED_RESULTS } from "../results/insert-results.ts";
import { byHash, type Candidate, CandidateLoader, IS_VISIBLE, type ResultKey, shortlistByRules } from "./candidates.ts";

/** Only one process changes the shortlist at a time. */
const RANKING_LOCK = 1_400_000_005;

/** A step takes some tens of milliseconds, for which it keeps the embedded database to itself. */
const RESULTS_PER_STEP = 500;
const RESULTS_IN_A_HURRY = 2000;

/** Replacing a row means reading the puzzle's result in every run, so a step takes fewer of those. */
const REPLACED_PER_STEP = 50;

/** A large run is mostly exported as soon as it ends, so ranking waits this long for each of its results. */
const DELAY_MS_PER_RESULT = 0.2;

/** Holds for a row of `runs` whose every result the shortlist has taken into account. */
export const IS_RANKED = sql`EXISTS (SELECT FROM ranked_runs k
  WHERE k.id = runs.id AND k.state = 'ranked' AND k.results = ${STORED_RESULTS})`;

const HAS_BEGUN = sql`EXISTS (SELECT FROM ranked_runs k WHERE k.id = runs.id AND k.state <> 'leaving')`;

const RunRow = z.object({ id: z.number(), kind: z.string() });
const Progress = z.object({ position: z.number(), repeat: z.number() });

type Row = ResultKey & { hash: string };

function keyOf({ runId, position, repeat }: ResultKey): string {
  return `${runId} ${position} ${repeat}`;
}

function columnsOf(rows: readonly Row[]): Sql {
  return sql`unnest(${rows.map(({ hash }) => hash)}::text[], ${rows.map(({ runId }) => runId)}::int[],
    ${rows.map(({ position }) => position)}::int[], ${rows.map(({ repeat }) => repeat)}::int[])`;
}

/** Replaces these rows by the shortlist of these candidates, and writes only what differs. */
async function replaceRows(
  bulk: Bulk,
  kind: Kind,
  rows: readonly Row[],
  candidates: readonly Candidate[],
): Promise<void> {
  const distinct = new Map(candidates.map((candidate) => [keyOf(candidate), candidate]));
  const kept = [...byHash(distinct.values()).values()].flatMap((some) => shortlistByRules(some, kind));
  const [before, after] = [new Set(rows.map(keyOf)), new Set(kept.map(keyOf))];
  const dropped = rows.filter((row) => !after.has(keyOf(row)));
  const added = kept.filter((row) => !before.has(keyOf(row)));
  if (dropped.length > 0) {
    await bulk.run(sql`DELETE FROM shortlist WHERE ctid = ANY (ARRAY(
      SELECT s.ctid FROM ${columnsOf(dropped)} AS d (hash, holder_id, position, repeat), LATERAL (SELECT ctid FROM shortlist
        WHERE hash = d.hash AND holder_id + 0 = d.holder_id AND position = d.position AND repeat = d.repeat OFFSET 0) s))`);
  }
  if (added.length > 0) {
    await bulk.run(sql`
      INSERT INTO shortlist (hash, holder_id, position, repeat, status, lengths, optimal, cpu_us, evidence)
      SELECT * FROM json_to_recordset(${JSON.stringify(added)}::text::json) AS added (hash text, "runId" int, "position" int,
        repeat int, status text, lengths int[], optimal text, "cpuUs" bigint, evidence text)`);
  }
}

/** Counts the puzzles to which a run's results give their first answer, and those to which they give a shorter one. */
function newsOf(runId: number, known: Candidate[], results: Candidate[]): { first: number; shorter: number } {
  const news = { first: 0, shorter: 0 };
  const earlier = byHash(known.filter(isProven));
  for (const [hash, answers] of byHash(results.filter(isProven))) {
    const others = earlier.get(hash) ?? [];
    if (others.some((other) => other.runId === runId)) continue;
    const isShortest = (length: number, at: number): boolean => others.every(({ lengths }) => length < lengths[at]);
    if (others.length === 0) news.first++;
    else if (answers.some((answer) => hasSolution(answer) && answer.lengths.some(isShortest))) news.shorter++;
  }
  return news;
}

/** Where the ranking of a run stands. A run that has gained results since it was ranked starts again. */
function progressOf(bulk: Bulk, id: number): Promise<z.infer<typeof Progress> | undefined> {
  return bulk.first(
    Progress,
    sql`INSERT INTO ranked_runs AS k (id, kind, results)
      SELECT runs.id, (SELECT kind FROM collections WHERE id = collection_id), ${STORED_RESULTS} FROM runs
      WHERE id = ${id} AND ${IS_VISIBLE}
      ON CONFLICT (id) DO UPDATE SET state = 'ranking', results = excluded.results,
        position = CASE WHEN k.results = excluded.results THEN k.position ELSE 0 END
      WHERE k.state = 'ranking' OR (k.state = 'ranked' AND k.results <> excluded.results)
      RETURNING position, repeat`,
  );
}

/** Takes some more of a run's results into account, and says whether any are left. */
async function rankSome(bulk: Bulk, kind: Kind, id: number, limit: number): Promise<boolean> {
  const after = await progressOf(bulk, id);
  if (!after) return false;
  // The statistics know nothing of a new run, so the planner would sort all of it for every step.
  await bulk.run(sql`SET LOCAL enable_sort = off`);
  const loader = new CandidateLoader(bulk, kind);
  const { found: results, last } = await loader.ofRun(id, after, limit);
  const { rows, found, stale } = await loader.shortlisted([...new Set(results.map(({ hash }) => hash))]);
  const known = [...found, ...(await loader.inRuns(stale, HAS_BEGUN))];
  await replaceRows(bulk, kind, rows, [...known, ...results]);
  const { first, shorter } = newsOf(id, known, results);
  const { position, repeat } = last ?? after;
  await bulk.run(sql`
    UPDATE ranked_runs SET position = ${position}, repeat = ${repeat}, state = ${last ? "ranking" : "ranked"},
      first = first + ${first}, shorter = shorter + ${shorter}
    WHERE id = ${id}`);
  return last !== undefined;
}

/** Replaces some rows of a deleted run, and says whether any are left. If it is restored, it is ranked afresh. */
async function withdrawSome(bulk: Bulk, kind: Kind, id: number): Promise<boolean> {
  if ((await bulk.run(sql`SELECT FROM ranked_runs WHERE id = ${id} AND state = 'leaving'`)) === 0) return false;
  const held = await bulk.rows(
    z.object({ hash: z.string() }),
    sql`SELECT hash FROM shortlist WHERE holder_id = ${id} LIMIT ${REPLACED_PER_STEP}`,
  );
  const hashes = [...byHash(held).keys()];
  const loader = new CandidateLoader(bulk, kind);
  await replaceRows(bulk, kind, (await loader.shortlisted(hashes)).rows, await loader.inRuns(hashes, HAS_BEGUN));
  if (held.length === REPLACED_PER_STEP) return true;
  await bulk.run(sql`DELETE FROM ranked_runs WHERE id = ${id}`);
  return false;
}

export interface RankingPace {
  signal?: AbortSignal;
  /** Ranks every run that has ended, with no delay and no pauses, for a caller that waits for the outcome. */
  hurry?: boolean;
}

/** Repeats a step while it has more to do. A pause as long as the step leaves the database to others for half the time. */
async function repeatStep(
  database: Database,
  pace: RankingPace,
  step: (bulk: Bulk) => Promise<boolean>,
): Promise<void> {
  for (let more = true; more && !pace.signal?.aborted; ) {
    const startedAt = performance.now();
    more = await database.bulkTransaction(async (bulk) => {
      await bulk.run(sql`SELECT pg_advisory_xact_lock(${RANKING_LOCK})`);
      await bulk.run(sql`SET LOCAL enable_seqscan = off`);
      return step(bulk);
    });
    if (!pace.hurry) await sleep(performance.now() - startedAt);
  }
}

/** A run that ended with no result changes no shortlist. Cancelled experiments leave thousands of those. */
async function rankEmptyRuns({ bulk }: Database): Promise<void> {
  await bulk.run(sql`INSERT INTO ranked_runs (id, kind, results, state)
    SELECT id, (SELECT kind FROM collections WHERE id = collection_id), 0, 'ranked' FROM runs
    WHERE state IN ('finished', 'cancelled') AND ${IS_VISIBLE} AND ${STORED_RESULTS} = 0
      AND NOT EXISTS (SELECT FROM ranked_runs k WHERE k.id = runs.id)
    ORDER BY id ON CONFLICT (id) DO NOTHING`);
}

/** Brings the shortlist up to date with the runs that have ended, been deleted or been restored. */
export async function rankRuns(
  database: Database,
  pace: RankingPace = {},
  runTask: TaskRunner = atOnce,
): Promise<void> {
  const leaving = await database.bulk.rows(
    RunRow,
    sql`UPDATE ranked_runs k SET state = 'leaving'
      WHERE id IN (SELECT id FROM ranked_runs WHERE state = 'leaving'
        UNION (SELECT id FROM ranked_runs EXCEPT SELECT id FROM runs WHERE ${IS_VISIBLE}))
      RETURNING id, kind`,
  );
  for (const run of leaving) {
    const kind = database.kinds.find(run.kind);
    if (!kind || pace.signal?.aborted) continue;
    await runTask("withdrawing run", run.id, () =>
      repeatStep(database, pace, (bulk) => withdrawSome(bulk, kind, run.id)),
    );
  }
  await rankEmptyRuns(database);
  const waiting = await database.bulk.rows(
    RunRow,
    sql`SELECT id, (SELECT kind FROM collections WHERE id = collection_id) FROM runs
      WHERE state IN ('finished', 'cancelled') AND ${IS_VISIBLE} AND NOT ${IS_RANKED}
        AND coalesce(finished_at, created_at) <= now() - total * ${pace.hurry ? -1 : DELAY_MS_PER_RESULT}::float8 * interval '1 millisecond'
      ORDER BY finished_at, id`,
  );
  for (const run of waiting) {
    const kind = database.kinds.find(run.kind);
    if (!kind || pace.signal?.aborted) continue;
    const limit = pace.hurry ? RESULTS_IN_A_HURRY : RESULTS_PER_STEP;
    await runTask("ranking run", run.id, () =>
      repeatStep(database, pace, (bulk) => rankSome(bulk, kind, run.id, limit)),
    );
  }
}
