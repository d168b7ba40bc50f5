// How to reach a database, and the settings that each connection gets.
import { Refusal } from "@solveyard/contracts";
import pg, { type ClientBase, type PoolConfig } from "pg";

const CONNECT_TIMEOUT_MS = 10_000;
export const STATEMENT_TIMEOUT_MS = 300_000;
export const DEFAULT_SCHEMA = "public";

const SESSION_SETTINGS = {
  // Compiling a query takes longer than any of ours runs.
  jit: "off",
  statement_timeout: STATEMENT_TIMEOUT_MS,
  // A process that freezes inside a transaction loses its locks after this long.
  idle_in_transaction_session_timeout: 10_000,
};

/** A setting whose source is the client was named in the address's `options`, and is left as it is. */
const APPLY_SETTINGS = `SELECT set_config(name, value, false) FROM json_each_text($1) JOIN pg_settings ON name = key
  WHERE source <> 'client' OR name = 'search_path'`;

export interface Address {
  /** How the driver reaches the server. It serves the store and the queue alike. */
  config: PoolConfig;
  /** Where the store's tables are. */
  schema: string;
  /** The embedded database has one session, which every connection waits its turn for. */
  embedded: boolean;
}

/** The driver takes every `sslmode` to mean `verify-full`, unless it is asked to follow psql. */
function followPsql(parameters: URLSearchParams): void {
  if (parameters.get("sslrootcert") === "system") {
    parameters.delete("sslrootcert");
    parameters.set("sslmode", "verify-full");
  }
  if (parameters.get("sslmode") === "allow") parameters.set("sslmode", "prefer");
  const mode = parameters.get("sslmode");
  if (mode === "prefer" || mode === "require" || (mode === "verify-ca" && parameters.has("sslrootcert"))) {
    parameters.set("uselibpqcompat", "true");
  }
}

/** The driver reads an address, and the files that it names, whenever it makes a client. */
function checkReadable(config: PoolConfig): void {
  try {
    new pg.Client(config);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const malformed = code === "ERR_INVALID_URL" || error instanceof URIError;
    const advice = "it is no URL; percent-encode a password with / # ? or % in it, or give that in PGPASSWORD";
    throw new Refusal("invalid", `cannot use DATABASE_URL: ${malformed ? advice : message}`);
  }
}

/** Reads a URL as psql does, and its `schema` as Prisma does. `overrides` replace parameters of the URL. */
export function serverAddress(url: string, overrides: Record<string, string> = {}): Address {
  const [base, ...query] = url.split("?");
  const parameters = new URLSearchParams(query.join("?"));
  for (const [name, value] of Object.entries(overrides)) parameters.set(name, value);
  followPsql(parameters);
  const schema = parameters.get("schema") || DEFAULT_SCHEMA;
  // The store and the queue share one search path, since a pooler may hand either the other's connection.
  const settings = JSON.stringify({ ...SESSION_SETTINGS, search_path: `bullmq, ${pg.escapeIdentifier(schema)}` });
  const config = {
    connectionString: `${base}?${parameters}`,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    // PgBouncer refuses a connection that names these settings as it starts, so they are set just afterwards.
    onConnect: (client: ClientBase) => client.query(APPLY_SETTINGS, [settings]),
  };
  checkReadable(config);
  return { config, schema, embedded: false };
}
