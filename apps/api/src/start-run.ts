import { hash } from "node:crypto";
import {
  describeLimit,
  queueFor,
  Refusal,
  type RetryRequest,
  type Run,
  type RunSettings,
  type ServiceLimits,
} from "@solveyard/contracts";
import { listSolvers, settle } from "@solveyard/runner";
import { createRun, getCollection, listDeclaredSolvers } from "@solveyard/store";
import type { Services } from "./services.ts";

export interface RunOrder {
  collectionId: number;
  request: RetryRequest;
  parent?: Run;
  idempotencyKey?: string | null;
}

function checkLimits(settings: RunSettings, limits: ServiceLimits): void {
  for (const [key, unit] of [
    ["timeLimitMs", "ms"],
    ["memoryLimitMb", "MB"],
  ] as const) {
    if (settings[key] > limits[key])
      throw new Refusal("invalid", `${key} is above ${describeLimit(limits, key, unit)}`);
  }
}

/** A retry keeps its parent's settings, but of its options only those that the solver it now uses has. */
function inherit(parent: Run, request: RetryRequest): RetryRequest {
  const solver = request.solver ?? parent.solver;
  const specs = listSolvers([]).find(({ kind, name }) => kind === parent.kind && name === solver)?.options ?? [];
  const kept = Object.entries(parent.options).filter(([name]) => specs.some((spec) => spec.name === name));
  const { timeLimitMs, memoryLimitMb, stateLimit, seed, repeats, label, tags } = parent;
  const options = { ...Object.fromEntries(kept), ...request.options };
  return { timeLimitMs, memoryLimitMb, stateLimit, seed, repeats, label, tags, ...request, solver, options };
}

/** Checks a request for a run, stores the run, and queues its first jobs. */
export async function startRun({ database, queues, limits, runs, log }: Services, order: RunOrder): Promise<Run> {
  const { collectionId, parent = null, idempotencyKey = null } = order;
  const { kind } = await getCollection(database, collectionId);
  const asked = parent ? inherit(parent, order.request) : order.request;
  const { solver, settings } = settle(kind, asked, await listDeclaredSolvers(database));
  // An operator who lowers a limit below its default has lowered the default too.
  settings.timeLimitMs = asked.timeLimitMs ?? Math.min(settings.timeLimitMs, limits.timeLimitMs);
  settings.memoryLimitMb = asked.memoryLimitMb ?? Math.min(settings.memoryLimitMb, limits.memoryLimitMb);
  checkLimits(settings, limits);
  const requestDigest = hash("sha256", JSON.stringify([collectionId, parent?.id, order.request]));
  const { run, tickets } = await createRun(database, {
    collectionId,
    settings,
    queue: queueFor(solver),
    label: asked.label ?? null,
    tags: asked.tags ?? [],
    parent,
    identity: { idempotencyKey, requestDigest },
    checkTotal(total): void {
      if (total <= limits.resultsPerRun) return;
      throw new Refusal(
        "invalid",
        `puzzles times repeats is above ${describeLimit(limits, "resultsPerRun", "results")}`,
      );
    },
  });
  await queues.enqueue(tickets);
  log.info({ run: run.id, collection: run.collectionId, solver: run.solver, total: run.total }, "run accepted");
  return runs.explain(run);
}
