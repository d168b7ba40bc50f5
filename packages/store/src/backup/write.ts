// Writes a store's rows as a backup, in the format that format.ts describes.
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { Refusal } from "@solveyard/contracts";
import { z } from "zod";
import { type Bulk, raw, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { appliedMigrations, identifier, longTransaction } from "../database/migrate.ts";
import { type Batch, type End, FORMAT, FORMAT_VERSION, type Header } from "./format.ts";
import { type Counts, countSaved, type Saved, savedTables, sequencesOf, useStandardText } from "./tables.ts";

const ROWS_PER_BATCH = 2000;

/** A longer row is a batch of its own, so that no batch is much larger than the largest row. */
const LONGEST_BATCHED_ROW = 16 * 1024;

export interface Release {
  version: string;
  /** The folder of its migrations. */
  migrations: string;
}

const Line = z.object({ line: z.string() });

/** The line of a long row is null, and is then read by the row's place. */
const ShortLine = z.object({ line: z.string().nullable(), place: z.string() });

async function* batchesOf(bulk: Bulk, table: string): AsyncIterable<string[]> {
  const rows = sql`${identifier(table)} whole_row`;
  await bulk.run(sql`DECLARE saved NO SCROLL CURSOR FOR
    SELECT CASE WHEN octet_length(line) <= ${raw(String(LONGEST_BATCHED_ROW))} THEN line END AS line, place
    FROM (SELECT whole_row::text AS line, ctid AS place FROM ${rows} OFFSET 0) lines`);
  for (;;) {
    const found = await bulk.rows(ShortLine, raw(`FETCH ${ROWS_PER_BATCH} FROM saved`));
    if (found.length === 0) break;
    const short = found.flatMap((row) => row.line ?? []);
    if (short.length > 0) yield short;
    for (const { place } of found.filter((row) => row.line === null)) {
      const [{ line }] = await bulk.rows(Line, sql`SELECT whole_row::text AS line FROM ${rows} WHERE ctid = ${place}`);
      yield [line];
    }
  }
  await bulk.run(sql`CLOSE saved`);
}

async function* linesOf(bulk: Bulk, header: Header): AsyncIterable<string> {
  const line = (value: Header | Batch | End): string => `${JSON.stringify(value)}\n`;
  const tables = await savedTables(bulk);
  const counts: Counts = {};
  yield line(header);
  for (const table of tables) {
    counts[table] = 0;
    for await (const rows of batchesOf(bulk, table)) {
      counts[table] += rows.length;
      yield line({ table, rows });
    }
  }
  // Sequences lie outside the snapshot. Read after it began, they are past every id in it.
  const sequences = (await sequencesOf(bulk, tables)).flatMap(({ name, last }) => (last ? [[name, last]] : []));
  yield line({ counts, sequences: Object.fromEntries(sequences) });
}

/** The store is saved as it is, so a backup can be made before an upgrade migrates it. */
async function migrationsOf(bulk: Bulk, release: Release): Promise<string[]> {
  const applied = await appliedMigrations(bulk, release.migrations);
  if (applied.length === 0) throw new Refusal("not-found", "this database holds no Solveyard store");
  return applied;
}

/** Writes the store as it was at one moment. Writers are not held up. */
export function writeBackup(database: Database, release: Release, output: Writable): Promise<Saved> {
  return longTransaction(database, "ISOLATION LEVEL REPEATABLE READ READ ONLY", async (bulk) => {
    await useStandardText(bulk);
    const header: Header = {
      format: FORMAT,
      version: FORMAT_VERSION,
      release: release.version,
      createdAt: new Date().toISOString(),
      migrations: await migrationsOf(bulk, release),
    };
    await pipeline(linesOf(bulk, header), createGzip(), output);
    return countSaved(bulk);
  });
}
