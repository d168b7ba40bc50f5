// Runs `up`, `api` or `worker`: opens the store and the queue, starts the roles, and stops them in order on a signal.
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { readWebhookSettings, refuseOpenServer, startApi } from "@solveyard/api";
import { readLimits, wholeSetting } from "@solveyard/contracts";
import { startUpkeep } from "@solveyard/queue";
import { SolverFile } from "@solveyard/runner";
import { migrate, startEmbedded } from "@solveyard/store";
import { startWorker } from "@solveyard/worker";
import type { Logger } from "pino";
import { INSTALLATION } from "../installation.ts";
import { registry } from "../registry.ts";
import { EXIT, printLine } from "../terminal.ts";
import { plural } from "../words.ts";
import { createLog, sparingly } from "./log.ts";
import { openQueues } from "./queue.ts";
import { openStore } from "./store.ts";

const DEFAULT_LEASE_MS = 10_000;

/** A step of the shutdown may be waiting for a server that is away. Leases and repair cover what it leaves undone. */
const STEP_PATIENCE_MS = 2500;

/** Left alone, V8 lets the garbage of a long upload or export grow to three times the live heap before it collects. */
const HEAP_GROWTH_PERCENT = 50;

/**
 * How much WebAssembly code runs before V8 compiles it with care. At Node 20's default of 1.8 million, that costs Prisma's
 * query compiler and PGlite more than it saves.
 */
const WASM_TIERING_BUDGET = 30_000_000;

/**
 * Node 24 is reported to abort at times as it frees unused WebAssembly code of PGlite's, so there that code is kept.
 * See https://github.com/nodejs/node/issues/64500.
 */
const KEEPS_WASM_CODE = process.versions.node.startsWith("24.");

export interface Roles {
  api?: { host: string; port: number; demo: boolean };
  worker?: { processes: number; solvers: string | undefined };
  /** The embedded database's folder, for a command that may use one. */
  data?: string;
}

type Step = () => Promise<unknown>;

function signalled(): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.removeAllListeners(signal).on(signal, resolve);
  });
}

/** A worker has a connection for each solver process and one more, which listens for jobs unless Redis has those. */
function connectionsFor(processes: number): number {
  return process.env.REDIS_URL ? processes + 1 : processes;
}

/** Starts the roles and waits for a signal. Each thing that starts leaves the step that stops it. */
async function serve({ api, worker, data }: Roles, log: Logger, steps: Step[]): Promise<void> {
  const token = process.env.SOLVEYARD_TOKEN || undefined;
  if (api) refuseOpenServer(api.host, token);
  const webhook = api && readWebhookSettings(process.env);
  const limits = readLimits(process.env);
  const leaseMs = wholeSetting(process.env, "SOLVEYARD_LEASE_MS", DEFAULT_LEASE_MS);
  const solvers = new SolverFile(registry, worker?.solvers);
  const onError = sparingly(log);

  const { database, place, failure, close } = await openStore(
    data,
    startEmbedded,
    api ? undefined : worker && connectionsFor(worker.processes),
  );
  steps.push(close);
  await migrate(database, INSTALLATION.migrations);
  const queues = await openQueues(database, onError);
  // A worker's few connections must stay free for its leases, so the long chores are left to the API.
  steps.push(() => queues.close(), startUpkeep(database, queues, onError, api !== undefined).stop);
  const stopped = signalled();

  const lines = [`Data: ${place}${queues.backend.name === "redis" ? "; queue: Redis" : ""}`];
  if (worker) {
    const { processes } = worker;
    const running = await startWorker({
      database,
      queues,
      solvers,
      warn: (message) => log.warn(message),
      onError,
      leaseMs,
      processes,
      entry: INSTALLATION.solverProcess,
    });
    steps.push(running.stop);
    log.info({ worker: running.identity }, "worker ready");
    lines.unshift(`Worker ready, with ${plural(processes, "solver process", "solver processes")}`);
  }
  if (api) {
    const { version, examples } = INSTALLATION;
    const options = {
      ...api,
      registry,
      database,
      queues,
      limits,
      log,
      onError,
      token,
      webhook,
      version,
      paths: INSTALLATION,
    };
    const running = await startApi(options, api.demo ? examples : undefined);
    steps.push(running.stop);
    log.info({ url: running.url }, "listening");
    lines.unshift(`Solveyard is at ${running.url}`);
  }
  await printLine(lines.join("\n"));
  log.info({ signal: await Promise.race([stopped, failure]) }, "shutting down");
}

export async function runService(roles: Roles): Promise<void> {
  if (roles.api) setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  setFlagsFromString(`--wasm-tiering-budget=${WASM_TIERING_BUDGET}`);
  if (KEEPS_WASM_CODE) setFlagsFromString("--no-wasm-code-gc");
  const log = createLog();
  const steps: Step[] = [];
  try {
    await serve(roles, log, steps);
  } finally {
    for (const step of steps.reverse()) {
      const ended = step().catch((error) => log.warn({ err: error }, "a step of the shutdown failed"));
      await Promise.race([ended, sleep(STEP_PATIENCE_MS, undefined, { ref: false })]);
    }
    // Connections to a server that is away would keep the process alive.
    setTimeout(() => process.exit(process.exitCode ?? EXIT.done), 100).unref();
  }
}
