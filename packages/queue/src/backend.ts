// The two places where BullMQ can keep its jobs: Redis, or the Postgres that holds everything else.
import { Refusal, type SliceJob } from "@solveyard/contracts";
import { type Database, isUniqueViolation, silenceMs } from "@solveyard/store";
import {
  assertSchemaCompatibility,
  createPostgresBackend,
  LATEST_SCHEMA_VERSION,
  type Processor,
  Queue,
  runMigrations,
  SchemaMigrationRequiredError,
  Worker,
  type WorkerOptions,
} from "bullmq";
import { Redis } from "ioredis";
import { SharedPool } from "./shared-pool.ts";

const REDIS_PREFIX = "solveyard";
const REDIS_TIMEOUT_MS = 2000;
const REDIS_RECONNECT_MS = 500;

/** Behind a pooler a consumer cannot listen for jobs, and looks for one this often. */
const POLL_SECONDS = 0.2;

type ConsumerOptions = Omit<WorkerOptions, "connection">;

/** Where BullMQ keeps its jobs. */
export interface Backend {
  name: "redis" | "postgres";
  queue(name: string): Queue<SliceJob>;
  worker(name: string, processor: Processor<SliceJob>, options: ConsumerOptions): Worker<SliceJob>;
  /** Throws at once if the server is known to be out of reach, where BullMQ would wait for it. */
  assertConnected(): void;
  ping(): Promise<void>;
  close(): Promise<void>;
}

export async function redisBackend(url: string, onError: (error: Error) => void): Promise<Backend> {
  if (!/^rediss?:\/\//.test(url)) throw new Refusal("invalid", "REDIS_URL must start with redis:// or rediss://");
  // Redis ends a consumer's wait for a job after this long, so a connection that is silent for much longer is dead.
  const waitMs = silenceMs();
  const recovering = {
    retryStrategy: () => REDIS_RECONNECT_MS,
    socketTimeout: waitMs + REDIS_TIMEOUT_MS,
    // A primary that was demoted keeps its connections, and only a new one reaches its successor.
    reconnectOnError: ({ message }: Error) => message.includes("READONLY"),
  };
  const impatient = { enableOfflineQueue: false, commandTimeout: REDIS_TIMEOUT_MS, maxRetriesPerRequest: 0 };
  const producer = new Redis(url, { ...impatient, ...recovering, lazyConnect: true }).on("error", onError);
  const consumers = new Set<Redis>();
  // It keeps trying after a first failure, and runs wait in Postgres meanwhile.
  await producer.connect().catch(() => {});
  const assertConnected = (): void => {
    if (producer.status !== "ready") throw new Error("Redis is out of reach");
  };
  return {
    name: "redis",
    queue: (name) => new Queue(name, { connection: producer, prefix: REDIS_PREFIX }),
    worker(name, processor, options): Worker<SliceJob> {
      const connection = new Redis(url, { ...recovering, maxRetriesPerRequest: null }).on("error", onError);
      consumers.add(connection);
      const settings = { ...options, connection, prefix: REDIS_PREFIX, drainDelay: waitMs / 1000 };
      return new Worker(name, processor, settings).on("closed", () => {
        consumers.delete(connection);
        connection.disconnect();
      });
    },
    assertConnected,
    async ping(): Promise<void> {
      assertConnected();
      // A replica answers PING, but refuses even a write that changes nothing.
      await producer.del(`${REDIS_PREFIX}:ping`);
    },
    async close(): Promise<void> {
      for (const connection of [producer, ...consumers]) connection.disconnect();
    },
  };
}

/** Migrating demands the right to make a schema even when there is nothing to do, so it is asked for only when needed. */
async function migrateIfNeeded(pool: Database["pool"]): Promise<void> {
  const client = await pool.connect();
  try {
    const version = await assertSchemaCompatibility(client).catch((error) => {
      if (error instanceof SchemaMigrationRequiredError) return 0;
      throw error;
    });
    if (version >= LATEST_SCHEMA_VERSION) return;
    // The check leaves "no such schema" in the session's cache, and waiting for BullMQ's advisory lock does not refresh
    // it. So if another process migrates meanwhile, this one tries to make the schema too, and only a second try sees it.
    await runMigrations(client).catch((error) => {
      if (!isUniqueViolation(error)) throw error;
      return runMigrations(client);
    });
  } finally {
    client.release();
  }
}

export async function postgresBackend(database: Database): Promise<Backend> {
  await migrateIfNeeded(database.pool);
  const polls = await database.isBehindPooler();
  const pool = new SharedPool(database, !polls);
  const connection = pool as unknown as Database["pool"];
  const waiting = polls ? { drainDelay: POLL_SECONDS } : {};
  // The classes are generic in their backend, but everything that we call on them is the same for both.
  return {
    name: "postgres",
    queue: (name) => new Queue(name, { connection }, createPostgresBackend) as unknown as Queue<SliceJob>,
    worker: (name, processor, options) =>
      new Worker(
        name,
        processor,
        { ...options, ...waiting, connection },
        createPostgresBackend,
      ) as unknown as Worker<SliceJob>,
    assertConnected: () => {},
    ping: () => database.ping(),
    close: () => pool.end(),
  };
}
