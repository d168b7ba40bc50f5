import { Refusal } from "@solveyard/contracts";
import pg, { type PoolClient } from "pg";
import type { Database } from "../database.ts";
import { applyMissing, changeSchema, migrationNames } from "../migrate.ts";
import { type Backup, type Batch, cutShort, damaged, type End } from "./format.ts";
import {
  type Counts,
  countSaved,
  existingTables,
  SAVED_TABLES,
  type Saved,
  sequencesOf,
  UNSAVED_TABLES,
  useStandardText,
} from "./tables.ts";

/** The embedded database trims its log only between transactions, unless it is asked to. */
const CHECKPOINT_CHARACTERS = 64 * 1024 * 1024;

/** Postgres's classes of errors for a bad value and for a broken constraint. */
const BAD_DATA = /^2[23]/;

/** Drops the tables of a store that has no collections, so that they can be made as the backup knew them. */
async function clearEmptyStore(client: PoolClient, folder: string): Promise<void> {
  await applyMissing(client, folder);
  const refuseIfUsed = async (): Promise<void> => {
    const { rowCount } = await client.query("SELECT FROM collections WHERE state <> 'deleted' LIMIT 1");
    if (rowCount)
      throw new Refusal("conflict", "the store has collections: restore into a new data folder or database");
  };
  // The first look spares a live service the lock, and the second sees what came in meanwhile.
  await refuseIfUsed();
  await client.query("LOCK collections");
  await refuseIfUsed();
  await client.query(`DROP TABLE ${[...SAVED_TABLES, ...UNSAVED_TABLES].join(", ")}; DELETE FROM _prisma_migrations`);
}

async function insert(client: PoolClient, { table, rows }: Batch): Promise<void> {
  const name = `public.${pg.escapeIdentifier(table)}`;
  try {
    await client.query(`INSERT INTO ${name} SELECT * FROM unnest($1::text[]::${name}[])`, [rows]);
  } catch (error) {
    const bad = error instanceof pg.DatabaseError && BAD_DATA.test(error.code ?? "");
    throw bad ? damaged(`a row of ${table} does not fit its table`) : error;
  }
}

async function load(client: PoolClient, backup: Backup, tables: string[], embedded: boolean): Promise<End> {
  const counts: Counts = {};
  let end: End | undefined;
  let sinceCheckpoint = 0;
  for await (const line of backup.body) {
    if (end) throw damaged("it goes on after its end");
    if (!("table" in line)) {
      end = line;
      continue;
    }
    if (!tables.includes(line.table)) throw damaged(`it has rows of an unknown table, "${line.table}"`);
    await insert(client, line);
    counts[line.table] = (counts[line.table] ?? 0) + line.rows.length;
    sinceCheckpoint += line.rows.reduce((sum, row) => sum + row.length, 0);
    if (embedded && sinceCheckpoint > CHECKPOINT_CHARACTERS) {
      await client.query("CHECKPOINT");
      sinceCheckpoint = 0;
    }
  }
  if (!end) throw cutShort();
  const short = tables.find((table) => (counts[table] ?? 0) !== (end.counts[table] ?? 0));
  if (short) throw damaged(`the rows of ${short} are not as many as it says`);
  return end;
}

/** Refuses a backup that this release cannot read. */
export function checkReadable({ header }: Backup, folder: string): void {
  const known = migrationNames(folder);
  if (header.migrations.every((name, at) => name === known[at])) return;
  throw new Refusal("invalid", `the backup is from a newer Solveyard (${header.release}): upgrade this one`);
}

/** Fills an empty store from a backup, all or nothing. */
export async function restoreBackup(database: Database, folder: string, backup: Backup): Promise<Saved> {
  checkReadable(backup, folder);
  return changeSchema(database, async (client) => {
    await useStandardText(client);
    await clearEmptyStore(client, folder);
    const others = await existingTables(client);
    await applyMissing(client, folder, backup.header.migrations);
    const tables = (await existingTables(client)).filter((table) => !others.includes(table));
    const { sequences } = await load(client, backup, tables, database.address.embedded);
    for (const name of (await sequencesOf(client, tables)).keys()) {
      if (sequences[name]) await client.query("SELECT setval($1, $2)", [name, sequences[name]]);
    }
    await applyMissing(client, folder);
    // The queue is not in a backup, and the workers are gone. Repair gives pending slices new jobs.
    await client.query("UPDATE slices SET state = 'pending', epoch = epoch + 1, worker_id = NULL");
    await client.query(`ANALYZE ${SAVED_TABLES.join(", ")}`);
    return countSaved(client);
  });
}
