// An open database. Its two clients share one pool: `prisma` for ordinary rows, and `bulk` for SQL (see bulk.ts).
import { PrismaPg } from "@prisma/adapter-pg";
import type { Refusal } from "@solveyard/contracts";
import type { Registry } from "@solveyard/solver";
import pg, { type PoolConfig } from "pg";
import type { z } from "zod";
import { noRoomForWork } from "../embedded/disk.ts";
import { type Prisma, PrismaClient } from "../generated/client.ts";
import type { Address } from "./address.ts";
import { Bulk, inTransaction, type Sql, sql } from "./bulk.ts";
import { ServerConnection } from "./connection.ts";
import { STATEMENT_TIMEOUT_MS } from "./settings.ts";
import { StoredKinds } from "./stored-kinds.ts";

const POOL_SIZE = 10;
const PING_TIMEOUT_MS = 2000;

/** A pool whose lost connections show as failed queries, and not as an error that ends the process. */
export function createPool(config: PoolConfig): pg.Pool {
  const ignore = (): void => {};
  return new pg.Pool(config).on("error", ignore).on("connect", (client) => client.on("error", ignore));
}

export class Database {
  readonly prisma: PrismaClient;
  readonly bulk: Bulk;
  /** `migrate` fills this in. */
  readonly kinds: StoredKinds;
  readonly pool: pg.Pool;
  /** A connection apart, so that a busy pool does not pass for an outage. A worker cannot spare one. */
  private readonly pingPool: pg.Pool;

  /** `workerConnections` is the most that a process which is only a worker may open. */
  constructor(
    readonly address: Address,
    readonly registry: Registry,
    workerConnections?: number,
  ) {
    this.kinds = new StoredKinds(registry);
    const impatient = { connectionTimeoutMillis: PING_TIMEOUT_MS, query_timeout: PING_TIMEOUT_MS };
    this.pool = createPool({ ...address.config, max: Math.min(workerConnections ?? POOL_SIZE, POOL_SIZE) });
    this.pingPool = workerConnections
      ? this.pool
      : createPool({ ...address.config, max: 1, ...(address.embedded ? {} : impatient) });
    this.prisma = new PrismaClient({ adapter: new PrismaPg(this.pool, { schema: address.schema }) });
    this.bulk = new Bulk(this.pool);
  }

  /** Inside a transaction use only its own client: on the embedded database, any other would wait for ever. */
  transaction<T>(work: (prisma: Prisma.TransactionClient) => Promise<T>): Promise<T> {
    return this.prisma.$transaction(work, { maxWait: STATEMENT_TIMEOUT_MS, timeout: STATEMENT_TIMEOUT_MS });
  }

  /** A transaction that holds any SQL is SQL throughout. */
  bulkTransaction<T>(work: (bulk: Bulk) => Promise<T>): Promise<T> {
    return inTransaction(this.pool, work);
  }

  /**
   * A page in an index's order. The statistics know nothing of a new run, so the planner would take it for a few rows,
   * and sort all of it for every page.
   */
  rowsInIndexOrder<Row>(schema: z.ZodType<Row>, query: Sql): Promise<Row[]> {
    return this.bulkTransaction(async (bulk) => {
      await bulk.run(sql`SET LOCAL enable_sort = off`);
      return bulk.rows(schema, query);
    });
  }

  /** Why no work is taken, while the embedded database's disk is nearly full. */
  lackOfRoom(): Refusal | undefined {
    return this.address.folder === undefined ? undefined : noRoomForWork(this.address.folder);
  }

  /** Whatever adds puzzles or runs calls this first. */
  assertRoom(): void {
    const refusal = this.lackOfRoom();
    if (refusal) throw refusal;
  }

  async ping(): Promise<void> {
    await this.pingPool.query("SELECT 1");
  }

  /** A pooler may lend our session to another program after any transaction, so nothing can be left in it. */
  async isBehindPooler(): Promise<boolean> {
    const connection = await this.pool.connect();
    connection.release();
    return connection instanceof ServerConnection && connection.isBehindPooler;
  }

  async close(): Promise<void> {
    await this.prisma.$disconnect();
    await Promise.all([...new Set([this.pool, this.pingPool])].map((pool) => pool.end()));
  }
}
