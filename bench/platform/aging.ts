// Turns a store with one solved collection into an old, full one, by copying stretches of its rows.
import { query } from "../../test/support/servers.ts";

export const COLLECTIONS = 2000;
export const RUNS = 5000;
export const PUZZLES_EACH = 1000;

/** The first collection and run are the originals. Each copy lists a stretch of them, which overlaps its neighbours'. */
export const ORIGINAL_PUZZLES = 50_000;
const FIRST_POSITION = `(copy.collection * 24 % ${ORIGINAL_PUZZLES - PUZZLES_EACH})`;

/** The first copy is a nightly suite. It has all the runs that are left when each other collection has two. */
export const NIGHTLY_COLLECTION = 2;
const COLLECTION_OF_RUN = `CASE WHEN n < ${2 * COLLECTIONS} THEN 2 + n / 2 ELSE ${NIGHTLY_COLLECTION} END`;

/** Copies rows `t` of a table once for each row `copy`, with some columns changed. */
async function copyRows(url: string, table: string, from: string, changed: Record<string, string>): Promise<void> {
  const columns = await query(
    url,
    "SELECT column_name AS name FROM information_schema.columns WHERE table_name = $1 AND table_schema = 'public'",
    [table],
  );
  const names = columns.map(({ name }) => `"${name}"`);
  const values = columns.map(({ name }) => changed[name] ?? `t."${name}"`);
  await query(url, `INSERT INTO ${table} (${names}) SELECT ${values} FROM ${from}`);
}

export async function age(url: string): Promise<void> {
  const collections = `(SELECT n + 2 AS collection FROM generate_series(0, ${COLLECTIONS - 1}) n) copy`;
  const runs = `(SELECT n + 2 AS run, ${COLLECTION_OF_RUN} AS collection FROM generate_series(0, ${RUNS - 1}) n) copy`;
  const stretchOf = (rows: string): string =>
    `LATERAL (SELECT * FROM ${rows} AND position BETWEEN ${FIRST_POSITION} + 1 AND ${FIRST_POSITION} + ${PUZZLES_EACH} OFFSET 0) t`;
  const position = `t.position - ${FIRST_POSITION}`;
  const fresh = { total: String(PUZZLES_EACH), idempotency_key: "NULL", disk_bytes: "NULL" };
  const longAgo = `now() - (${RUNS + 2} - copy.run) * interval '1 hour'`;
  await copyRows(url, "collections", `${collections}, collections t`, {
    ...fresh,
    id: "copy.collection",
    name: "'suite ' || copy.collection",
    baseline_run_id: "2 * copy.collection - 2",
  });
  await Promise.all([
    copyRows(url, "entries", `${collections}, ${stretchOf("entries WHERE collection_id = 1")}`, {
      collection_id: "copy.collection",
      position,
    }),
    copyRows(url, "results", `${runs}, ${stretchOf("results WHERE run_id = 1")}`, { run_id: "copy.run", position }),
  ]);
  await copyRows(url, "runs", `${runs}, runs t`, {
    ...fresh,
    id: "copy.run",
    collection_id: "copy.collection",
    solved: String(PUZZLES_EACH),
    created_at: longAgo,
    started_at: longAgo,
    finished_at: longAgo,
  });
  await query(url, `SELECT setval('collections_id_seq', ${COLLECTIONS + 1}), setval('runs_id_seq', ${RUNS + 1})`);
  await query(url, "ANALYZE");
}
