import { pageOf, SolverInfo, WorkerInfo } from "@solveyard/contracts";
import { listSolvers } from "@solveyard/runner";
import { listDeclaredSolvers, listWorkers } from "@solveyard/store/work";
import { type Route, route } from "../route.ts";

export const WORK_ROUTES: Route[] = [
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
];
