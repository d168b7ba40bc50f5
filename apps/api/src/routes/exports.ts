import { RunExportQuery } from "@solveyard/contracts";
import { resultFormat } from "@solveyard/export";
import { kindNamed } from "@solveyard/intake";
import { getRun, streamResults } from "@solveyard/store";
import { EXPORT_TYPES, sendExport } from "../download.ts";
import { ById, type Route, route } from "../route.ts";

export const EXPORT_ROUTES: Route[] = [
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
      await sendExport(response, stem, format, streamResults(database, run, { ...query, withBody: format.needsBody }));
    },
  }),
];
