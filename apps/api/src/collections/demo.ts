import { join, relative } from "node:path";
import type { Run } from "@solveyard/contracts";
import { Spool, sourcesAt } from "@solveyard/intake";
import type { Kind } from "@solveyard/solver";
import { changeCollection, hasEverHeldCollections } from "@solveyard/store";
import { ingest } from "../ingest/ingest.ts";
import { startRun } from "../runs/start-run.ts";
import type { Services } from "../services.ts";

/** The examples are easy, and a baseline that cannot solve one should not keep a laptop busy. */
const TIME_LIMIT_MS = 2000;

async function addExample(services: Services, kind: Kind, folder: string): Promise<void> {
  const { database, limits, closing } = services;
  const sources = sourcesAt(folder).map((source) => ({ ...source, name: relative(folder, source.path) }));
  const spool = new Spool(limits);
  const name = `${kind.label} examples`;
  const identity = { idempotencyKey: null, requestDigest: name, owner: null, reuse: false };
  const upload = { name, order: { kind: kind.name, sources, limits, folder: spool.folder }, identity, signal: closing };
  const collectionId = Number((await ingest(services, upload).finally(() => spool.remove())).collection.id);
  const start = (solver: string): Promise<Run> =>
    startRun(services, {
      collectionId,
      owner: null,
      request: {
        timeLimitMs: Math.min(TIME_LIMIT_MS, limits.timeLimitMs),
        solver,
        label: `${kind.label} with ${solver}`,
        tags: ["example"],
      },
    });
  if (kind.baselineSolver) {
    const baseline = await start(kind.baselineSolver);
    await changeCollection(database, collectionId, { baselineRunId: Number(baseline.id) });
  }
  await start(kind.solvers[0].name);
}

/** Gives a store that has never been used a collection and a run of each kind, and a baseline to compare with. */
export async function addExamples(services: Services, examples: string): Promise<void> {
  if (await hasEverHeldCollections(services.database)) return;
  for (const kind of services.registry.builtIn.toReversed())
    await addExample(services, kind, join(examples, kind.name));
}
