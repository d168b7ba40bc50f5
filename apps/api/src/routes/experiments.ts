// The routes of experiments, and of the report that ranks their runs or any others.
import { REPORT_FORMATS, REPORT_PAGE_POLICY } from "@solveyard/analysis";
import {
  Experiment,
  ExperimentDetail,
  ExperimentQuery,
  ExperimentRequest,
  experimentName,
  pageOf,
  Report,
  ReportQuery,
} from "@solveyard/contracts";
import { plural } from "@solveyard/solver";
import { cancelRuns } from "@solveyard/store";
import { getExperiment, getReport, listExperiments } from "@solveyard/store/reports";
import { cancellation } from "../access/deeds.ts";
import { idempotencyKeyOf } from "../http/idempotency-key.ts";
import { ById, type Route, route } from "../http/route.ts";
import { startExperiment } from "../runs/start-experiment.ts";
import type { Services } from "../services.ts";

async function describeExperiment({ database, runs }: Services, id: number): Promise<ExperimentDetail> {
  const experiment = await getExperiment(database, id);
  return { ...experiment, runs: await Promise.all(experiment.runs.map((run) => runs.explain(run))) };
}

export const EXPERIMENT_ROUTES: Route[] = [
  route({
    method: "post",
    path: "/experiments",
    summary: "Start a run for each combination of solvers, commits, swept options and seeds",
    access: "submit",
    body: ExperimentRequest,
    idempotent: true,
    status: 202,
    reply: ExperimentDetail,
    deed: ({ reply }) =>
      `Started ${experimentName(reply)} on “${reply.collectionName}”, with ${plural(reply.runIds.length, "run")}`,
    async handle({ body, caller, request, services }) {
      const sender = { owner: caller.name, idempotencyKey: idempotencyKeyOf(request) };
      return describeExperiment(services, await startExperiment(services, body, sender));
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
    deed: cancellation,
    async handle({ params, services }) {
      const { runs } = await getExperiment(services.database, params.id);
      await cancelRuns(services.database, runs);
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
      const report = await getReport(services.database, services.comparisons, query);
      if (query.format === "json") return report;
      const { mediaType, print } = REPORT_FORMATS[query.format];
      response.set("Content-Security-Policy", `${REPORT_PAGE_POLICY}; frame-ancestors 'none'`);
      response.type(`${mediaType}; charset=utf-8`).end(print(report));
      return undefined;
    },
  }),
];
