// Fills a store with lopsided collections and runs directly, which is far quicker than solving them.
import type pg from "pg";

const LEVEL = "#####\n#@$.#\n#####";

/** A collection that lists one level many times. Gives its id. */
export async function addCopies(pool: pg.Pool, copies: number): Promise<number> {
  const { rows } = await pool.query(
    `WITH puzzle AS (INSERT INTO puzzles (hash, body) VALUES ('v1:copied', $2) ON CONFLICT DO NOTHING),
      made AS (INSERT INTO collections (name, kind, state, total, duplicates)
        VALUES ('copies', 'sokoban', 'ready', $1::int, $1::int - 1) RETURNING id),
      listed AS (INSERT INTO entries (collection_id, position, file, index, line, title, hash, duplicate_of)
        SELECT id, n, 'copies.xsb', n, n, 'Level ' || n, 'v1:copied', nullif(1, n) FROM made, generate_series(1, $1::int) n)
    SELECT id FROM made`,
    [copies, LEVEL],
  );
  return rows[0].id;
}

/**
 * Runs with results for position 1 alone, each repeat shorter than the one before. A cancelled run covers the whole
 * collection, and any other with several repeats is an import. Gives their ids.
 */
export async function addRuns(
  pool: pg.Pool,
  collectionId: number,
  { runs, repeats, cancelled = false }: { runs: number; repeats: number; cancelled?: boolean },
): Promise<number[]> {
  const [origin, selection] = cancelled
    ? ["solved", "all"]
    : repeats > 1
      ? ["imported", "answers"]
      : ["solved", "positions"];
  const { rows } = await pool.query(
    `WITH made AS (
        INSERT INTO runs (collection_id, origin, selection, state, solver, queue, options, time_limit_ms, memory_limit_mb,
          seed, repeats, total, solved, finished_at)
        SELECT id, $4, $5, CASE WHEN $6 THEN 'cancelled' ELSE 'finished' END, 'auto', 'none', '{}', 1000, 100, seed, $3::int,
          $3::int * CASE WHEN $6 THEN total ELSE 1 END, $3::int, now()
        FROM collections, generate_series(1, $2::int) seed WHERE id = $1 RETURNING id),
      chosen AS (INSERT INTO run_entries (run_id, ordinal, position) SELECT id, 0, 1 FROM made WHERE NOT $6),
      stored AS (INSERT INTO results (run_id, position, repeat, status, evidence, solution, lengths, wall_us, cpu_us, stats)
        SELECT id, 1, n, 'solved', 'checked', 'R', array_fill(1000000 - n, ARRAY[2]), 1, 1, '{}'
        FROM made, generate_series(1, $3::int) n)
    SELECT id FROM made ORDER BY id`,
    [collectionId, runs, repeats, origin, selection, cancelled],
  );
  return rows.map(({ id }) => id);
}
