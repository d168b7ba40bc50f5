// Which tables a backup holds, and in what order. The list comes from the Prisma schema, so a new table joins by itself.
import { z } from "zod";
import { type Bulk, sql } from "../database/bulk.ts";
import { existingTables } from "../database/migrate.ts";
import { TABLES } from "../generated/tables.ts";

/** The database may hold other programs' tables too. */
export const OUR_TABLES = TABLES.map(({ name }) => name);

/** Workers announce themselves again, nobody waits for an old look-up, and a restore must not bring back a sign-in that has been ended. */
const UNSAVED_TABLES = ["workers", "revision_lookups", "sign_ins"];

export type Counts = Record<string, number>;

/** What a backup holds for its user, without deleted things that await the purge. */
const Saved = z.object({ collections: z.int(), runs: z.int(), results: z.int() });
export type Saved = z.infer<typeof Saved>;

const Reference = z.object({ from: z.string(), to: z.string() });
const Sequence = z.object({ name: z.string(), last: z.string().nullable() });

/** It names only columns that every release has had. */
export async function countSaved(bulk: Bulk): Promise<Saved> {
  const [saved] = await bulk.rows(
    Saved,
    sql`SELECT (SELECT count(*) FROM collections WHERE state = 'ready') AS collections, count(*) AS runs,
        (SELECT count(*) FROM results WHERE run_id IN (SELECT id FROM runs WHERE state <> 'deleted')) AS results
      FROM runs WHERE state <> 'deleted'`,
  );
  return saved;
}

/** Those of the tables to save that this store has, each after the ones that it refers to. */
export async function savedTables(bulk: Bulk): Promise<string[]> {
  const existing = await existingTables(bulk);
  const waiting = new Set(OUR_TABLES.filter((name) => existing.includes(name) && !UNSAVED_TABLES.includes(name)));
  const references = await bulk.rows(
    Reference,
    sql`SELECT conrelid::regclass::text AS "from", confrelid::regclass::text AS "to" FROM pg_constraint WHERE contype = 'f'`,
  );
  const ordered: string[] = [];
  function place(table: string): void {
    if (!waiting.delete(table)) return;
    for (const { from, to } of references) if (from === table) place(to);
    ordered.push(table);
  }
  waiting.forEach(place);
  return ordered;
}

/** The sequences that give these tables their ids, with the last id of each that has given one. */
export function sequencesOf(bulk: Bulk, tables: string[]): Promise<z.infer<typeof Sequence>[]> {
  return bulk.rows(
    Sequence,
    sql`SELECT sequence.relname AS name, pg_sequence_last_value(sequence.oid)::text AS last
      FROM pg_class sequence JOIN pg_depend ON objid = sequence.oid AND classid = 'pg_class'::regclass
      WHERE sequence.relkind = 'S' AND refobjid = ANY (${tables}::text[]::regclass[])`,
  );
}

/** Makes the text of a row the same on every server. */
export async function useStandardText(bulk: Bulk): Promise<void> {
  await bulk.run(sql`SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex`);
}
