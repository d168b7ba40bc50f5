// Checks a request for runs, stores them, and queues their first jobs.
import { hash } from "node:crypto";
import {
  type Collection,
  describeLimit,
  NOTHING_TO_RUN,
  parsePositions,
  queueFor,
  Refusal,
  type RetryRequest,
  type Run,
  type RunSettings,
  type ServiceLimits,
  type SolverInfo,
} from "@solveyard/contracts";
import { kindNamed } from "@solveyard/intake";
import { listSolvers, settle } from "@solveyard/runner";
import type { Registry } from "@solveyard/solver";
import {
  createRuns,
  getCollection,
  leftoversOf,
  listedPositions,
  type PositionFilter,
  type RunPlan,
} from "@solveyard/store";
import { unsolvedPositions } from "@solveyard/store/best";
import { listDeclaredSolvers } from "@solveyard/store/work";
import type { Services } from "../services.ts";

interface Order {
  collectionId: number;
  owner: string | null;
  /** For a retry, the run whose leftovers it covers. */
  parent?: Run;
  idempotencyKey?: string | null;
}

export interface RunsOrder extends Order {
  /** One for each run. The first one's `positions` and `unsolved` hold for all of them. */
  requests: readonly RetryRequest[];
  /** Given when the runs are an experiment. */
  experiment?: { label: string | null };
  /** What a repeated request is known by, where that may come to other `requests` the second time. */
  asked?: object | undefined;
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

/** A retry keeps its parent's settings, but of its options and revision only those that fit the solver it uses. */
function inherit(
  registry: Registry,
  parent: Run,
  request: RetryRequest,
  declared: readonly SolverInfo[],
): RetryRequest {
  const solver = request.solver ?? parent.solver;
  const specs =
    listSolvers(registry, declared).find(({ kind, name }) => kind === parent.kind && name === solver)?.options ?? [];
  const kept = Object.entries(parent.options).filter(([name]) => specs.some((spec) => spec.name === name));
  const { timeLimitMs, memoryLimitMb, stateLimit, seed, repeats, label, tags, priority, maxProcesses } = parent;
  return {
    ...{ timeLimitMs, memoryLimitMb, stateLimit, seed, repeats, label, tags, priority, maxProcesses },
    ...(solver === parent.solver && { revision: parent.revision, race: parent.race, threads: parent.threads }),
    ...request,
    solver,
    options: { ...Object.fromEntries(kept), ...request.options },
  };
}

function planOf(
  registry: Registry,
  kind: string,
  asked: RetryRequest,
  declared: readonly SolverInfo[],
  limits: ServiceLimits,
): RunPlan {
  const { solver, settings } = settle(registry, kind, asked, declared);
  // An operator who lowers a limit below its default has lowered the default too.
  settings.timeLimitMs = asked.timeLimitMs ?? Math.min(settings.timeLimitMs, limits.timeLimitMs);
  settings.memoryLimitMb = asked.memoryLimitMb ?? Math.min(settings.memoryLimitMb, limits.memoryLimitMb);
  checkLimits(settings, limits);
  const { label = null, tags = [], priority = "normal", maxProcesses = null } = asked;
  return { settings, queue: queueFor(registry, solver), label, tags, priority, maxProcesses };
}

/** Each condition that the order puts on its entries, under the name of its selection. The first names the whole. */
function conditionsOf(
  { database }: Services,
  collection: Collection,
  order: RunsOrder,
  { options }: RunSettings,
): Map<Run["selection"], PositionFilter> {
  const [{ positions, unsolved }] = order.requests;
  const conditions = new Map<Run["selection"], PositionFilter>();
  if (order.parent) conditions.set("retry", leftoversOf(database, order.parent));
  if (positions !== undefined)
    conditions.set("positions", listedPositions(parsePositions(positions), collection.total));
  if (unsolved) conditions.set("unsolved", unsolvedPositions(database, collection, options));
  return conditions;
}

function nothingToRun({ parent, requests: [{ positions, unsolved }] }: RunsOrder): Refusal {
  const among = positions === undefined ? "" : " at these positions";
  if (unsolved) return new Refusal("conflict", `every puzzle${among} has a known answer, ${NOTHING_TO_RUN}`);
  return new Refusal(
    "conflict",
    `nothing in run ${parent?.id}${among} is left to retry, counting what other retries have answered`,
  );
}

export async function startRuns(services: Services, order: RunsOrder): Promise<Run[]> {
  const { database, queues, limits, log } = services;
  const { collectionId, owner, parent, requests, experiment, idempotencyKey = null } = order;
  const collection = await getCollection(database, collectionId);
  const { registry } = services;
  kindNamed(registry, collection.kind);
  const declared = await listDeclaredSolvers(database);
  const plans = requests.map((request) =>
    planOf(
      registry,
      collection.kind,
      parent ? inherit(registry, parent, request, declared) : request,
      declared,
      limits,
    ),
  );
  const conditions = conditionsOf(services, collection, order, plans[0].settings);
  const [selection = "all"] = conditions.keys();
  const request = [
    collectionId,
    parent?.id,
    ...(order.asked ? [order.asked] : requests),
    ...(owner === null ? [] : [owner]),
  ];
  const { runs, tickets } = await createRuns(database, {
    ...{ collection, owner, plans, experiment, selection, origin: "solved", parentId: parent && Number(parent.id) },
    filters: [...conditions.values()],
    identity: { owner, idempotencyKey, requestDigest: hash("sha256", JSON.stringify(request)) },
    checkEntries(count): void {
      if (count === 0) throw nothingToRun(order);
      if (plans.every(({ settings }) => count * settings.repeats <= limits.resultsPerRun)) return;
      throw new Refusal(
        "invalid",
        `puzzles times repeats is above ${describeLimit(limits, "resultsPerRun", "results")}`,
      );
    },
  });
  await queues.enqueue(tickets);
  for (const { id, solver, total } of runs)
    log.info({ run: id, collection: collection.id, solver, total }, "run accepted");
  return Promise.all(runs.map((run) => services.runs.explain(run)));
}

export async function startRun(services: Services, order: Order & { request: RetryRequest }): Promise<Run> {
  const [run] = await startRuns(services, { ...order, requests: [order.request] });
  if (!run) throw new Refusal("not-found", "the run that this request made has been deleted");
  return run;
}
