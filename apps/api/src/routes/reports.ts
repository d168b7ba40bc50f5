// The routes that compare two runs, and that follow a suite over time.
import { toMarkdown, writeComparison } from "@solveyard/analysis";
import {
  ComparedCactus,
  ComparedPuzzle,
  ComparedPuzzleQuery,
  CompareQuery,
  Comparison,
  ComparisonQuery,
  HistoryItem,
  HistoryQuery,
  pageOf,
  Regression,
  RunTimes,
  Scatter,
  ScatterQuery,
  Suggestion,
  SuggestionQuery,
  Suite,
  Trust,
} from "@solveyard/contracts";
import {
  examplesOf,
  getComparedCactus,
  getScatter,
  getSuite,
  listComparedPuzzles,
  listHistory,
  scoreRun,
  suggestComparisons,
} from "@solveyard/store/reports";
import { ById, type Route, route } from "../http/route.ts";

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
      const markdown = toMarkdown(writeComparison(open.comparison, await examplesOf(database, open)));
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
    path: "/compare/cactus",
    summary: "Get two runs' cactus curves, over the puzzles that they share",
    query: CompareQuery,
    reply: ComparedCactus,
    handle: async ({ query, services }) => getComparedCactus(await services.comparisons.open(query)),
  }),
  route({
    method: "get",
    path: "/compare/suggestions",
    summary: "For the suites that were run last, name the latest run and the one to compare it with",
    query: SuggestionQuery,
    reply: pageOf(Suggestion),
    handle: async ({ query, services }) => ({
      items: await suggestComparisons(services.database, query),
      nextCursor: null,
    }),
  }),
  route({
    method: "get",
    path: "/regressions",
    summary: "List the suites in which the latest run of the baseline's solver and options has regressed",
    query: SuggestionQuery.pick({ limit: true }),
    reply: pageOf(Regression),
    handle: async ({ query, services }) => ({
      items: await services.comparisons.regressions(query.limit),
      nextCursor: null,
    }),
  }),
  route({
    method: "get",
    path: "/collections/:id/suite",
    summary: "Get the versions of a collection's suite, and its baseline",
    params: ById,
    reply: Suite,
    handle: ({ params, services }) => getSuite(services.database, params.id),
  }),
  route({
    method: "get",
    path: "/runs/:id/score",
    summary: "Get a run's scores, as its suite's history has them",
    params: ById,
    query: Trust,
    reply: HistoryItem,
    handle: ({ params, query, services }) => scoreRun(services.database, params.id, query),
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
    summary: "List the runs of a collection's suite over time, with their scores",
    params: ById,
    query: HistoryQuery,
    reply: pageOf(HistoryItem),
    handle: ({ params, query, services }) => listHistory(services.database, params.id, query),
  }),
];
