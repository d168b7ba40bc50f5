// Prisma copies a statement's values through JSON twice, which for thousands of rows costs more than Postgres takes to
// store them. Statements on the way of a puzzle go straight to the driver.
import type pg from "pg";
import { Prisma } from "./generated/client.ts";

/** The part of Prisma's client that runs SQL. */
export interface SqlClient {
  $executeRaw(parts: TemplateStringsArray, ...values: unknown[]): Promise<number>;
  $queryRaw<Rows>(parts: TemplateStringsArray, ...values: unknown[]): Promise<Rows>;
}

export function directClient(connection: pg.Pool | pg.PoolClient): SqlClient {
  function run(parts: TemplateStringsArray, given: unknown[]): Promise<pg.QueryResult> {
    const { text, values } = Prisma.sql(parts, ...given);
    return connection.query(text, values);
  }
  return {
    $executeRaw: async (parts, ...values) => (await run(parts, values)).rowCount ?? 0,
    $queryRaw: async <Rows>(parts: TemplateStringsArray, ...values: unknown[]) =>
      (await run(parts, values)).rows as Rows,
  };
}

export async function directTransaction<T>(pool: pg.Pool, work: (client: SqlClient) => Promise<T>): Promise<T> {
  const connection = await pool.connect();
  try {
    await connection.query("BEGIN");
    const value = await work(directClient(connection));
    await connection.query("COMMIT");
    connection.release();
    return value;
  } catch (error) {
    // Closing the connection rolls back, whatever state it is in.
    connection.release(true);
    throw error;
  }
}
