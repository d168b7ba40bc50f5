// Removes old runs, and spares those that somebody would miss.
import { DAY_MS, type PruneRequest, type Pruning } from "@solveyard/contracts";
import { z } from "zod";
import { groupBy } from "../best/candidates.ts";
import { runsHoldingBest } from "../best/index.ts";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { familyIdOf } from "../runs/family.ts";
import { VISIBLE_RUN, WITH_COLLECTION } from "../runs/runs.ts";
import { deleteWholeFamily } from "./bin.ts";
import { measureDiskUse } from "./usage.ts";

/** The families that have a visible member besides these runs. */
async function familiesBeyond(
  database: Database,
  runs: { id: number; firstRunId: number | null }[],
): Promise<Set<number>> {
  const ids = [...new Set(runs.map(familyIdOf))];
  const members = await database.bulk.rows(
    z.object({ id: z.number(), firstRunId: z.number().nullable() }),
    sql`SELECT id, first_run_id AS "firstRunId" FROM runs
      WHERE (id = ANY (${ids}::int[]) OR first_run_id = ANY (${ids}::int[])) AND deleted_at IS NULL`,
  );
  const given = new Set(runs.map(({ id }) => id));
  return new Set(members.filter(({ id }) => !given.has(id)).map(familyIdOf));
}

/**
 * An imported run is spared because, unlike a search, it cannot be made again. A family goes whole or not at all, since
 * each member holds a part of its joined view.
 */
export async function pruneRuns(database: Database, request: PruneRequest): Promise<Pruning> {
  const { collectionId, owner, runIds, dryRun, purge } = request;
  await measureDiskUse(database);
  const finishedAt = { lte: new Date(Date.now() - request.olderThanDays * DAY_MS) };
  const old = await database.prisma.run.findMany({
    where: { ...VISIBLE_RUN, finishedAt, collectionId, owner },
    include: WITH_COLLECTION,
    orderBy: { id: "asc" },
  });
  const named = runIds && new Set(runIds);
  const candidates = old.filter(({ id }) => named?.has(id) ?? true);
  const holdingBest = await runsHoldingBest(
    database,
    candidates.map(({ id }) => id),
  );
  const spared = { baselines: 0, bestKnown: 0, imported: 0, missingKind: 0, family: 0 };
  const unwanted: typeof candidates = [];
  for (const run of candidates) {
    if (run.collection.baselineRunId === run.id) spared.baselines++;
    else if (!database.registry.find(run.collection.kind)) spared.missingKind++;
    else if (holdingBest.has(run.id)) spared.bestKnown++;
    else if (run.origin === "imported") spared.imported++;
    else unwanted.push(run);
  }
  const staying = await familiesBeyond(database, unwanted);
  for (const [familyId, members] of groupBy(unwanted, familyIdOf)) {
    const ids = members.map(({ id }) => id);
    if (!dryRun && !staying.has(familyId) && !(await deleteWholeFamily(database, familyId, ids, purge)))
      staying.add(familyId);
  }
  const runs = unwanted
    .filter((run) => !staying.has(familyIdOf(run)))
    .map(({ id, collection, label, solver, owner, createdAt, diskBytes }) => ({
      id: String(id),
      collectionName: collection.name,
      label,
      solver,
      owner,
      createdAt: createdAt.toISOString(),
      bytes: Number(diskBytes),
    }));
  spared.family = unwanted.length - runs.length;
  return { dryRun, runs, bytes: runs.reduce((sum, { bytes }) => sum + bytes, 0), spared };
}
