// How to reach a database, and the settings that each connection gets.
import type { PoolConfig } from "pg";

const CONNECT_TIMEOUT_MS = 10_000;
export const STATEMENT_TIMEOUT_MS = 300_000;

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

/** The settings of the connections that do the store's work. */
export function workingConfig({ config, embedded }: Address): PoolConfig {
  if (embedded) return config;
  return {
    ...config,
    // Compiling a query takes longer than any of ours runs.
    options: "-c jit=off",
    statement_timeout: STATEMENT_TIMEOUT_MS,
    idle_in_transaction_session_timeout: IDLE_TRANSACTION_TIMEOUT_MS,
  };
}
