// Starts and stops the HTTP server, with the background work that belongs to it.
import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { Refusal } from "@solveyard/contracts";
import { every } from "@solveyard/queue";
import { Comparisons, Timings } from "@solveyard/store/reports";
import { Identities, RECHECK_MS } from "./access/identities.ts";
import { isLoopback } from "./access/origins.ts";
import { countEarlierUploads } from "./answers/stored.ts";
import { createApp } from "./app.ts";
import { addExamples } from "./collections/demo.ts";
import { Health } from "./monitoring/health.ts";
import { RunWatch } from "./runs/run-watch.ts";
import { prepareWebhook } from "./runs/webhook.ts";
import type { ApiOptions, Services } from "./services.ts";
import { Threads } from "./threads/pool.ts";

export { readWebhookSettings } from "./runs/webhook.ts";

/** Time for the largest upload over a slow line. */
const REQUEST_TIMEOUT_MS = 3_600_000;

/**
 * Longer than clients and proxies keep an idle connection, so that it is never closed just as they reuse it. Caddy keeps
 * one for two minutes, and some load balancers for ten.
 */
const KEEP_ALIVE_MS = 620_000;

/** At shutdown, requests in progress get this long. */
const CLOSING_GRACE_MS = 1500;

/** How often the webhook looks for runs that have ended. */
const WEBHOOK_MS = 1000;

export interface RunningApi {
  url: string;
  stop(): Promise<void>;
}

export function refuseOpenServer(host: string, token: string | undefined): void {
  if (token !== undefined || isLoopback(host)) return;
  throw new Refusal("invalid", `others could reach a server on ${host}: set SOLVEYARD_TOKEN, or listen on 127.0.0.1`);
}

/** `examples` is a folder to fill a new store from, before the first request. */
export async function startApi(options: ApiOptions, examples?: string): Promise<RunningApi> {
  const { database, queues, host, port, onError } = options;
  refuseOpenServer(host, options.token);
  const closing = new AbortController();
  const health = new Health(database, queues, onError);
  const services: Services = {
    ...options,
    health,
    identities: new Identities(database, options.token),
    threads: new Threads(options.paths.apiThread, database.registry.files),
    runs: new RunWatch(database, health),
    comparisons: new Comparisons(database),
    timings: new Timings(database),
    closing: closing.signal,
  };
  const server = createServer(
    { requestTimeout: REQUEST_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS },
    createApp(services),
  );
  const sendNotices = options.webhook && (await prepareWebhook(services, options.webhook));
  try {
    if (examples) await addExamples(services, examples).catch(onError);
    await once(server.listen(port, host), "listening");
  } catch (error) {
    await health.loop.stop();
    const taken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    throw new Refusal(
      "conflict",
      `cannot listen on ${host} port ${port}: ${taken ? "it is in use; choose another --port" : (error as Error).message}`,
    );
  }
  countEarlierUploads(services).catch(onError);
  const loops = [health.loop, every(RECHECK_MS, () => services.identities.endRevokedResponses(), onError)];
  if (sendNotices) loops.push(every(WEBHOOK_MS, sendNotices, onError));
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async stop(): Promise<void> {
      closing.abort();
      const impatience = setTimeout(() => server.closeAllConnections(), CLOSING_GRACE_MS);
      await Promise.all([once(server.close(), "close"), ...loops.map((loop) => loop.stop())]);
      clearTimeout(impatience);
    },
  };
}
