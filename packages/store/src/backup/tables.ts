import type { PoolClient } from "pg";

/** Every table that a backup holds, each after those that it refers to. The database may hold other people's too. */
export const SAVED_TABLES = [
  "collections",
  "upload_chunks",
  "puzzles",
  "entries",
  "runs",
  "run_entries",
  "slices",
  "results",
  "external_solvers",
];

/** Workers announce themselves again. */
export const UNSAVED_TABLES = ["workers"];

export type Counts = Record<string, number>;

/** What a backup holds for its user, without deleted things that await the purge. */
export interface Saved {
  collections: number;
  runs: number;
  results: number;
}

export async function countSaved(client: PoolClient): Promise<Saved> {
  const { rows } = await client.query(
    `SELECT (SELECT count(*)::int FROM collections WHERE state = 'ready') AS collections, count(*)::int AS runs,
       coalesce(sum(solved + unsolvable + gave_up + invalid + error), 0)::float8 AS results
     FROM runs WHERE state <> 'deleted'`,
  );
  return rows[0];
}

export async function existingTables(client: PoolClient): Promise<string[]> {
  const { rows } = await client.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  return rows.map((row) => row.tablename);
}

/** The sequences that give these tables their ids, with the last id of each that has given one. */
export async function sequencesOf(client: PoolClient, tables: string[]): Promise<Map<string, string | null>> {
  const { rows } = await client.query(
    `SELECT sequence.relname AS name, pg_sequence_last_value(sequence.oid)::text AS last
     FROM pg_class sequence JOIN pg_depend ON objid = sequence.oid AND classid = 'pg_class'::regclass
     WHERE sequence.relkind = 'S' AND refobjid = ANY ($1::text[]::regclass[])`,
    [tables],
  );
  return new Map(rows.map((row) => [row.name, row.last]));
}

/** Makes the text of a row the same on every server. */
export async function useStandardText(client: PoolClient): Promise<void> {
  await client.query("SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex");
}
