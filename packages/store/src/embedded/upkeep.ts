// PGlite has no background processes, so the work of Postgres's checkpointer and autovacuum is done here.
import type { PGlite } from "@electric-sql/pglite";
import { MEGABYTE } from "@solveyard/contracts";

const CHECKPOINT_MB = 200;

/** On a disk that is nearly full, the log may take only this share of what is free. */
const LOG_SHARE = 0.125;

/** Autovacuum's own thresholds: this many dead rows, and this share of the table besides. */
const DEAD_ROWS = 50;
const DEAD_SHARE = 0.2;

/** The small tables that change all the time. Whatever fills a large one analyses it. */
const BUSY_TABLES = `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
  WHERE schemaname = 'bullmq' OR tablename IN ('slices', 'runs', 'workers', 'collections')`;

/**
 * Any table with many dead rows, or with rows so old that transaction numbers could wrap around. Postgres's own tables
 * count too: every ANALYZE leaves dead rows in pg_statistic, and in the TOAST table that holds its long values.
 */
const WORN_TABLES = `SELECT oid::regclass::text AS name FROM pg_class
  WHERE relkind IN ('r', 't') AND (pg_stat_get_dead_tuples(oid) > ${DEAD_ROWS} + ${DEAD_SHARE} * greatest(reltuples, 0)
    OR age(relfrozenxid) > current_setting('autovacuum_freeze_max_age')::int)`;

async function forEachTable(session: PGlite, tables: string, command: string): Promise<void> {
  for (const { name } of (await session.query<{ name: string }>(tables)).rows) await session.exec(`${command} ${name}`);
}

export async function trimLog(session: PGlite, freeMb: number): Promise<void> {
  const mostBytes = Math.ceil(Math.min(CHECKPOINT_MB, 1 + LOG_SHARE * freeMb) * MEGABYTE);
  const log = await session.query<{ long: boolean }>(
    `SELECT pg_current_wal_insert_lsn() - redo_lsn > ${mostBytes} AS long FROM pg_control_checkpoint()`,
  );
  if (log.rows[0].long) await session.exec("CHECKPOINT");
}

export async function vacuum(session: PGlite): Promise<void> {
  await forEachTable(session, BUSY_TABLES, "VACUUM ANALYZE");
  // Postgres publishes its counts of dead rows only now and then, unless it is asked to.
  await session.exec("SELECT pg_stat_force_next_flush()");
  await forEachTable(session, WORN_TABLES, "VACUUM");
}
