// The two places where BullMQ can keep its jobs: Redis, or the Postgres that holds everything else.
import { Refusal, type SliceJob } from "@solveyard/contracts";
import { type Address, createPool } from "@solveyard/store";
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

const REDIS_PREFIX = "solveyard";
const REDIS_TIMEOUT_MS = 2000;
const REDIS_RECONNECT_MS = 500;

/** Each consumer keeps one connection to listen on, so a pool has to be roomy. It opens only those that it needs. */
const POSTGRES_POOL_SIZE = 50;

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
  const retryStrategy = (): number => REDIS_RECONNECT_MS;
  const impatient = { enableOfflineQueue: false, commandTimeout: REDIS_TIMEOUT_MS, maxRetriesPerRequest: 0 };
  const producer = new Redis(url, { ...impatient, retryStrategy, lazyConnect: true }).on("error", onError);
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
      const connection = new Redis(url, { maxRetriesPerRequest: null, retryStrategy }).on("error", onError);
      consumers.add(connection);
      return new Worker(name, processor, { ...options, connection, prefix: REDIS_PREFIX }).on("closed", () => {
        consumers.delete(connection);
        connection.disconnect();
      });
    },
    assertConnected,
    async ping(): Promise<void> {
      assertConnected();
      await producer.ping();
    },
    async close(): Promise<void> {
      for (const connection of [producer, ...consumers]) connection.disconnect();
    },
  };
}

/** Migrating demands the right to make a schema even when there is nothing to do, so it is asked for only when needed. */
async function migrateIfNeeded(pool: ReturnType<typeof createPool>): Promise<void> {
  const client = await pool.connect();
  try {
    const version = await assertSchemaCompatibility(client).catch((error) => {
      if (error instanceof SchemaMigrationRequiredError) return 0;
      throw error;
    });
    if (version < LATEST_SCHEMA_VERSION) await runMigrations(client);
  } finally {
    client.release();
  }
}

export async function postgresBackend({ config }: Address): Promise<Backend> {
  const connection = createPool({ ...config, max: POSTGRES_POOL_SIZE });
  await migrateIfNeeded(connection);
  // The classes are generic in their backend, but everything that we call on them is the same for both.
  return {
    name: "postgres",
    queue: (name) => new Queue(name, { connection }, createPostgresBackend) as unknown as Queue<SliceJob>,
    worker: (name, processor, options) =>
      new Worker(name, processor, { ...options, connection }, createPostgresBackend) as unknown as Worker<SliceJob>,
    assertConnected: () => {},
    ping: async () => void (await connection.query("SELECT 1")),
    close: () => connection.end(),
  };
}
