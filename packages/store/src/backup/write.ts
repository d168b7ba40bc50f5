import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { Refusal } from "@solveyard/contracts";
import type { PoolClient } from "pg";
import type { Database } from "../database.ts";
import { appliedMigrations, longTransaction, migrationNames } from "../migrate.ts";
import { type Batch, type End, FORMAT, FORMAT_VERSION, type Header } from "./format.ts";
import {
  type Counts,
  countSaved,
  existingTables,
  SAVED_TABLES,
  type Saved,
  sequencesOf,
  useStandardText,
} from "./tables.ts";

const ROWS_PER_BATCH = 2000;

/** A longer row is a batch of its own, so that no batch is much larger than the largest row. */
const LONGEST_BATCHED_ROW = 16 * 1024;

export interface Release {
  version: string;
  /** The folder of its migrations. */
  migrations: string;
}

async function* batchesOf(client: PoolClient, table: string): AsyncIterable<string[]> {
  await client.query(
    `DECLARE saved NO SCROLL CURSOR FOR
     SELECT CASE WHEN octet_length(line) <= ${LONGEST_BATCHED_ROW} THEN line END AS line, place
     FROM (SELECT t::text AS line, ctid AS place FROM ${table} t OFFSET 0) lines`,
  );
  for (;;) {
    const { rows } = await client.query(`FETCH ${ROWS_PER_BATCH} FROM saved`);
    if (rows.length === 0) break;
    const short = rows.flatMap((row) => row.line ?? []);
    if (short.length > 0) yield short;
    for (const { place } of rows.filter((row) => row.line === null)) {
      yield [(await client.query(`SELECT t::text AS line FROM ${table} t WHERE ctid = $1`, [place])).rows[0].line];
    }
  }
  await client.query("CLOSE saved");
}

async function* linesOf(client: PoolClient, header: Header): AsyncIterable<string> {
  const line = (value: Header | Batch | End): string => `${JSON.stringify(value)}\n`;
  const existing = await existingTables(client);
  const tables = SAVED_TABLES.filter((table) => existing.includes(table));
  const counts: Counts = {};
  yield line(header);
  for (const table of tables) {
    counts[table] = 0;
    for await (const rows of batchesOf(client, table)) {
      counts[table] += rows.length;
      yield line({ table, rows });
    }
  }
  // Sequences lie outside the snapshot. Read after it began, they are past every id in it.
  const sequences = [...(await sequencesOf(client, tables))].filter((one): one is [string, string] => one[1] !== null);
  yield line({ counts, sequences: Object.fromEntries(sequences) });
}

/** The store is saved as it is, so a backup can be made before an upgrade migrates it. */
async function migrationsOf(client: PoolClient, release: Release): Promise<string[]> {
  const migrated = (await existingTables(client)).includes("_prisma_migrations");
  const applied = migrated ? await appliedMigrations(client) : [];
  if (applied.length === 0) throw new Refusal("not-found", "this database holds no Solveyard store");
  const known = migrationNames(release.migrations);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) throw new Refusal("conflict", `the store has migration ${unknown}: back it up with its own release`);
  return applied;
}

/** Writes the store as it was at one moment. Writers are not held up. */
export function writeBackup(database: Database, release: Release, output: Writable): Promise<Saved> {
  return longTransaction(database, "ISOLATION LEVEL REPEATABLE READ READ ONLY", async (client) => {
    await useStandardText(client);
    const header: Header = {
      format: FORMAT,
      version: FORMAT_VERSION,
      release: release.version,
      createdAt: new Date().toISOString(),
      migrations: await migrationsOf(client, release),
    };
    await pipeline(linesOf(client, header), createGzip(), output);
    return countSaved(client);
  });
}
