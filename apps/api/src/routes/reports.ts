import { report, toMarkdown } from "@solveyard/analysis";
import {
  BestExportQuery,
  BestQuery,
  BestResult,
  ComparedPuzzle,
  ComparedPuzzleQuery,
  Comparison,
  ComparisonQuery,
  HistoryItem,
  HistoryQuery,
  pageOf,
  RunTimes,
  Scatter,
  ScatterQuery,
} from "@solveyard/contracts";
import { resultFormat } from "@solveyard/export";
import { kindNamed } from "@solveyard/intake";
import { BestResults, examplesOf, getScatter, listComparedPuzzles, listHistory } from "@solveyard/store";
import { EXPORT_TYPES, sendExport } from "../download.ts";
import { ById, type Route, route } from "../route.ts";

const BEST_COLUMNS: (keyof BestResult)[] = ["runId", "proven"];

export const REPORT_ROUTES: Route[] = [
  route({
    method: "get",
    path: "/compare",
    summary: "Compare two runs, puzzle by puzzle",
    query: ComparisonQuery,
    reply: Comparison,
    writes: ["text/markdown"],
    async handle({ query, response, services: { database, comparisons } }) {
      const open = await comparisons.open(query);
      if (query.format === "json") return open.comparison;
      const markdown = toMarkdown(report(open.comparison, await examplesOf(database, open)));
      response.type("text/markdown; charset=utf-8").end(markdown);
      return undefined;
    },
  }),
  route({
    method: "get",
    path: "/compare/puzzles",
    summary: "List the puzzles behind one count of a comparison",
    query: ComparedPuzzleQuery,
    reply: pageOf(ComparedPuzzle),
    handle: async ({ query, services: { database, comparisons } }) =>
      listComparedPuzzles(database, await comparisons.open(query), query),
  }),
  route({
    method: "get",
    path: "/compare/scatter",
    summary: "Get each puzzle's time or states in two runs, for a scatter plot",
    query: ScatterQuery,
    reply: Scatter,
    handle: async ({ query, services: { database, comparisons } }) =>
      getScatter(database, await comparisons.open(query), query),
  }),
  route({
    method: "get",
    path: "/runs/:id/times",
    summary: "Get a run's time histogram and cactus curve",
    params: ById,
    reply: RunTimes,
    handle: ({ params, services }) => services.timings.of(params.id),
  }),
  route({
    method: "get",
    path: "/collections/:id/history",
    summary: "List a collection's runs over time, with their scores",
    params: ById,
    query: HistoryQuery,
    reply: pageOf(HistoryItem),
    handle: ({ params, query, services }) => listHistory(services.database, params.id, query),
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
