// The store's one path for SQL. Use Prisma's client unless a statement handles a row for each puzzle, takes a lock, or
// needs SQL that Prisma cannot say. Prisma copies every value through JSON twice, which for thousands of rows costs more
// than Postgres takes to store them, so these statements go straight to the driver.
import pg from "pg";
import { z } from "zod";
import { Prisma } from "../generated/client.ts";
import type { PackedColumn } from "./columns.ts";

export const { sql, empty, raw, join } = Prisma;
export type Sql = Prisma.Sql;

const { INT8, NUMERIC } = pg.types.builtins;

/** The driver would give these as text. Ids, counts and microseconds all stay far below 2^53. */
const TYPES = new pg.TypeOverrides();
TYPES.setTypeParser(INT8, Number);
TYPES.setTypeParser(NUMERIC, Number);

/** A compiled schema checks rows several times faster, which pays for compiling it from this many. */
const ROWS_WORTH_COMPILING = 200;
const compiled = new WeakMap<z.ZodType, z.ZodType>();

function compiledOnce<Row>(schema: z.ZodType<Row>): z.ZodType<Row> {
  if (!compiled.has(schema)) compiled.set(schema, z.compile(schema));
  return compiled.get(schema) as z.ZodType<Row>;
}

/** Runs statements on any connection of a pool, or inside one transaction. */
export class Bulk {
  constructor(private readonly connection: pg.Pool | pg.PoolClient) {}

  /** Gives the number of rows that the statement changed. */
  async run({ text, values }: Sql): Promise<number> {
    return (await this.connection.query(text, values)).rowCount ?? 0;
  }

  /** Each row is checked against the schema. A bigint comes as a number, and a timestamp as a `Date`. */
  async rows<Row>(schema: z.ZodType<Row>, { text, values }: Sql): Promise<Row[]> {
    const { rows } = await this.connection.query({ text, values, types: TYPES });
    const checker = rows.length < ROWS_WORTH_COMPILING ? schema : compiledOnce(schema);
    return rows.map((row) => checker.parse(row));
  }

  async first<Row>(schema: z.ZodType<Row>, query: Sql): Promise<Row | undefined> {
    return (await this.rows(schema, query))[0];
  }
}

/** Selects the rows that `packColumns` has packed, in their order. */
export function unpack(columns: readonly PackedColumn[]): Sql {
  const selected = columns.map(({ name, type, content }) => {
    const cells =
      content instanceof Uint8Array ? sql`unnest(${content}::${raw(type)}[])` : sql`${content}::${raw(type)}`;
    return sql`${cells} AS "${raw(name)}"`;
  });
  return sql`SELECT ${join(selected)}`;
}

export async function inTransaction<T>(pool: pg.Pool, work: (bulk: Bulk) => Promise<T>): Promise<T> {
  const connection = await pool.connect();
  try {
    await connection.query("BEGIN");
    const value = await work(new Bulk(connection));
    await connection.query("COMMIT");
    connection.release();
    return value;
  } catch (error) {
    // Closing the connection rolls back, whatever state it is in.
    connection.release(true);
    throw error;
  }
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.code === "23505";
}

/** The database's clock, this many milliseconds from now. Workers' own clocks may differ. */
export function fromNow(ms: number): Sql {
  return sql`(clock_timestamp() + ${ms}::float8 * interval '1 millisecond')`;
}
