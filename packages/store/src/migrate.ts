import { hash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@solveyard/contracts";
import pg, { type PoolClient } from "pg";
import type { Database } from "./database.ts";

/** The key that Prisma's own command line locks, so that neither runs beside the other. */
const MIGRATION_LOCK = 72_707_369;

const DUPLICATE_TABLE = "42P07";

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

export async function appliedMigrations(client: PoolClient): Promise<string[]> {
  const ledger = await client.query("SELECT migration_name FROM _prisma_migrations WHERE finished_at IS NOT NULL");
  return ledger.rows.map((row): string => row.migration_name).sort();
}

/** Applies those of the `wanted` migrations that the database lacks. */
export async function applyMissing(client: PoolClient, folder: string, wanted = migrationNames(folder)): Promise<void> {
  const applied = await appliedMigrations(client);
  const unknown = applied.find((name) => !wanted.includes(name));
  if (unknown) {
    throw new Refusal("conflict", `the database has migration ${unknown}, from a newer release or another program`);
  }
  for (const name of wanted.filter((candidate) => !applied.includes(candidate))) {
    const script = readFileSync(join(folder, name, "migration.sql"), "utf8");
    await client.query(script);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), hash("sha256", script), name],
    );
  }
}

/** What the server refuses, such as a missing right or a full disk, is for its operator to mend. */
function refusalOf({ code, message }: pg.DatabaseError): Refusal {
  return code === DUPLICATE_TABLE
    ? new Refusal("conflict", `the database has another program's tables (${message}): use a new one`)
    : new Refusal("invalid", `the database failed: ${message}`);
}

/** Runs work on our own schema, in one transaction that may take as long as it needs. */
export async function longTransaction<T>(
  database: Database,
  mode: "READ WRITE" | "ISOLATION LEVEL REPEATABLE READ READ ONLY",
  work: (client: PoolClient) => Promise<T>,
): Promise<T> {
  const client = await database.pool.connect();
  let lost: Refusal | undefined;
  const onLoss = ({ message }: Error): void => {
    lost ??= new Refusal("invalid", `the connection to the database was lost: ${message}`);
  };
  client.on("error", onLoss);
  try {
    await client.query(`BEGIN ${mode}; SET LOCAL search_path = public;
      SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`);
    const value = await work(client);
    await client.query("COMMIT");
    client.release();
    return value;
  } catch (error) {
    // Closing the connection rolls the transaction back.
    client.release(true);
    throw error instanceof pg.DatabaseError ? refusalOf(error) : (lost ?? error);
  } finally {
    client.off("error", onLoss);
  }
}

/** Runs work that changes the schema, all or nothing, and beside no other such work. */
export function changeSchema<T>(database: Database, work: (client: PoolClient) => Promise<T>): Promise<T> {
  return longTransaction(database, "READ WRITE", async (client) => {
    await client.query("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
    await client.query(LEDGER);
    return work(client);
  });
}

/** Applies what the database lacks. Prisma's command line would need a downloaded engine for this. */
export function migrate(database: Database, folder: string): Promise<void> {
  return changeSchema(database, (client) => applyMissing(client, folder));
}
