import { Refusal } from "@solveyard/contracts";
import express, { type Express, type RequestHandler, Router } from "express";
import { guardAccess } from "./access.ts";
import { createMetrics } from "./metrics.ts";
import { dashboard, QUEUE_BOARD_PATH, queueBoard, setSafetyHeaders } from "./pages.ts";
import { handleErrors, sendOutage, sendProblem } from "./problems.ts";
import { API_PREFIX, serve } from "./route.ts";
import { ROUTES } from "./routes/index.ts";
import type { Services } from "./services.ts";

/** Under any content type, since `curl -d` sends that of a form. */
const readJson = express.json({ type: () => true });

const noSuchRoute: RequestHandler = (request) => {
  throw new Refusal("not-found", `there is no route ${request.method} ${request.baseUrl}${request.path}`);
};

function apiRouter(services: Services): Router {
  const router = Router().use((_request, response, next) =>
    services.health.postgresIsDown ? sendOutage(response) : next(),
  );
  for (const route of ROUTES) {
    router[route.method](
      route.path,
      route.body ? readJson : [],
      async (request: express.Request, response: express.Response) => {
        await serve(route, services, request, response);
        if (route.method !== "get") services.runs.changed();
      },
    );
  }
  return router.use(noSuchRoute);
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
    .use(guardAccess(services.token))
    .use(API_PREFIX, apiRouter(services))
    .use("/api", noSuchRoute)
    .get("/metrics", metrics.serve)
    .use(QUEUE_BOARD_PATH, queueBoard(services))
    .use(dashboard(services.paths.dashboard))
    .use(noSuchRoute)
    .use(handleErrors(services));
}
