// Reads experiments. One has no state of its own: it is the sum of its runs, and is hidden once they are all in the bin.
import {
  type Experiment,
  type ExperimentDetail,
  type ExperimentQuery,
  experimentName,
  hasEnded,
  type Page,
  Refusal,
  type Run,
} from "@solveyard/contracts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toPage } from "../database/paging.ts";
import type { Prisma } from "../generated/client.ts";
import { binnedRun } from "../housekeeping/missing.ts";
import { toRun, VISIBLE_RUN, WITH_COLLECTION } from "./runs.ts";

const VISIBLE_EXPERIMENT = { runs: { some: VISIBLE_RUN } } as const;
const WITH_RUNS = { runs: { where: VISIBLE_RUN, include: WITH_COLLECTION, orderBy: { id: "asc" } } } as const;

type ExperimentRow = Prisma.ExperimentGetPayload<{ include: typeof WITH_RUNS }>;

function stateOf(runs: Run[]): Experiment["state"] {
  if (runs.every(hasEnded)) return runs.some(({ state }) => state === "cancelled") ? "cancelled" : "finished";
  return runs.every(({ state }) => state === "queued") ? "queued" : "running";
}

function toExperiment(row: ExperimentRow): ExperimentDetail {
  const runs = row.runs.map(toRun);
  const [{ collectionId, collectionName, kind }] = runs;
  return {
    id: String(row.id),
    runIds: runs.map(({ id }) => id),
    collectionId,
    collectionName,
    kind,
    label: row.label,
    owner: row.owner,
    solvers: [...new Set(runs.map(({ solver }) => solver))],
    state: stateOf(runs),
    total: runs.reduce((sum, { total }) => sum + total, 0),
    done: runs.reduce((sum, { done }) => sum + done, 0),
    createdAt: row.createdAt.toISOString(),
    runs,
  };
}

export async function getExperiment(database: Database, id: number): Promise<ExperimentDetail> {
  const row = await database.prisma.experiment.findUnique({ where: { id }, include: WITH_RUNS });
  if (row?.runs.length) return toExperiment(row);
  const first = await database.prisma.run.findFirst({ where: { experimentId: id, state: { not: "deleted" } } });
  const binned = first && (await binnedRun(database, first.id))?.binned;
  if (!row || !binned) throw new Refusal("not-found", "there is no such experiment");
  throw new Refusal("not-found", `the runs of ${experimentName(row)} are in the bin`, binned);
}

/** The newest first. */
export async function listExperiments(database: Database, query: ExperimentQuery): Promise<Page<Experiment>> {
  const { collectionId, owner, limit, cursor } = query;
  const found = await database.prisma.experiment.findMany({
    where: { ...VISIBLE_EXPERIMENT, collectionId, owner, id: { lt: readCursor(cursor, IntKey) ?? undefined } },
    include: WITH_RUNS,
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  // The runs are read by a second statement, and the last of them may have gone to the bin in between.
  const whole = found.filter(({ runs }) => runs.length > 0);
  return toPage(
    whole,
    limit,
    (row) => row.id,
    (row) => {
      const { runs: _, ...experiment } = toExperiment(row);
      return experiment;
    },
  );
}
