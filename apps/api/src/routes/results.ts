import { Ordinal, pageOf, Result, ResultQuery, RunExportQuery } from "@solveyard/contracts";
import { resultFormat } from "@solveyard/export";
import { kindNamed } from "@solveyard/intake";
import { getRun, getSolution, listResults, streamResults } from "@solveyard/store";
import { z } from "zod";
import { EXPORT_TYPES, sendExport } from "../download.ts";
import { ById, type Route, route } from "../route.ts";

export const RESULT_ROUTES: Route[] = [
  route({
    method: "get",
    path: "/runs/:id/results",
    summary: "List a run's results",
    params: ById,
    query: ResultQuery,
    reply: pageOf(Result),
    handle: async ({ params, query, services: { database } }) =>
      listResults(database, await getRun(database, params.id), query),
  }),
  route({
    method: "get",
    path: "/runs/:id/results/:position/solution",
    summary: "Get one solution, however long",
    params: ById.extend({ position: Ordinal }),
    query: z.object({ repeat: Ordinal.default(1) }),
    writes: ["text/plain"],
    async handle({ params, query, response, services: { database } }) {
      await getRun(database, params.id);
      response.type("text/plain").end(await getSolution(database, params.id, params.position, query.repeat));
    },
  }),
  route({
    method: "get",
    path: "/runs/:id/export",
    summary: "Download every result, in input order",
    params: ById,
    query: RunExportQuery,
    writes: EXPORT_TYPES,
    async handle({ params, query, response, services: { database } }) {
      const run = await getRun(database, params.id);
      const format = resultFormat(kindNamed(run.kind), query.format);
      const stem = `run-${run.id}${run.incomplete ? "-incomplete" : ""}`;
      await sendExport(
        response,
        stem,
        format,
        streamResults(database, run, { status: query.status, q: query.q, withBody: format.needsBody }),
      );
    },
  }),
];
