import { hash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@solveyard/contracts";
import type { PoolClient } from "pg";
import type { Database } from "./database.ts";

/** The key that Prisma's own command line locks, so that neither runs beside the other. */
const MIGRATION_LOCK = 72_707_369;

const LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY,
  checksum VARCHAR(64) NOT NULL,
  finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL,
  logs TEXT,
  rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
  applied_steps_count INTEGER NOT NULL DEFAULT 0
)`;

export function migrationNames(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return entries.map((entry) => entry.name).sort();
}

async function applyMissing(client: PoolClient, folder: string): Promise<void> {
  const ledger = await client.query("SELECT migration_name FROM _prisma_migrations WHERE finished_at IS NOT NULL");
  const applied: string[] = ledger.rows.map((row) => row.migration_name);
  const known = migrationNames(folder);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new Refusal("conflict", `the database has migration ${unknown}, from a newer release or another program`);
  }
  for (const name of known.filter((candidate) => !applied.includes(candidate))) {
    const script = readFileSync(join(folder, name, "migration.sql"), "utf8");
    await client.query(script);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), hash("sha256", script), name],
    );
  }
}

/** Applies what the database lacks, all or nothing. Prisma's command line would need a downloaded engine for this. */
export async function migrate(database: Database, folder: string): Promise<void> {
  const client = await database.pool.connect();
  try {
    await client.query("BEGIN; SET LOCAL search_path = public; SET LOCAL statement_timeout = 0");
    await client.query("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
    await client.query(LEDGER);
    await applyMissing(client, folder);
    await client.query("COMMIT");
    client.release();
  } catch (error) {
    // Closing the connection rolls the transaction back.
    client.release(true);
    throw error;
  }
}
