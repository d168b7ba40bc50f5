// The route that downloads a run's results.
import { ListedResult, Result, ResultExportQuery } from "@solveyard/contracts";
import { resultFormat } from "@solveyard/export";
import { kindNamed } from "@solveyard/intake";
import { getCollection, getRun, streamResults } from "@solveyard/store";
import { EXPORT_TYPES, sendExport } from "../download.ts";
import { ById, type Route, route } from "../route.ts";

export const EXPORT_ROUTES: Route[] = [
  route({
    method: "get",
    path: "/runs/:id/export",
    summary: "Download a run's results: all of them in input order, or those of a list's filter in its order",
    params: ById,
    query: ResultExportQuery,
    writes: EXPORT_TYPES,
    async handle({ params, query: { format: name, puzzle, ...choice }, response, services }) {
      const { database } = services;
      const run = await getRun(database, params.id);
      async function* pages(): AsyncIterable<Result[]> {
        yield* streamResults(database, run, choice);
      }
      await sendExport(response, {
        services,
        collection: await getCollection(database, Number(run.collectionId)),
        pages: pages(),
        stem: `run-${run.id}${run.incomplete ? "-incomplete" : ""}`,
        format: resultFormat(kindNamed(run.kind), name, {
          schema: choice.joined ? ListedResult : Result,
          withPuzzle: puzzle,
        }),
        whole: !choice.status && !choice.q && choice.sort === "position" && choice.order === "asc",
      });
    },
  }),
];
