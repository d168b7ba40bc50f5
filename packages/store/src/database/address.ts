// How to reach a database: reads its URL, and the environment, as psql does.
import { Refusal } from "@solveyard/contracts";
import pg, { type ClientBase, type PoolConfig } from "pg";
import { type ServerConfig, ServerConnection } from "./connection.ts";
import { silenceMs } from "./silence.ts";

const CONNECT_TIMEOUT_SECONDS = 10;
const KEEP_ALIVE_DELAY_MS = 5000;
export const DEFAULT_SCHEMA = "public";

/** The variables that stand in for parameters which the URL lacks. The driver itself reads those for the login. */
const TLS_VARIABLES = {
  sslmode: "PGSSLMODE",
  sslrootcert: "PGSSLROOTCERT",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  channel_binding: "PGCHANNELBINDING",
};

const CHOICES = {
  sslmode: ["disable", "allow", "prefer", "require", "verify-ca", "verify-full", "no-verify"],
  channel_binding: ["disable", "prefer", "require"],
};

export interface Address {
  /** How the driver reaches the server. It serves the store and the queue alike. */
  config: PoolConfig;
  /** Where the store's tables are. */
  schema: string;
  /** The embedded database has one session, which every connection waits its turn for. */
  embedded: boolean;
  /** The embedded database's data folder. */
  folder?: string;
  /** TLS is tried first, but a server without it will do. */
  tlsIsOptional?: boolean;
}

function unusable(cause: string): Refusal {
  return new Refusal("invalid", `cannot use DATABASE_URL: ${cause}`);
}

/** The driver takes every `sslmode` to mean `verify-full`, unless it is asked to follow psql. */
function followPsql(parameters: URLSearchParams): void {
  for (const [name, variable] of Object.entries(TLS_VARIABLES)) {
    const value = process.env[variable];
    if (value && !parameters.has(name) && !parameters.has("ssl")) parameters.set(name, value);
  }
  for (const [name, choices] of Object.entries(CHOICES)) {
    const value = parameters.get(name);
    if (value && !choices.includes(value))
      throw unusable(`${name} is "${value}", and not one of ${choices.join(", ")}`);
  }
  if (parameters.get("sslrootcert") === "system") {
    parameters.delete("sslrootcert");
    parameters.set("sslmode", "verify-full");
  }
  if (parameters.get("channel_binding") === "require" && !parameters.has("sslmode") && !parameters.has("ssl")) {
    parameters.set("sslmode", "require");
  }
  if (parameters.get("sslmode") === "allow") parameters.set("sslmode", "prefer");
  const mode = parameters.get("sslmode");
  if (mode === "prefer" || mode === "require" || (mode === "verify-ca" && parameters.has("sslrootcert"))) {
    parameters.set("uselibpqcompat", "true");
  }
}

function refuseSeveralHosts(base: string, parameters: URLSearchParams): void {
  const hosts = parameters.get("host") || /^[^/]*\/\/(?:.*@)?([^/]*)/.exec(base)?.[1] || process.env.PGHOST;
  if (hosts?.includes(",")) throw unusable("it names several hosts; give one name that always leads to the primary");
}

/** How long to wait for a connection, be it a new one or one of the pool's. Zero sets no limit. */
function connectTimeoutMs(parameters: URLSearchParams): number {
  const seconds = parameters.get("connect_timeout") || String(CONNECT_TIMEOUT_SECONDS);
  if (!/^\d{1,6}$/.test(seconds)) throw unusable(`connect_timeout is "${seconds}", and not a number of seconds`);
  return Number(seconds) * 1000;
}

/** The driver reads an address, and the files that it names, whenever it makes a client. */
function checkReadable(config: PoolConfig): void {
  try {
    new pg.Client(config);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const malformed = code === "ERR_INVALID_URL" || error instanceof URIError;
    const advice = "it is no URL; percent-encode a password with / # ? or % in it, or give that in PGPASSWORD";
    throw unusable(malformed ? advice : message);
  }
}

/** Reads a URL as psql does, and its `schema` as Prisma does. `overrides` replace parameters of the URL. */
export function serverAddress(url: string, overrides: Record<string, string> = {}): Address {
  const [base, ...query] = url.split("?");
  const parameters = new URLSearchParams(query.join("?"));
  for (const [name, value] of Object.entries(overrides)) parameters.set(name, value);
  refuseSeveralHosts(base, parameters);
  followPsql(parameters);
  const schema = parameters.get("schema") || DEFAULT_SCHEMA;
  const binding = parameters.get("channel_binding") || "disable";
  const config: PoolConfig & ServerConfig = {
    connectionString: `${base}?${parameters}`,
    connectionTimeoutMillis: connectTimeoutMs(parameters),
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_DELAY_MS,
    silenceMs: silenceMs(),
    enableChannelBinding: binding !== "disable",
    bindsChannel: binding === "require",
    schema,
    Client: ServerConnection,
    onConnect: (client: ClientBase) => (client as ServerConnection).prepare(),
  };
  checkReadable(config);
  return { config, schema, embedded: false, tlsIsOptional: parameters.get("sslmode") === "prefer" };
}
