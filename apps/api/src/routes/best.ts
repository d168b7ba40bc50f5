// The routes for best known results, and for all the results of one puzzle.
import {
  BestExportQuery,
  BestNews,
  BestQuery,
  BestRanking,
  BestResult,
  Ordinal,
  PageQuery,
  PuzzleResult,
  PuzzleResultQuery,
  pageOf,
} from "@solveyard/contracts";
import { getCollection } from "@solveyard/store";
import { BestResults, listBestNews, listPuzzleResults } from "@solveyard/store/best";
import { EXPORT_TYPES, sendExport } from "../answers/export.ts";
import { ById, type Route, route } from "../http/route.ts";

const ByPosition = ById.extend({ position: Ordinal });

export const BEST_ROUTES: Route[] = [
  route({
    method: "get",
    path: "/collections/:id/best",
    summary: "List each puzzle's best known result, over all runs of every collection that has the puzzle",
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
    async handle({ params, query, caller, response, services }) {
      const best = await BestResults.open(services.database, params.id, query);
      const { collection } = best;
      await sendExport(response, {
        services,
        caller,
        collection,
        pages: best.stream(),
        stem: `collection-${collection.id}-best`,
        order: {
          format: query.format,
          measures: services.database.kinds.fieldsOf(collection.kind),
          withPuzzle: query.puzzle,
          rows: "best",
          isWhole: !query.status && !query.q,
        },
      });
    },
  }),
  route({
    method: "get",
    path: "/collections/:id/puzzles/:position/best",
    summary: "Get one puzzle's best known result",
    params: ByPosition,
    query: BestRanking,
    reply: BestResult,
    handle: async ({ params, query, services }) =>
      (await BestResults.open(services.database, params.id, query)).at(params.position),
  }),
  route({
    method: "get",
    path: "/collections/:id/puzzles/:position/results",
    summary: "List a puzzle's results in every run that tried it, in any collection",
    params: ByPosition,
    query: PuzzleResultQuery,
    reply: pageOf(PuzzleResult),
    handle: async ({ params, query, services: { database } }) =>
      listPuzzleResults(database, await getCollection(database, params.id), params.position, query),
  }),
  route({
    method: "get",
    path: "/best/recent",
    summary: "List the runs that brought first answers or shorter ones, the newest first",
    query: PageQuery,
    reply: pageOf(BestNews),
    handle: ({ query, services }) => listBestNews(services.database, query),
  }),
];
