// Routes that read a run's results.
import {
  CountQuery,
  JoinedCounts,
  ListedResult,
  Ordinal,
  pageOf,
  ResultCounts,
  ResultQuery,
  RunSaving,
  RunSearch,
} from "@solveyard/contracts";
import { countJoined, countResults, getRun, getSolution, listResults, listSavings } from "@solveyard/store";
import { listSearches } from "@solveyard/store/work";
import { z } from "zod";
import { ById, type Route, route } from "../http/route.ts";

export const RESULT_ROUTES: Route[] = [
  route({
    method: "get",
    path: "/runs/:id/results",
    summary: "List a run's results",
    params: ById,
    query: ResultQuery,
    reply: pageOf(ListedResult),
    handle: async ({ params, query, services: { database } }) =>
      listResults(database, await getRun(database, params.id), query),
  }),
  route({
    method: "get",
    path: "/runs/:id/counts",
    summary: "Count by outcome the results that a search finds",
    params: ById,
    query: CountQuery,
    reply: ResultCounts,
    handle: async ({ params, query, services: { database } }) =>
      countResults(database, await getRun(database, params.id), query),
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
    path: "/runs/:id/joined",
    summary: "Count each entry's best result in a run's family: the first run and all its retries",
    params: ById,
    reply: JoinedCounts,
    handle: async ({ params, services: { database } }) => countJoined(database, await getRun(database, params.id)),
  }),
  route({
    method: "get",
    path: "/runs/:id/searches",
    summary: "List a run's searches that have lasted a second and are still under way",
    params: ById,
    reply: pageOf(RunSearch),
    handle: async ({ params, services: { database } }) => ({
      items: await listSearches(database, Number((await getRun(database, params.id)).id)),
      nextCursor: null,
    }),
  }),
  route({
    method: "get",
    path: "/runs/:id/savings",
    summary: "Add up how much shorter a run made the solutions that it started from",
    params: ById,
    reply: pageOf(RunSaving),
    handle: async ({ params, services: { database } }) => ({
      items: await listSavings(database, await getRun(database, params.id)),
      nextCursor: null,
    }),
  }),
];
