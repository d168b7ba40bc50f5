import { historyItem } from "@solveyard/analysis";
import type { HistoryItem, HistoryQuery, Page } from "@solveyard/contracts";
import { getCollection } from "../collections.ts";
import type { Database } from "../database.ts";
import { IntKey, readCursor, toPage } from "../paging.ts";
import { toRun, VISIBLE_RUN, WITH_COLLECTION } from "../runs.ts";

export async function listHistory(
  database: Database,
  collectionId: number,
  { solver, order, limit, cursor }: HistoryQuery,
): Promise<Page<HistoryItem>> {
  const { baselineRunId } = await getCollection(database, collectionId);
  const after = readCursor(cursor, IntKey);
  const found = await database.prisma.run.findMany({
    where: {
      collectionId,
      ...VISIBLE_RUN,
      ...(solver === undefined ? {} : { solver }),
      ...(after === null ? {} : { id: order === "asc" ? { gt: after } : { lt: after } }),
    },
    include: WITH_COLLECTION,
    orderBy: { id: order },
    take: limit + 1,
  });
  return toPage(
    found,
    limit,
    (row) => row.id,
    (row) => historyItem(toRun(row), baselineRunId),
  );
}
