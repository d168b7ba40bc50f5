// Removes old runs, and spares those that somebody would miss.
import { DAY_MS, type PruneRequest, type Pruning } from "@solveyard/contracts";
import { runsHoldingBest } from "./best/index.ts";
import { deleteUnlessBaseline } from "./bin.ts";
import type { Database } from "./database.ts";
import { VISIBLE_RUN, WITH_COLLECTION } from "./runs.ts";
import { measureDiskUse } from "./usage.ts";

/** An imported run is spared because, unlike a search, it cannot be made again. */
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
  const pruning: Pruning = { dryRun, runs: [], bytes: 0, spared: { baselines: 0, bestKnown: 0, imported: 0 } };
  for (const { id, collection, origin, label, solver, owner, createdAt, diskBytes } of candidates) {
    if (collection.baselineRunId === id) pruning.spared.baselines++;
    else if (holdingBest.has(id)) pruning.spared.bestKnown++;
    else if (origin === "imported") pruning.spared.imported++;
    else if (dryRun || (await deleteUnlessBaseline(database, id, purge))) {
      const bytes = Number(diskBytes);
      pruning.runs.push({
        id: String(id),
        collectionName: collection.name,
        label,
        solver,
        owner,
        createdAt: createdAt.toISOString(),
        bytes,
      });
      pruning.bytes += bytes;
    }
  }
  return pruning;
}
