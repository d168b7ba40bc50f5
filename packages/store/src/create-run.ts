import { hasEnded, Refusal, type Run, type RunSettings, type Ticket } from "@solveyard/contracts";
import { type Client, type Database, isUniqueViolation, rows, sql } from "./database.ts";
import { dispatch } from "./dispatch.ts";
import { madeBySameRequest, type RequestIdentity } from "./idempotency.ts";
import { positionsOf } from "./results.ts";
import { getRun } from "./runs.ts";

export interface NewRun {
  collectionId: number;
  settings: RunSettings;
  queue: string;
  label: string | null;
  tags: string[];
  /** For a retry, the run whose leftovers it covers. */
  parent: Run | null;
  identity: RequestIdentity;
  /** Throws if a run may not have this many results. */
  checkTotal(total: number): void;
}

/** Locks the collection against deletion, and gives its size. */
async function holdCollection(client: Client, id: number): Promise<number> {
  const query = sql`SELECT total FROM collections WHERE id = ${id} AND state = 'ready' FOR SHARE`;
  const [collection] = await rows<{ total: number }>(client, query);
  if (!collection) throw new Refusal("not-found", "there is no such collection");
  return collection.total;
}

/** Lists the parent's entries in which any repeat gave up, failed or was cancelled, and counts them. */
async function copyLeftovers(client: Client, runId: number, parent: Run): Promise<number> {
  if (!hasEnded(parent)) throw new Refusal("conflict", `run ${parent.id} has not ended: wait for it, or cancel it`);
  const count = await client.$executeRaw`
    INSERT INTO run_entries (run_id, ordinal, position)
    SELECT ${runId}::int, row_number() OVER (ORDER BY position) - 1, position FROM (
      ${positionsOf(parent)}
      EXCEPT
      SELECT position FROM results WHERE run_id = ${Number(parent.id)} AND status NOT IN ('gave-up', 'error')
      GROUP BY position HAVING count(*) = ${parent.repeats}) leftovers`;
  if (count === 0) throw new Refusal("conflict", `nothing in run ${parent.id} gave up, failed or was cancelled`);
  await client.$executeRaw`ANALYZE run_entries`;
  return count;
}

async function insertRun(client: Client, wanted: NewRun): Promise<{ id: number; tickets: Ticket[] }> {
  const { collectionId, settings, queue, label, tags, parent, identity } = wanted;
  const size = await holdCollection(client, collectionId);
  const parentId = parent && Number(parent.id);
  const data = { collectionId, ...settings, queue, label, tags, parentId, ...identity, state: "queued", total: 0 };
  const { id, sliceSize } = await client.run.create({ data });
  const total = (parent ? await copyLeftovers(client, id, parent) : size) * settings.repeats;
  wanted.checkTotal(total);
  await client.run.update({ where: { id }, data: { total } });
  await client.slice.create({ data: { runId: id, firstTask: 0, endTask: total, state: "pending" } });
  return { id, tickets: await dispatch(client, { id, queue, sliceSize }) };
}

/** Stores a run, and gives the jobs to queue for it. A repeated request gets the run that it made before. */
export async function createRun(database: Database, wanted: NewRun): Promise<{ run: Run; tickets: Ticket[] }> {
  const { idempotencyKey } = wanted.identity;
  try {
    const { id, tickets } = await database.transaction((client) => insertRun(client, wanted));
    return { run: await getRun(database, id), tickets };
  } catch (error) {
    if (!isUniqueViolation(error) || idempotencyKey === null) throw error;
    const earlier = madeBySameRequest(
      await database.prisma.run.findUnique({ where: { idempotencyKey } }),
      wanted.identity,
    );
    if (!earlier) throw error;
    return { run: await getRun(database, earlier.id), tickets: [] };
  }
}
