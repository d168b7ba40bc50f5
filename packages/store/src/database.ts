import { PrismaPg } from "@prisma/adapter-pg";
import pg, { type PoolConfig } from "pg";
import { directClient, directTransaction, type SqlClient } from "./direct.ts";
import { Prisma, PrismaClient } from "./generated/client.ts";

export const { sql, empty, raw, join } = Prisma;
export type Sql = Prisma.Sql;

/** The database itself, or one transaction on it. Inside a transaction use only its own client. */
export type Client = Prisma.TransactionClient;

const POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 10_000;
const PING_TIMEOUT_MS = 2000;
const STATEMENT_TIMEOUT_MS = 300_000;

/** A process that freezes inside a transaction loses its locks after this long. */
const IDLE_TRANSACTION_TIMEOUT_MS = 10_000;

export interface Address {
  /** How the driver reaches the server. */
  config: PoolConfig;
  /** The embedded database has one session, which every connection waits its turn for. */
  embedded: boolean;
}

export function serverAddress(url: string): Address {
  const config = { connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, keepAlive: true };
  return { config, embedded: false };
}

/** A pool whose lost connections show as failed queries, and not as an error that ends the process. */
export function createPool(config: PoolConfig): pg.Pool {
  const ignore = (): void => {};
  return new pg.Pool(config).on("error", ignore).on("connect", (client) => client.on("error", ignore));
}

export class Database {
  readonly prisma: PrismaClient;
  readonly pool: pg.Pool;
  /** For statements that carry many rows, or run many times a second. */
  readonly direct: SqlClient;
  /** Has a connection to itself, so that a busy pool does not pass for an outage. */
  private readonly pingPool: pg.Pool;

  constructor(readonly address: Address) {
    const session = {
      // Compiling a query takes longer than any of ours runs.
      options: "-c jit=off",
      statement_timeout: STATEMENT_TIMEOUT_MS,
      idle_in_transaction_session_timeout: IDLE_TRANSACTION_TIMEOUT_MS,
    };
    const impatient = { connectionTimeoutMillis: PING_TIMEOUT_MS, query_timeout: PING_TIMEOUT_MS };
    this.pool = createPool({ ...address.config, max: POOL_SIZE, ...(address.embedded ? {} : session) });
    this.pingPool = createPool({ ...address.config, max: 1, ...(address.embedded ? {} : impatient) });
    this.prisma = new PrismaClient({ adapter: new PrismaPg(this.pool) });
    this.direct = directClient(this.pool);
  }

  transaction<T>(work: (client: Client) => Promise<T>): Promise<T> {
    return this.prisma.$transaction(work, { maxWait: STATEMENT_TIMEOUT_MS, timeout: STATEMENT_TIMEOUT_MS });
  }

  directTransaction<T>(work: (client: SqlClient) => Promise<T>): Promise<T> {
    return directTransaction(this.pool, work);
  }

  /**
   * A page in an index's order. The statistics know nothing of a new run, so the planner would take it for a few rows,
   * and sort all of it for every page. The driver reads the rows while Postgres still makes them, and gives a bigint as
   * a string, so cast those.
   */
  rowsInIndexOrder<Row>(query: Sql): Promise<Row[]> {
    return this.directTransaction(async (client) => {
      await client.$executeRaw`SET LOCAL enable_sort = off`;
      return client.$queryRaw<Row[]>`${query}`;
    });
  }

  async ping(): Promise<void> {
    await this.pingPool.query("SELECT 1");
  }

  async close(): Promise<void> {
    await this.prisma.$disconnect();
    await Promise.all([this.pool.end(), this.pingPool.end()]);
  }
}

/**
 * A statement's rows, by way of one JSON text. That is several times quicker than Prisma's converting them field by
 * field, and makes every number a plain one.
 */
export async function rows<Row>(client: SqlClient, query: Sql): Promise<Row[]> {
  const [{ json }] = await client.$queryRaw<[{ json: string | null }]>`
    WITH found AS (${query}) SELECT json_agg(found)::text AS json FROM found`;
  return json === null ? [] : JSON.parse(json);
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Prisma.PrismaClientKnownRequestError && error.code === "P2002";
}

/** The database's clock, this many milliseconds from now. Workers' own clocks may differ. */
export function fromNow(ms: number): Sql {
  return sql`(clock_timestamp() + ${ms}::float8 * interval '1 millisecond')`;
}
