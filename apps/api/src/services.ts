import type { ServiceLimits } from "@solveyard/contracts";
import type { JobQueues } from "@solveyard/queue";
import type { Comparisons, Database, Timings } from "@solveyard/store";
import type { Logger } from "pino";
import type { Health } from "./health.ts";
import type { Ingester } from "./ingest/ingester.ts";
import type { RunWatch } from "./run-watch.ts";

/** What the API is started with. */
export interface ApiOptions {
  database: Database;
  queues: JobQueues;
  limits: ServiceLimits;
  log: Logger;
  /** Hears of faults that repeat for as long as an outage lasts. */
  onError(error: Error): void;
  host: string;
  port: number;
  token: string | undefined;
  version: string;
  paths: { ingestThread: string; dashboard: string };
}

/** What a route gets. */
export interface Services extends ApiOptions {
  health: Health;
  ingester: Ingester;
  runs: RunWatch;
  comparisons: Comparisons;
  timings: Timings;
  /** Aborts when the server is shutting down. */
  closing: AbortSignal;
}
