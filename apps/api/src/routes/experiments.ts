// The routes of experiments, and of the report that ranks their runs or any others.
import { REPORT_FORMATS, REPORT_PAGE_POLICY } from "@solveyard/analysis";
import {
  Experiment,
  ExperimentDetail,
  ExperimentQuery,
  ExperimentRequest,
  pageOf,
  Refusal,
  Report,
  ReportQuery,
} from "@solveyard/contracts";
import { listSolvers } from "@solveyard/runner";
import { cancelRun, getCollection } from "@solveyard/store";
import { getExperiment, listExperiments } from "@solveyard/store/reports";
import { listDeclaredSolvers } from "@solveyard/store/work";
import { idempotencyKeyOf } from "../http/idempotency-key.ts";
import { ById, type Route, route } from "../http/route.ts";
import { combinations } from "../runs/combinations.ts";
import { startRuns } from "../runs/start-run.ts";
import type { Services } from "../services.ts";

async function describeExperiment({ database, runs }: Services, id: number): Promise<ExperimentDetail> {
  const experiment = await getExperiment(database, id);
  return { ...experiment, runs: await Promise.all(experiment.runs.map((run) => runs.explain(run))) };
}

export const EXPERIMENT_ROUTES: Route[] = [
  route({
    method: "post",
    path: "/experiments",
    summary: "Start a run for each combination of solvers, swept options and seeds",
    access: "submit",
    body: ExperimentRequest,
    idempotent: true,
    status: 202,
    reply: ExperimentDetail,
    async handle({ body: { collectionId, ...asked }, caller, request, services }) {
      const { kind } = await getCollection(services.database, collectionId);
      const solvers = listSolvers(services.registry, await listDeclaredSolvers(services.database)).filter(
        (one) => one.kind === kind,
      );
      const [first] = await startRuns(services, {
        collectionId,
        owner: caller.name,
        requests: combinations(asked, solvers),
        experiment: { label: asked.label ?? null },
        idempotencyKey: idempotencyKeyOf(request),
      });
      if (!first) throw new Refusal("not-found", "the experiment that this request made has been deleted");
      if (first.experimentId === null) throw new Refusal("conflict", "this Idempotency-Key was used to start a run");
      return describeExperiment(services, Number(first.experimentId));
    },
  }),
  route({
    method: "get",
    path: "/experiments",
    summary: "List experiments, the newest first",
    query: ExperimentQuery,
    reply: pageOf(Experiment),
    handle: ({ query, services }) => listExperiments(services.database, query),
  }),
  route({
    method: "get",
    path: "/experiments/:id",
    summary: "Get an experiment and its runs",
    params: ById,
    reply: ExperimentDetail,
    handle: ({ params, services }) => describeExperiment(services, params.id),
  }),
  route({
    method: "post",
    path: "/experiments/:id/cancel",
    summary: "Stop an experiment's runs; their finished results stay",
    access: { owns: "experiment" },
    params: ById,
    reply: ExperimentDetail,
    async handle({ params, services }) {
      const { runIds } = await getExperiment(services.database, params.id);
      for (const id of runIds) await cancelRun(services.database, Number(id));
      return describeExperiment(services, params.id);
    },
  }),
  route({
    method: "get",
    path: "/report",
    summary: "Rank some runs, or those of an experiment, in one table",
    query: ReportQuery,
    reply: Report,
    writes: Object.values(REPORT_FORMATS).flatMap(({ mediaType }) => (mediaType.endsWith("json") ? [] : mediaType)),
    async handle({ query, response, services }) {
      const report = await services.comparisons.rankings.report(query);
      if (query.format === "json") return report;
      const { mediaType, print } = REPORT_FORMATS[query.format];
      response.set("Content-Security-Policy", `${REPORT_PAGE_POLICY}; frame-ancestors 'none'`);
      response.type(`${mediaType}; charset=utf-8`).end(print(report));
      return undefined;
    },
  }),
];
