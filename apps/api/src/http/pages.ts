// What the server shows to browsers: the dashboard, and Bull Board.
import { createBullBoard } from "@bull-board/api";
import { BullMQAdapter } from "@bull-board/api/bullMQAdapter";
import { ExpressAdapter } from "@bull-board/express";
import { queuesOf } from "@solveyard/contracts";
import { hasUsers } from "@solveyard/store/people";
import { listDeclaredSolvers } from "@solveyard/store/work";
import express, { type RequestHandler, Router } from "express";
import { identify, offerSchemes } from "../access/guard.ts";
import type { Services } from "../services.ts";
import { sendProblem } from "./problems.ts";

export const QUEUE_BOARD_PATH = "/admin/queues";

/** Pages load nothing from anywhere else, and no other site may frame them. The solvers that they run are partly WebAssembly. */
const CONTENT_POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
  "font-src 'self' data:; object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'";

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
    const names = queuesOf(database.registry, await listDeclaredSolvers(database));
    board.setQueues(names.map((name) => new BullMQAdapter(queues.queue(name), { readOnlyMode: true })));
    next();
  };
  return Router().use("/api", refreshQueues).use(serverAdapter.getRouter());
}

/**
 * The dashboard routes in the browser, so every path that is no file gets its one page. Its files hold no data, and
 * are public because the sign-in form is among them.
 */
export function dashboard(services: Services): Router {
  const root = services.paths.dashboard;
  const sendPage: RequestHandler = (_request, response) => response.sendFile("index.html", { root });
  const markStrangers: RequestHandler = async (request, response, next) => {
    if (await identify(services, request, response)) return next();
    // Until a server has users, its one token is a browser's password, and the page shows if the box is dismissed.
    offerSchemes(response, !(await hasUsers(services.database)));
    response.status(401).sendFile("index.html", { root, etag: false, lastModified: false, acceptRanges: false });
  };
  return Router()
    .use("/assets", express.static(`${root}/assets`, { immutable: true, maxAge: "1y", fallthrough: false }))
    .use(express.static(root, { index: false }))
    .get("/sign-in", sendPage)
    .get("/{*view}", markStrangers, sendPage);
}
