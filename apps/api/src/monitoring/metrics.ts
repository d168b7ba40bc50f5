// The figures that /metrics gives to Prometheus.
import { takeCensus } from "@solveyard/store";
import type { RequestHandler } from "express";
import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Services } from "../services.ts";

const BUCKET_SECONDS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60];

/** `measure` times every request, and `serve` answers Prometheus. Workers' figures come from the store. */
export function createMetrics({ database, health, log }: Services): { measure: RequestHandler; serve: RequestHandler } {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const gauge = (name: string, help: string, label: string): Gauge =>
    new Gauge({ name: `solveyard_${name}`, help, labelNames: [label], registers });
  const up = gauge("dependency_up", "Whether a server answers", "name");
  const census = {
    runs: gauge("runs", "Runs, by state", "state"),
    results: gauge("results", "Stored results, by status", "status"),
    backlog: gauge("backlog", "Results still to be made, by the state of their slice", "state"),
    processes: gauge("solver_processes", "Solver processes of online workers", "state"),
    tasks: gauge("tasks_set_aside", "Background tasks that failed or were killed, and await another attempt", "task"),
  };
  const requests = new Histogram({
    name: "solveyard_http_request_duration_seconds",
    help: "Time to answer a request",
    labelNames: ["method", "route", "status"],
    buckets: BUCKET_SECONDS,
    registers,
  });
  return {
    measure(request, response, next): void {
      const end = requests.startTimer();
      response.on("finish", () => {
        const seconds = end({
          method: request.method,
          route: request.route?.path ?? "other",
          status: response.statusCode,
        });
        log.debug(
          { method: request.method, url: request.originalUrl, status: response.statusCode, seconds },
          "request",
        );
      });
      next();
    },
    async serve(_request, response): Promise<void> {
      for (const [name, state] of Object.entries(await health.check()))
        if (state) up.labels(name).set(state === "up" ? 1 : 0);
      const counts = health.postgresIsDown ? [] : await takeCensus(database);
      for (const metric of Object.values(census)) metric.reset();
      for (const { subject, label, count } of counts) census[subject].labels(label).set(count);
      response.type(registry.contentType).send(await registry.metrics());
    },
  };
}
