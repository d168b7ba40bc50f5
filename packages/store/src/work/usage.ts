// What the workers note about a run while they work on it: its recent processor time, and the commit that it is built from.
import { z } from "zod";
import { type Bulk, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";

/** Time that was used this long ago counts half. So nobody pays for yesterday, and nobody can save up by staying away. */
const HALF_LIFE_SECONDS = 8;

/** The recent time of a row of `run_work`. The bound keeps the power from underflowing, which Postgres calls an error. */
export const RECENT_MS = sql`(run_work.used_ms * power(0.5::float8,
  least(extract(epoch FROM now() - run_work.used_at)::float8 / ${HALF_LIFE_SECONDS}::float8, 50)))`;

/** Adds time for which a run had a solver process. */
export async function chargeRun(bulk: Bulk, runId: number, ms: number): Promise<void> {
  if (ms <= 0) return;
  await bulk.run(sql`
    INSERT INTO run_work (run_id, used_ms) VALUES (${runId}, ${ms})
    ON CONFLICT (run_id) DO UPDATE SET used_ms = ${RECENT_MS} + excluded.used_ms, used_at = now()`);
}

/** A branch may move in the middle of a run, so the first worker's commit holds for all. Gives the one that holds. */
export async function pinCommit(database: Database, runId: number, commit: string): Promise<string> {
  const [pinned] = await database.bulk.rows(
    z.object({ commit: z.string() }),
    sql`INSERT INTO run_work (run_id, commit) VALUES (${runId}, ${commit})
      ON CONFLICT (run_id) DO UPDATE SET commit = coalesce(run_work.commit, excluded.commit) RETURNING commit`,
  );
  return pinned.commit;
}

/** A run that has ended counts against its owner until its time has faded. */
export async function forgetEndedWork(database: Database): Promise<void> {
  await database.bulk.run(sql`
    DELETE FROM run_work WHERE used_at < now() - interval '2 minutes'
      AND NOT EXISTS (SELECT FROM slices WHERE slices.run_id = run_work.run_id)`);
}

export async function listRunsShortOfMemory(database: Database): Promise<number[]> {
  const rows = await database.prisma.runWork.findMany({ where: { shortOfMemory: true }, select: { runId: true } });
  return rows.map(({ runId }) => runId);
}
