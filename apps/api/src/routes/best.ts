import { BestExportQuery, BestQuery, BestResult, Ordinal, PageQuery, PuzzleResult, pageOf } from "@solveyard/contracts";
import { resultFormat } from "@solveyard/export";
import { kindNamed } from "@solveyard/intake";
import { getCollection, getEntry } from "@solveyard/store";
import { BestResults, listPuzzleResults } from "@solveyard/store/best";
import { EXPORT_TYPES, sendExport } from "../download.ts";
import { ById, type Route, route } from "../route.ts";

const BEST_COLUMNS: (keyof BestResult)[] = ["runId", "proven"];

export const BEST_ROUTES: Route[] = [
  route({
    method: "get",
    path: "/collections/:id/puzzles/:position/results",
    summary: "List a puzzle's results in every run of every collection, the newest first",
    params: ById.extend({ position: Ordinal }),
    query: PageQuery,
    reply: pageOf(PuzzleResult),
    async handle({ params, query, services: { database } }) {
      const entry = await getEntry(database, await getCollection(database, params.id), params.position);
      return listPuzzleResults(database, params.id, entry, query);
    },
  }),
  route({
    method: "get",
    path: "/collections/:id/best",
    summary: "List each puzzle's best known result, over all the collection's runs",
    params: ById,
    query: BestQuery,
    reply: pageOf(BestResult),
    handle: async ({ params, query, services }) =>
      (await BestResults.open(services.database, params.id, query)).page(query),
  }),
  route({
    method: "get",
    path: "/collections/:id/best/export",
    summary: "Download each puzzle's best known result, in input order",
    params: ById,
    query: BestExportQuery,
    writes: EXPORT_TYPES,
    async handle({ params, query, response, services }) {
      const best = await BestResults.open(services.database, params.id, query);
      const format = resultFormat(kindNamed(best.collection.kind), query.format, BEST_COLUMNS);
      await sendExport(response, `collection-${params.id}-best`, format, best.stream(format.needsBody));
    },
  }),
];
