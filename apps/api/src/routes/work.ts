// The routes about solvers and workers: what there is, pausing a run, and the logs and proofs that solvers leave.
import { pipeline } from "node:stream/promises";
import { Ordinal, pageOf, Run, SolverInfo, WorkerInfo } from "@solveyard/contracts";
import { listSolvers } from "@solveyard/runner";
import { getRun } from "@solveyard/store";
import { listDeclaredSolvers, listWorkers, openAttachment, setPaused } from "@solveyard/store/work";
import { z } from "zod";
import { ById, type Route, route } from "../http/route.ts";

function pauseRoute(action: "pause" | "resume", summary: string): Route {
  return route({
    method: "post",
    path: `/runs/:id/${action}`,
    summary,
    access: { owns: "run" },
    params: ById,
    reply: Run,
    deed({ before }) {
      if (before.ended || before.paused === (action === "pause")) return null;
      return `${before.paused ? "Resumed" : "Paused"} ${before.name}`;
    },
    async handle({ params, services: { database, queues, runs } }) {
      await getRun(database, params.id);
      await queues.enqueue(await setPaused(database, params.id, action === "pause"));
      runs.changed();
      return runs.explain(await getRun(database, params.id));
    },
  });
}

function attachmentRoute(name: "log" | "proof", mediaType: string, summary: string): Route {
  return route({
    method: "get",
    path: `/runs/:id/results/:position/${name}`,
    summary,
    params: ById.extend({ position: Ordinal }),
    query: z.object({ repeat: Ordinal.default(1) }),
    writes: [mediaType],
    async handle({ params: { id, position }, query: { repeat }, response, services: { database } }) {
      await getRun(database, id);
      const { bytes, content } = await openAttachment(database, id, { position, repeat, name });
      if (name === "proof") response.attachment();
      response.type(mediaType).set("Content-Length", String(bytes));
      await pipeline(content, response);
    },
  });
}

export const WORK_ROUTES: Route[] = [
  route({
    method: "get",
    path: "/solvers",
    summary: "List every solver and its options",
    reply: pageOf(SolverInfo),
    handle: async ({ services }) => ({
      items: listSolvers(services.registry, await listDeclaredSolvers(services.database)),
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
  pauseRoute("pause", "Pause a run: its long searches are suspended, and it starts no other"),
  pauseRoute("resume", "Let a paused run go on"),
  attachmentRoute(
    "log",
    "text/plain",
    "Get what an external solver printed for one puzzle, or the log of its failed build",
  ),
  attachmentRoute("proof", "application/octet-stream", "Download the checked DRAT proof of an `unsolvable` result"),
];
