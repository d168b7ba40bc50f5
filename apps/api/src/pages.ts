import { createBullBoard } from "@bull-board/api";
import { BullMQAdapter } from "@bull-board/api/bullMQAdapter";
import { ExpressAdapter } from "@bull-board/express";
import { BUILT_IN_QUEUE, queueFor } from "@solveyard/contracts";
import { listDeclaredSolvers } from "@solveyard/store";
import express, { type RequestHandler, Router } from "express";
import { sendProblem } from "./problems.ts";
import type { Services } from "./services.ts";

export const QUEUE_BOARD_PATH = "/admin/queues";

/** Pages load nothing from anywhere else, and no other site may frame them. */
const CONTENT_POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; " +
  "object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'";

export const setSafetyHeaders: RequestHandler = (_request, response, next) => {
  response.setHeader("Content-Security-Policy", CONTENT_POLICY).setHeader("X-Content-Type-Options", "nosniff");
  next();
};

/** Bull Board, to look at only: jobs are the dispatcher's to add and remove. */
export function queueBoard({ database, queues, health }: Services): Router {
  const serverAdapter = new ExpressAdapter().setBasePath(QUEUE_BOARD_PATH);
  const board = createBullBoard({
    queues: [],
    serverAdapter,
    options: { uiConfig: { boardTitle: "Solveyard queues" } },
  });
  const refreshQueues: RequestHandler = async (_request, response, next) => {
    if (health.redisIsDown) return sendProblem(response, 503, "Redis is out of reach");
    const externals = (await listDeclaredSolvers(database)).map((solver) => queueFor({ ...solver, external: true }));
    board.setQueues(
      [BUILT_IN_QUEUE, ...externals].map((name) => new BullMQAdapter(queues.queue(name), { readOnlyMode: true })),
    );
    next();
  };
  return Router().use("/api", refreshQueues).use(serverAdapter.getRouter());
}

/** The dashboard routes in the browser, so every path that is no file gets its one page. */
export function dashboard(root: string): Router {
  return Router()
    .use("/assets", express.static(`${root}/assets`, { immutable: true, maxAge: "1y", fallthrough: false }))
    .use(express.static(root))
    .get("/{*view}", (_request, response) => response.sendFile("index.html", { root }));
}
