import { pageOf, SolverInfo, WorkerInfo } from "@solveyard/contracts";
import { listSolvers } from "@solveyard/runner";
import { listDeclaredSolvers, listWorkers } from "@solveyard/store";
import { z } from "zod";
import { describeApi } from "../openapi.ts";
import { type Route, route } from "../route.ts";
import { COLLECTION_ROUTES } from "./collections.ts";
import { REPORT_ROUTES } from "./reports.ts";
import { RESULT_ROUTES } from "./results.ts";
import { RUN_ROUTES } from "./runs.ts";

export const ROUTES: Route[] = [
  ...COLLECTION_ROUTES,
  ...RUN_ROUTES,
  ...RESULT_ROUTES,
  ...REPORT_ROUTES,
  route({
    method: "get",
    path: "/solvers",
    summary: "List every solver and its options",
    reply: pageOf(SolverInfo),
    handle: async ({ services }) => ({
      items: listSolvers(await listDeclaredSolvers(services.database)),
      nextCursor: null,
    }),
  }),
  route({
    method: "get",
    path: "/workers",
    summary: "List the workers seen in the last hour",
    reply: pageOf(WorkerInfo),
    handle: async ({ services }) => ({ items: await listWorkers(services.database), nextCursor: null }),
  }),
  route({
    method: "get",
    path: "/openapi.json",
    summary: "Get this description of the API",
    reply: z.record(z.string(), z.unknown()),
    handle: async ({ services }) => describeApi(ROUTES, services.version),
  }),
];
