// Stores answers that were made elsewhere as a run. The run stays hidden until all its results are in.
import { type Collection, RUN_DEFAULTS, type Run } from "@solveyard/contracts";
import { z } from "zod";
import { type Bulk, isUniqueViolation, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import type { RequestIdentity } from "../database/idempotency.ts";
import { insertResults, type NewResult, STORED_RESULTS } from "../results/insert-results.ts";
import { abandonRuns, beginRuns, findRepeatedRuns, publishRuns } from "../runs/create-run.ts";
import { getRun } from "../runs/runs.ts";
import { storeSelection } from "../runs/selection.ts";

/** No worker serves this queue, and no job ever goes to it. */
const IMPORT_QUEUE = "imported";

export interface NewImport extends Pick<Run, "owner" | "label" | "solver">, Partial<Pick<Run, "options">> {
  collection: Collection;
  selection: "answers" | "stored";
  identity: RequestIdentity;
}

/** Takes the next results of an import, in any order. A puzzle's results become its repeats. */
export type AddResults = (results: Omit<NewResult, "repeat">[]) => Promise<void>;

/** Another process has counted the collection's stored solutions meanwhile. */
class CountedAlready extends Error {}

async function publish(bulk: Bulk, wanted: NewImport, id: number, repeats: number): Promise<void> {
  const collectionId = Number(wanted.collection.id);
  await publishRuns(bulk, collectionId, [id], wanted.identity);
  await bulk.run(sql`
    UPDATE runs SET state = 'finished', total = ${STORED_RESULTS}, repeats = ${repeats}, started_at = created_at, finished_at = now()
    WHERE id = ${id}`);
  if (wanted.selection !== "stored") return;
  const counted = await bulk.run(sql`DELETE FROM uncounted_uploads WHERE collection_id = ${collectionId}`);
  if (counted === 0) throw new CountedAlready();
}

/** Makes a run of the results that `fill` adds. With no result there is no run. A repeated request gets its earlier run. */
export async function importRun(
  database: Database,
  wanted: NewImport,
  fill: (add: AddResults) => Promise<void>,
): Promise<Run | null> {
  const { collection, solver, label, identity, options = {} } = wanted;
  const settings = { ...RUN_DEFAULTS, solver, options };
  const plan = { settings, queue: IMPORT_QUEUE, label, tags: [], priority: "normal" as const, maxProcesses: null };
  const rowsAt = new Int32Array(collection.total + 1);
  const ids: number[] = [];
  let repeats = 0;
  try {
    await fill(async (results) => {
      if (results.length === 0) return;
      if (ids.length === 0) ids.push(...(await beginRuns(database, { ...wanted, origin: "imported" }, [plan])));
      const numbered = results.map(({ position, data }) => ({ position, repeat: ++rowsAt[position], data }));
      repeats = numbered.reduce((most, { repeat }) => Math.max(most, repeat), repeats);
      await insertResults(database.bulk, { id: ids[0], measures: database.kinds.orderOf(collection.kind) }, numbered);
    });
    if (ids.length === 0) return null;
    const answered = async ([first, last]: readonly number[]): Promise<number[]> =>
      Array.from({ length: last - first + 1 }, (_, offset) => first + offset).filter(
        (position) => rowsAt[position] > 0,
      );
    await storeSelection(database, ids, collection.total, [answered]);
    await database.bulkTransaction((bulk) => publish(bulk, wanted, ids[0], repeats));
    return await getRun(database, ids[0]);
  } catch (error) {
    await abandonRuns(database, ids);
    if (error instanceof CountedAlready) return null;
    const earlier = isUniqueViolation(error) && (await findRepeatedRuns(database, identity));
    if (!earlier) throw error;
    return earlier[0];
  }
}

/** Notes that a collection's stored solutions are still to be counted, so that a crash cannot lose them. */
export async function markUncounted(database: Database, collection: Collection): Promise<void> {
  await database.prisma.uncountedUpload.createMany({
    data: { collectionId: Number(collection.id) },
    skipDuplicates: true,
  });
}

/** A warning tells the collection's users why some solutions will never be counted. */
export async function markCounted(database: Database, collection: Collection, warning?: string): Promise<void> {
  const id = Number(collection.id);
  if (warning) await database.prisma.collection.updateMany({ where: { id }, data: { warnings: { push: warning } } });
  await database.prisma.uncountedUpload.deleteMany({ where: { collectionId: id } });
}

/** The collections whose stored solutions are still to be counted, the oldest first. */
export async function listUncounted(database: Database): Promise<number[]> {
  const found = await database.bulk.rows(
    z.object({ id: z.number() }),
    sql`SELECT id FROM uncounted_uploads JOIN collections ON id = collection_id
      WHERE state = 'ready' AND deleted_at IS NULL ORDER BY id`,
  );
  return found.map(({ id }) => id);
}
