// Who owns a run, a collection or an experiment, whether or not it is in the bin, and what a member must leave to others.
import { Refusal } from "@solveyard/contracts";
import { type Bulk, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";

export type Ownable = "run" | "collection" | "experiment";

export async function ownerOf({ prisma }: Database, what: Ownable, id: number): Promise<string | null> {
  const query = { where: { id }, select: { owner: true } } as const;
  const lookUp = {
    run: () => prisma.run.findUnique(query),
    collection: () => prisma.collection.findUnique(query),
    experiment: () => prisma.experiment.findUnique(query),
  };
  const row = await lookUp[what]();
  if (!row) throw new Refusal("not-found", `there is no such ${what}`);
  return row.owner;
}

/**
 * Deleting a collection deletes its runs. Runs in the bin count, since their owners can still restore them, and a file's
 * stored solutions belong to the file. The caller holds the collection's lock, without which no run begins.
 */
export async function refuseIfOthersHaveRuns(bulk: Bulk, collectionId: number, member: string): Promise<void> {
  const found = await bulk.run(sql`
    SELECT FROM runs WHERE collection_id = ${collectionId} AND state <> 'deleted' AND selection <> 'stored'
      AND owner IS DISTINCT FROM ${member} LIMIT 1`);
  if (found > 0) throw new Refusal("forbidden", "others have runs on this collection, so only an admin may delete it");
}

/** Deleting a baseline unpins it. The caller holds the lock of the run's collection, without which nothing is pinned. */
export async function refuseIfPinnedByOther(bulk: Bulk, runId: number, member: string): Promise<void> {
  const found = await bulk.run(sql`
    SELECT FROM collections WHERE baseline_run_id = ${runId} AND owner IS DISTINCT FROM ${member}`);
  if (found > 0)
    throw new Refusal("forbidden", "this run is the baseline of another's collection, so only an admin may delete it");
}
