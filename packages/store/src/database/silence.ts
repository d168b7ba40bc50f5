// Notices a connection that has gone silent, as all do after some failovers. TCP's keep-alive does not probe while sent
// data is unanswered, and a time limit would end slow statements too. So the server is asked, on a new connection.
import type { Socket } from "node:net";
import { wholeSetting } from "@solveyard/contracts";
import pg, { type ClientConfig } from "pg";

const DEFAULT_SILENCE_MS = 5000;
const PROBE_TIMEOUT_MS = 5000;
export const WENT_SILENT = "the connection to Postgres went silent";

/** A session that waits for its client is doing nothing for it, unless it has only just answered. */
const IS_AT_WORK = `SELECT FROM pg_stat_activity WHERE application_name = $1
  AND (wait_event_type IS DISTINCT FROM 'Client' OR state_change > now() - interval '2 seconds')`;

/** How long a connection to Postgres or Redis may be silent before it is in doubt. */
export function silenceMs(): number {
  return wholeSetting(process.env, "SOLVEYARD_SILENCE_MS", DEFAULT_SILENCE_MS);
}

export interface WatchedConfig extends ClientConfig {
  silenceMs: number;
}

/** False while the server cannot be asked, since the statement may yet be answered. */
async function isAbandoned(config: ClientConfig, name: string): Promise<boolean> {
  const impatient = { connectionTimeoutMillis: PROBE_TIMEOUT_MS, query_timeout: PROBE_TIMEOUT_MS };
  const probe = new pg.Client({ ...config, ...impatient }).on("error", () => {});
  try {
    await probe.connect();
    return (await probe.query(IS_AT_WORK, [name])).rowCount === 0;
  } catch {
    return false;
  } finally {
    void probe.end();
  }
}

/** Breaks `socket` when it awaits an answer on which the session called `name` is not working. */
export function breakWhenSilent(socket: Socket, config: WatchedConfig, name: string, awaits: () => boolean): void {
  socket.setTimeout(config.silenceMs).on("timeout", async () => {
    // A goodbye that nobody answers would keep the socket for ever.
    if (socket.writableEnded) return void socket.destroy();
    if (!awaits()) return;
    const { bytesRead } = socket;
    if ((await isAbandoned(config, name)) && socket.bytesRead === bytesRead) socket.destroy(new Error(WENT_SILENT));
    else socket.setTimeout(config.silenceMs);
  });
}
