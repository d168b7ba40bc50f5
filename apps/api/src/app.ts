// The Express application: every path that the server answers, in the order in which a request meets them.
import { Refusal } from "@solveyard/contracts";
import express, { type Express, type RequestHandler, Router } from "express";
import { guard } from "./access/guard.ts";
import { refuseOtherOrigins } from "./access/origins.ts";
import { dashboard, QUEUE_BOARD_PATH, queueBoard, setSafetyHeaders } from "./http/pages.ts";
import { handleErrors, sendOutage, sendProblem } from "./http/problems.ts";
import { API_PREFIX, serve } from "./http/route.ts";
import { createMetrics } from "./monitoring/metrics.ts";
import { routesFor } from "./routes/index.ts";
import type { Services } from "./services.ts";

const noSuchRoute: RequestHandler = (request) => {
  throw new Refusal("not-found", `there is no route ${request.method} ${request.baseUrl}${request.path}`);
};

function apiRouter(services: Services): Router {
  const router = Router().use((_request, response, next) =>
    services.health.postgresIsDown ? sendOutage(response) : next(),
  );
  for (const route of routesFor(services.registry)) {
    router[route.method](route.path, (request, response) => serve(route, services, request, response));
  }
  return router;
}

function readiness({ health, closing }: Services): RequestHandler {
  return async (_request, response) => {
    const checks = await health.check();
    const down = Object.entries(checks).flatMap(([name, state]) => (state === "down" ? [name] : []));
    if (down.length > 0) sendProblem(response, 503, `out of reach: ${down.join(", ")}`, { checks });
    else if (closing.aborted) sendProblem(response, 503, "the server is shutting down", { checks });
    else response.json({ status: "ready", checks });
  };
}

export function createApp(services: Services): Express {
  const metrics = createMetrics(services);
  return express()
    .disable("x-powered-by")
    .disable("etag")
    .use(metrics.measure, setSafetyHeaders)
    .get("/healthz", (_request, response) => void response.json({ status: "ok" }))
    .get("/readyz", readiness(services))
    .use(refuseOtherOrigins(services.token === undefined))
    .use(API_PREFIX, apiRouter(services))
    .use("/api", guard(services, "read"), noSuchRoute)
    .get("/metrics", guard(services, "read"), metrics.serve)
    .use(QUEUE_BOARD_PATH, guard(services, "admin"), queueBoard(services))
    .use(dashboard(services))
    .use(guard(services, "read"), noSuchRoute)
    .use(handleErrors(services.log, services.health));
}
