// Applies the migrations in prisma/migrations, and keeps the same ledger of them as Prisma's command line does.
import { hash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@solveyard/contracts";
import pg from "pg";
import { z } from "zod";
import { Bulk, raw, type Sql, sql } from "./bulk.ts";
import type { Database } from "./database.ts";

/** The key that Prisma's own command line locks, so that neither runs beside the other. */
const MIGRATION_LOCK = 72_707_369;

const DUPLICATE_TABLE = "42P07";
const NO_PRIVILEGE = "42501";

/** Any other encoding lacks characters that titles have. SQL_ASCII stores whatever bytes it is given. */
const ENCODINGS = ["UTF8", "SQL_ASCII"];

const LEDGER = sql`CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY,
  checksum VARCHAR(64) NOT NULL,
  finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL,
  logs TEXT,
  rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
  applied_steps_count INTEGER NOT NULL DEFAULT 0
)`;

const Applied = z.object({ name: z.string(), checksum: z.string() });
const Named = z.object({ name: z.string() });

export function identifier(name: string): Sql {
  return raw(pg.escapeIdentifier(name));
}

export function migrationNames(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return entries.map((entry) => entry.name).sort();
}

function scriptOf(folder: string, name: string): string {
  return readFileSync(join(folder, name, "migration.sql"), "utf8");
}

/** Git may change a file's line endings from one checkout to the next, which changes nothing in the database. */
function hasChecksum(script: string, checksum: string): boolean {
  return ["\n", "\r\n"].some((ending) => hash("sha256", script.replace(/\r?\n/g, ending)) === checksum);
}

/** The tables of a schema: by default, the one that the transaction works in. */
export async function existingTables(bulk: Bulk): Promise<string[]> {
  const query = sql`SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()`;
  return (await bulk.rows(Named, query)).map(({ name }) => name);
}

/** The migrations that the database has. It is refused unless each is one of those in `folder`, unchanged. */
export async function appliedMigrations(bulk: Bulk, folder: string): Promise<string[]> {
  if (!(await existingTables(bulk)).includes("_prisma_migrations")) return [];
  const ledger = sql`SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL`;
  const [applied, known] = [await bulk.rows(Applied, ledger), migrationNames(folder)];
  for (const { name, checksum } of applied) {
    if (!known.includes(name)) {
      throw new Refusal("conflict", `the database has migration ${name}, from a newer release or another program`);
    }
    if (!hasChecksum(scriptOf(folder, name), checksum)) {
      throw new Refusal("conflict", `migration ${name} has changed since the database got it: reinstall Solveyard`);
    }
  }
  return applied.map(({ name }) => name).sort();
}

async function missingMigrations(bulk: Bulk, folder: string, wanted = migrationNames(folder)): Promise<string[]> {
  const applied = await appliedMigrations(bulk, folder);
  return wanted.filter((name) => !applied.includes(name));
}

/** Applies those of the `wanted` migrations that the database lacks: by default, of all in `folder`. */
export async function applyMissing(bulk: Bulk, folder: string, wanted?: string[]): Promise<void> {
  for (const name of await missingMigrations(bulk, folder, wanted)) {
    const script = scriptOf(folder, name);
    await bulk.run(raw(script));
    await bulk.run(sql`
      INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
      VALUES (${randomUUID()}, ${hash("sha256", script)}, ${name}, now(), 1)`);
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
  work: (bulk: Bulk) => Promise<T>,
): Promise<T> {
  const client = await database.pool.connect();
  let lost: Refusal | undefined;
  const onLoss = ({ message }: Error): void => {
    lost ??= new Refusal("invalid", `the connection to the database was lost: ${message}`);
  };
  client.on("error", onLoss);
  try {
    await client.query(`BEGIN ${mode}; SET LOCAL search_path = ${pg.escapeIdentifier(database.address.schema)};
      SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`);
    const value = await work(new Bulk(client));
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

function explainMissingRight(error: unknown): never {
  if (!(error instanceof pg.DatabaseError && error.code === NO_PRIVILEGE)) throw error;
  const advice = "run `solveyard migrate`, or the restore, as the role that owns them";
  throw new Refusal("invalid", `this role may not make or change the tables (${error.message}): ${advice}`);
}

async function checkEncoding(bulk: Bulk): Promise<void> {
  const [{ name }] = await bulk.rows(Named, sql`SELECT current_setting('server_encoding') AS name`);
  if (ENCODINGS.includes(name)) return;
  const advice = "use one made with `createdb --encoding UTF8 --template template0`";
  throw new Refusal("invalid", `the database's encoding is ${name}, which cannot hold every title: ${advice}`);
}

/** Runs work that changes the schema, all or nothing, and beside no other such work. */
export function changeSchema<T>(database: Database, work: (bulk: Bulk) => Promise<T>): Promise<T> {
  const { schema } = database.address;
  async function change(bulk: Bulk): Promise<T> {
    await checkEncoding(bulk);
    await bulk.run(sql`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    // IF NOT EXISTS would demand the right to make a schema even where it exists.
    const exists = await bulk.run(sql`SELECT FROM pg_namespace WHERE nspname = ${schema}`);
    if (!exists) await bulk.run(sql`CREATE SCHEMA ${identifier(schema)}`);
    await bulk.run(LEDGER);
    return work(bulk);
  }
  return longTransaction(database, "READ WRITE", (bulk) => change(bulk).catch(explainMissingRight));
}

/**
 * Applies what the database lacks, and gives the names. Prisma's command line would need a downloaded engine for this.
 * A database that is up to date is only read, so a role that may not make tables can use it.
 */
export async function migrate(database: Database, folder: string): Promise<string[]> {
  await checkEncoding(database.bulk);
  const readOnly = "ISOLATION LEVEL REPEATABLE READ READ ONLY";
  const missing = await longTransaction(database, readOnly, (bulk) => missingMigrations(bulk, folder));
  if (missing.length > 0) await changeSchema(database, (bulk) => applyMissing(bulk, folder));
  await database.kinds.enrol(database.bulk);
  return missing;
}
