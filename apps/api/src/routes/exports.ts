// The route that downloads a run's results.
import { hasEnded, ListedResult, Result, ResultExportQuery } from "@solveyard/contracts";
import { resultFormat } from "@solveyard/export";
import { kindNamed } from "@solveyard/intake";
import { familyOf, getCollection, getRun, isInputOrder, streamResultLines, streamResults } from "@solveyard/store";
import { EXPORT_TYPES, sendDownload, sendExport } from "../http/download.ts";
import { ById, type Route, route } from "../http/route.ts";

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
      const family = choice.joined ? await familyOf(database, run) : undefined;
      const lacking = family && (family.deletedRunIds.length > 0 || !family.runs.every(hasEnded));
      const stem = `run-${run.id}${run.incomplete || lacking ? "-incomplete" : ""}`;
      const schema = choice.joined ? ListedResult : Result;
      const format = resultFormat(kindNamed(run.kind), name, { schema, withPuzzle: puzzle });
      if (format.name === "jsonl" && !format.withPuzzle && isInputOrder(choice)) {
        return sendDownload(response, `${stem}.${format.name}`, format.mediaType, streamResultLines(database, run));
      }
      await sendExport(response, {
        services,
        collection: await getCollection(database, Number(run.collectionId)),
        pages: streamResults(database, run, choice),
        stem,
        format,
        whole: !choice.status && !choice.q && choice.sort === "position" && choice.order === "asc",
      });
    },
  }),
];
