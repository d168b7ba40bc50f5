import { setTimeout as sleep } from "node:timers/promises";
import {
  DeleteQuery,
  hasEnded,
  pageOf,
  RetryRequest,
  Run,
  RunChange,
  RunQuery,
  RunRequest,
  runName,
} from "@solveyard/contracts";
import * as store from "@solveyard/store";
import type { Response } from "express";
import { cancellation, deletion, restoration, runChange } from "../access/deeds.ts";
import { memberOf } from "../access/guard.ts";
import { idempotencyKeyOf } from "../http/idempotency-key.ts";
import { ById, type Route, route } from "../http/route.ts";
import { startRun } from "../runs/start-run.ts";
import type { Services } from "../services.ts";

const EVENT_MS = 250;

/** A comment this often keeps proxies from closing a stream in which nothing happens. */
const QUIET_ROUNDS = 60;

async function streamEvents({ runs, closing }: Services, id: number, response: Response): Promise<void> {
  let run = await runs.get(id);
  response.type("text/event-stream").set({ "Cache-Control": "no-cache", "X-Accel-Buffering": "no" });
  for (let [sent, round] = ["", 0]; !response.destroyed && !closing.aborted; round++) {
    const data = JSON.stringify(run);
    // A client that does not read gets the latest state once it does, and not every state in between.
    if (data !== sent && (hasEnded(run) || !response.writableNeedDrain)) {
      response.write(`data: ${data}\n\n`);
      sent = data;
    } else if (round % QUIET_ROUNDS === 0) response.write(":\n\n");
    if (hasEnded(run)) break;
    await sleep(EVENT_MS);
    run = await runs.get(id);
  }
  response.end();
}

export const RUN_ROUTES: Route[] = [
  route({
    method: "post",
    path: "/runs",
    summary: "Start a run over a collection",
    access: "submit",
    body: RunRequest,
    idempotent: true,
    status: 202,
    reply: Run,
    deed: ({ reply }) => `Started ${runName(reply)} on “${reply.collectionName}”`,
    handle: ({ body: { collectionId, ...asked }, caller, request, services }) =>
      startRun(services, {
        collectionId,
        owner: caller.name,
        request: asked,
        idempotencyKey: idempotencyKeyOf(request),
      }),
  }),
  route({
    method: "get",
    path: "/runs",
    summary: "List runs, the newest first",
    query: RunQuery,
    reply: pageOf(Run),
    async handle({ query, services }) {
      const page = await store.listRuns(services.database, query);
      return { ...page, items: await Promise.all(page.items.map((run) => services.runs.explain(run))) };
    },
  }),
  route({
    method: "get",
    path: "/runs/:id",
    summary: "Get a run and its progress",
    params: ById,
    reply: Run,
    handle: ({ params, services }) => services.runs.get(params.id),
  }),
  route({
    method: "patch",
    path: "/runs/:id",
    summary: "Change a run's label, tags or share of the workers",
    access: { owns: "run" },
    params: ById,
    body: RunChange,
    reply: Run,
    deed: ({ before, body }) => runChange(before, body),
    handle: async ({ params, body, services }) =>
      services.runs.explain(await store.changeRun(services.database, params.id, body)),
  }),
  route({
    method: "delete",
    path: "/runs/:id",
    summary: "Stop a run, and move it to the bin with its results",
    access: { owns: "run" },
    params: ById,
    query: DeleteQuery,
    status: 204,
    deed: ({ before, query }) => deletion(before.name, query.purge),
    handle: ({ params, query, caller, services }) =>
      store.deleteRun(services.database, params.id, query.purge, memberOf(caller)),
  }),
  route({
    method: "post",
    path: "/runs/:id/restore",
    summary: "Take a run out of the bin; an unfinished one goes on where it stopped",
    access: { owns: "run" },
    params: ById,
    reply: Run,
    deed: restoration,
    handle: ({ params, services }) => store.restoreRun(services.database, params.id),
  }),
  route({
    method: "get",
    path: "/runs/:id/events",
    summary: "Follow a run: each event's data is the run, and the stream ends when the run does",
    params: ById,
    writes: ["text/event-stream"],
    handle: ({ params, response, services }) => streamEvents(services, params.id, response),
  }),
  route({
    method: "post",
    path: "/runs/:id/cancel",
    summary: "Stop a run; its finished results stay",
    access: { owns: "run" },
    params: ById,
    reply: Run,
    deed: cancellation,
    handle: ({ params, services }) => store.cancelRun(services.database, params.id),
  }),
  route({
    method: "post",
    path: "/runs/:id/retry",
    summary: "Start a run over what gave up, failed or was cancelled; the body overrides settings",
    access: "submit",
    params: ById,
    body: RetryRequest,
    idempotent: true,
    status: 202,
    reply: Run,
    deed: ({ before, reply }) => `Retried ${before.name} as ${runName(reply)}`,
    async handle({ params, body, caller, request, services }) {
      const parent = await store.getRun(services.database, params.id);
      const idempotencyKey = idempotencyKeyOf(request);
      return startRun(services, {
        collectionId: Number(parent.collectionId),
        owner: caller.name,
        request: body,
        parent,
        idempotencyKey,
      });
    },
  }),
];
