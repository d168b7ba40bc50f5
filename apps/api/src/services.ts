// The settings and the long-lived objects that the API's routes share.
import type { ServiceLimits } from "@solveyard/contracts";
import type { JobQueues } from "@solveyard/queue";
import type { Registry } from "@solveyard/solver";
import type { Database } from "@solveyard/store";
import type { Comparisons, Timings } from "@solveyard/store/reports";
import type { Logger } from "pino";
import type { Identities } from "./access/identities.ts";
import type { Health } from "./monitoring/health.ts";
import type { RunWatch } from "./runs/run-watch.ts";
import type { Threads } from "./threads/pool.ts";

export interface WebhookSettings {
  url: URL;
  /** Without one, the store's own secret signs. */
  secret: string | undefined;
}

/** What the API is started with. */
export interface ApiOptions {
  registry: Registry;
  database: Database;
  queues: JobQueues;
  limits: ServiceLimits;
  log: Logger;
  /** Hears of faults that repeat for as long as an outage lasts. */
  onError(error: Error): void;
  host: string;
  port: number;
  token: string | undefined;
  webhook?: WebhookSettings;
  version: string;
  paths: { apiThread: string; dashboard: string };
}

/** What a route gets. */
export interface Services extends ApiOptions {
  health: Health;
  identities: Identities;
  threads: Threads;
  runs: RunWatch;
  comparisons: Comparisons;
  timings: Timings;
  /** Aborts when the server is shutting down. */
  closing: AbortSignal;
}
