// Loads the runs that a page of results from many runs names.
import type { Run } from "@solveyard/contracts";
import type { Database } from "../database/database.ts";
import { toRun, WITH_COLLECTION } from "../runs/runs.ts";

/** A run that went to the bin a moment ago is still found. One that is being purged is left out. */
export async function runsById(database: Database, ids: readonly number[]): Promise<Map<number, Run>> {
  if (ids.length === 0) return new Map();
  const where = { id: { in: [...new Set(ids)] }, state: { not: "deleted" } };
  const rows = await database.prisma.run.findMany({ where, include: WITH_COLLECTION });
  return new Map(rows.map((row) => [row.id, toRun(row)]));
}
