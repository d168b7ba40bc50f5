// A run and all its retries, and theirs, are one family. It is the same from each run of one owner. Anybody may retry a
// run, so an owner sees only their own retries, those made with the server's token, and the runs that these descend from.
import type { Run } from "@solveyard/contracts";
import type { Database } from "../database/database.ts";
import { toRun, WITH_COLLECTION } from "./runs.ts";

export interface Family {
  /** Those that users can see, the oldest first. */
  runs: Run[];
  /** Those that are in the bin, and those purged ones that a member descends from. */
  deletedRunIds: string[];
}

/** A family goes by the id of its first run, which may have been deleted. */
export function familyIdOf({ id, firstRunId }: { id: number; firstRunId: number | null }): number {
  return firstRunId ?? id;
}

export async function findFamilyId(database: Database, id: number): Promise<number> {
  const row = await database.prisma.run.findUnique({ where: { id }, select: { id: true, firstRunId: true } });
  return row ? familyIdOf(row) : id;
}

/** A retry is newer than its parent, so one pass from the newest run finds every ancestor. */
function seenBy<Row extends { id: number; parentId: number | null; owner: string | null }>(
  owner: string | null,
  family: Row[],
): Row[] {
  const seen = new Set<number | null>();
  for (const row of family.toReversed()) {
    if (row.parentId === null || row.owner === owner || row.owner === null || seen.has(row.id))
      seen.add(row.id).add(row.parentId);
  }
  return family.filter(({ id }) => seen.has(id));
}

export async function familyOf(database: Database, run: Run): Promise<Family> {
  const id = await findFamilyId(database, Number(run.id));
  // A retry that was refused, or is still being prepared, has a total of 0 and was never a member.
  const family = await database.prisma.run.findMany({
    where: { OR: [{ id }, { firstRunId: id, total: { gt: 0 } }] },
    include: WITH_COLLECTION,
    orderBy: { id: "asc" },
  });
  const rows = seenBy(run.owner, family);
  const visible = rows.filter(({ deletedAt }) => deletedAt === null);
  const deleted = new Set([id, ...rows.flatMap((row) => [row.id, row.parentId ?? id])]);
  for (const row of visible) deleted.delete(row.id);
  return { runs: visible.map(toRun), deletedRunIds: [...deleted].sort((a, b) => a - b).map(String) };
}
