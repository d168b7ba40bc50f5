// Fills an empty store from a backup of this release or an earlier one.
import { Refusal } from "@solveyard/contracts";
import pg from "pg";
import { type Bulk, join, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { applyMissing, changeSchema, existingTables, identifier, migrationNames } from "../database/migrate.ts";
import { type Backup, type Batch, cutShort, damaged, type End } from "./format.ts";
import { type Counts, countSaved, OUR_TABLES, type Saved, sequencesOf, useStandardText } from "./tables.ts";

/** The embedded database trims its log only between transactions, unless it is asked to. */
const CHECKPOINT_CHARACTERS = 64 * 1024 * 1024;

/** Postgres's classes of errors for a bad value and for a broken constraint. */
const BAD_DATA = /^2[23]/;

function ourTables(): Sql {
  return join(OUR_TABLES.map(identifier));
}

/** Drops the tables of a store that has no collections and no users, so that they can be made as the backup knew them. */
async function clearEmptyStore(bulk: Bulk, folder: string): Promise<void> {
  await applyMissing(bulk, folder);
  const refuseIfUsed = async (): Promise<void> => {
    const hasCollections = await bulk.run(sql`SELECT FROM collections WHERE state <> 'deleted' LIMIT 1`);
    if (!hasCollections && !(await bulk.run(sql`SELECT FROM solveyard_users LIMIT 1`))) return;
    const held = hasCollections ? "collections" : "users";
    throw new Refusal("conflict", `the store has ${held}: restore into a new data folder or database`);
  };
  // The first look spares a live service the lock, and the second sees what came in meanwhile.
  await refuseIfUsed();
  await bulk.run(sql`LOCK collections, solveyard_users`);
  await refuseIfUsed();
  await bulk.run(sql`DROP TABLE ${ourTables()}; DELETE FROM _prisma_migrations`);
}

async function insert(bulk: Bulk, { table, rows }: Batch): Promise<void> {
  const name = identifier(table);
  try {
    await bulk.run(sql`INSERT INTO ${name} SELECT * FROM unnest(${rows}::text[]::${name}[])`);
  } catch (error) {
    const bad = error instanceof pg.DatabaseError && BAD_DATA.test(error.code ?? "");
    throw bad ? damaged(`a row of ${table} does not fit its table`) : error;
  }
}

async function load(bulk: Bulk, backup: Backup, tables: string[], embedded: boolean): Promise<End> {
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
    await insert(bulk, line);
    counts[line.table] = (counts[line.table] ?? 0) + line.rows.length;
    sinceCheckpoint += line.rows.reduce((sum, row) => sum + row.length, 0);
    if (embedded && sinceCheckpoint > CHECKPOINT_CHARACTERS) {
      await bulk.run(sql`CHECKPOINT`);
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
  return changeSchema(database, async (bulk) => {
    await useStandardText(bulk);
    await clearEmptyStore(bulk, folder);
    const others = await existingTables(bulk);
    await applyMissing(bulk, folder, backup.header.migrations);
    const tables = (await existingTables(bulk)).filter((table) => !others.includes(table));
    const { sequences } = await load(bulk, backup, tables, database.address.embedded);
    for (const { name } of await sequencesOf(bulk, tables)) {
      if (sequences[name]) await bulk.run(sql`SELECT setval(${name}, ${sequences[name]})`);
    }
    await applyMissing(bulk, folder);
    // The queue is not in a backup, and the workers are gone. Repair gives pending slices new jobs.
    await bulk.run(sql`UPDATE slices SET state = 'pending', epoch = epoch + 1, worker_id = NULL`);
    await bulk.run(sql`ANALYZE ${ourTables()}`);
    return countSaved(bulk);
  });
}
