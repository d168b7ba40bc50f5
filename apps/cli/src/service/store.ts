// Opens the store that the settings name: a Postgres server, or the embedded database.
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@solveyard/contracts";
import { Database, refuseMisplacedStore, serverAddress, startEmbedded } from "@solveyard/store";
import { INSTALLATION } from "../installation.ts";
import { registry } from "../registry.ts";
import { note } from "../terminal.ts";

/** A server that starts together with us gets this long. */
const STARTUP_PATIENCE_MS = 30_000;
const RETRY_MS = 500;

/** The codes of what waiting does not cure: a wrong password, a missing database, and a server that is not trusted. */
const HOPELESS = /^(28|3D)|CERT|SIGNATURE|CHANNEL_BINDING/;

export interface OpenStore {
  database: Database;
  /** Where the data is, for people. */
  place: string;
  /** Rejects if the embedded database fails. */
  failure: Promise<never>;
  close(): Promise<void>;
}

/** All that the driver says when a server declines TLS. */
const NO_TLS = "The server does not support SSL connections";

/** Waits until the server answers. `overrides` replace parameters of the URL. */
async function connect(url: string, overrides: Record<string, string>, workerConnections?: number): Promise<Database> {
  const database = new Database(serverAddress(url, overrides), registry, workerConnections);
  const deadline = performance.now() + STARTUP_PATIENCE_MS;
  for (let tries = 0; ; tries++) {
    try {
      await database.ping();
      return database;
    } catch (error) {
      const { code = "", message } = error as NodeJS.ErrnoException;
      const cause = message || code;
      if (message === NO_TLS || HOPELESS.test(code) || performance.now() > deadline) {
        await database.close();
        if (message === NO_TLS && database.address.tlsIsOptional && !overrides.sslmode) {
          return connect(url, { ...overrides, sslmode: "disable" }, workerConnections);
        }
        throw new Refusal("invalid", `cannot use the Postgres at DATABASE_URL: ${cause}`);
      }
      if (tries === 0) note(`waiting for the Postgres at DATABASE_URL (${cause})`);
      await sleep(RETRY_MS);
    }
  }
}

/** Opens the Postgres at DATABASE_URL, or else the embedded database in `folder`. It applies no migration. */
export async function openStore(
  folder: string | undefined,
  start = startEmbedded,
  workerConnections?: number,
): Promise<OpenStore> {
  const url = process.env.DATABASE_URL;
  if (url) {
    if (!/^postgres(ql)?:\/\//.test(url)) throw new Refusal("invalid", "DATABASE_URL must start with postgresql://");
    const database = await connect(url, {}, workerConnections);
    await refuseMisplacedStore(database).catch((error) => database.close().then(() => Promise.reject(error)));
    return { database, place: "Postgres", failure: new Promise(() => {}), close: () => database.close() };
  }
  if (folder === undefined) {
    throw new Refusal("invalid", "set DATABASE_URL, or use `solveyard up`, which has a database of its own");
  }
  const place = resolve(folder);
  const { address, failure, stop } = await start(place, INSTALLATION.embeddedThread);
  const database = new Database(address, registry);
  return { database, place, failure, close: () => database.close().then(stop) };
}
