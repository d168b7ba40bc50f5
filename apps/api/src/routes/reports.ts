import { report, toMarkdown } from "@solveyard/analysis";
import {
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
import { examplesOf, getScatter, listComparedPuzzles, listHistory } from "@solveyard/store";
import { ById, type Route, route } from "../route.ts";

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
];
