// The route that downloads a run's results.
import { hasEnded, ResultExportQuery } from "@solveyard/contracts";
import { familyOf, getCollection, getRun, streamResults } from "@solveyard/store";
import { EXPORT_TYPES, sendExport } from "../answers/export.ts";
import { ById, type Route, route } from "../http/route.ts";

export const EXPORT_ROUTES: Route[] = [
  route({
    method: "get",
    path: "/runs/:id/export",
    summary: "Download a run's results: all of them in input order, or those of a list's filter in its order",
    params: ById,
    query: ResultExportQuery,
    writes: EXPORT_TYPES,
    async handle({ params, query: { format, puzzle, ...choice }, caller, response, services }) {
      const { database } = services;
      const run = await getRun(database, params.id);
      const family = choice.joined ? await familyOf(database, run) : undefined;
      const lacking = family && (family.deletedRunIds.length > 0 || !family.runs.every(hasEnded));
      const stem = `run-${run.id}${run.incomplete || lacking ? "-incomplete" : ""}`;
      const isWhole = !choice.status && !choice.q && choice.sort === "position" && choice.order === "asc";
      await sendExport(response, {
        services,
        caller,
        collection: await getCollection(database, Number(run.collectionId)),
        pages: streamResults(database, run, choice),
        stem,
        order: {
          measures: database.kinds.fieldsOf(run.kind),
          format,
          withPuzzle: puzzle,
          rows: choice.joined ? "joined" : "run",
          isWhole,
        },
      });
    },
  }),
];
