// Says what would go if some runs and collections were deleted, so that whoever deletes them can be told first.
import type { Deletion, DeletionRequest } from "@solveyard/contracts";
import { z } from "zod";
import { groupBy } from "../best/candidates.ts";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { STORED_RESULTS } from "../results/insert-results.ts";

const Going = z.object({
  id: z.string(),
  label: z.string().nullable(),
  owner: z.string().nullable(),
  results: z.number(),
  pinned: z.boolean().nullable(),
  experimentId: z.number().nullable(),
});

export async function previewDeletion(database: Database, request: DeletionRequest): Promise<Deletion> {
  const { runIds, collectionIds } = request;
  const named = sql`(id = ANY (${runIds}::int[]) OR collection_id = ANY (${collectionIds}::int[]))`;
  const exists = sql`state NOT IN ('preparing', 'deleted')`;
  const runs = await database.bulk.rows(
    Going,
    sql`SELECT id::text, label, owner, ${STORED_RESULTS} AS results, experiment_id AS "experimentId",
        id = (SELECT baseline_run_id FROM collections WHERE id = collection_id) AS pinned
      FROM runs WHERE ${named} AND ${exists} ORDER BY runs.id`,
  );
  const experiments = await database.bulk.rows(
    Going.pick({ id: true, label: true }).extend({ whole: z.boolean() }),
    sql`SELECT id::text, label,
        NOT EXISTS (SELECT FROM runs WHERE experiment_id = e.id AND deleted_at IS NULL AND NOT ${named}) AS whole
      FROM experiments e WHERE id = ANY (${runs.flatMap((run) => run.experimentId ?? [])}::int[]) ORDER BY e.id`,
  );
  return {
    runs: runs.length,
    results: runs.reduce((sum, { results }) => sum + results, 0),
    owners: [...groupBy(runs, (run) => run.owner)].map(([owner, own]) => ({ owner, runs: own.length })),
    baselines: runs.filter((run) => run.pinned).map(({ id, label }) => ({ id, label })),
    experiments,
  };
}
