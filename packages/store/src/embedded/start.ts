// Starts the embedded database on a data folder, or on a copy of one that another process is using.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { constants, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cp } from "node:fs/promises";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { Refusal } from "@solveyard/contracts";
import pg from "pg";
import { type Address, DEFAULT_SCHEMA } from "../database/address.ts";
import { liveSocket, lockFolder } from "./folder-lock.ts";
import type { ThreadSettings } from "./thread-main.ts";

/** Within a data folder: the database, and the data folder of the copy that is being backed up. */
export const DATABASE_FOLDER = "postgres";
const COPY_FOLDER = "copy-for-backup";

export interface Embedded {
  address: Address;
  /** Rejects if the database's thread fails, after which nothing can be stored. */
  failure: Promise<never>;
  stop(): Promise<void>;
}

/** The driver asks for a host and a port, and gets this socket or named pipe. */
function socketTo(path: string): Socket {
  const socket = new Socket();
  const connectTo = socket.connect.bind(socket);
  return Object.assign(socket, { connect: () => connectTo(path) });
}

function addressOf(socketPath: string): Address {
  return {
    config: { user: "postgres", ssl: false, stream: () => socketTo(socketPath) },
    schema: DEFAULT_SCHEMA,
    embedded: true,
  };
}

/** A data folder that this process has locked, and the socket that its database is to listen on. */
interface Claim {
  data: string;
  socketPath: string;
  release(): Promise<void>;
}

async function claim(folder: string): Promise<Claim> {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Refusal("invalid", `cannot use ${folder} as the data folder: ${(error as Error).message}`);
  }
  // Nothing authenticates, so the socket lies in a folder that only this user can enter.
  const privateFolder = mkdtempSync(join(tmpdir(), "solveyard-db-"));
  const removePrivateFolder = (): void => rmSync(privateFolder, { recursive: true, force: true });
  const socketPath = process.platform === "win32" ? `\\\\.\\pipe\\${randomUUID()}` : join(privateFolder, "socket");
  const unlock = await lockFolder(folder, socketPath).catch((error) => {
    removePrivateFolder();
    throw error;
  });
  return { data: join(folder, DATABASE_FOLDER), socketPath, release: () => unlock().finally(removePrivateFolder) };
}

async function startThread(entry: string, { data, socketPath, release }: Claim, durable: boolean): Promise<Embedded> {
  const thread = new Worker(entry, { workerData: { data, socketPath, durable } satisfies ThreadSettings });
  const failure = once(thread, "error").then(([error]) => Promise.reject(error));
  await Promise.race([once(thread, "message"), failure]);
  return {
    address: addressOf(socketPath),
    failure,
    async stop(): Promise<void> {
      thread.postMessage("stop");
      await once(thread, "message");
      await thread.terminate();
      await release();
    },
  };
}

/** Starts PGlite on a data folder. `entry` is the script of its thread. */
export async function startEmbedded(folder: string, entry: string): Promise<Embedded> {
  return startThread(entry, await claim(folder), true);
}

/** An open transaction holds the database's only session, so no file changes while it is copied. */
async function copyWhileHeld(socketPath: string, from: string, to: string): Promise<void> {
  const client = new pg.Client(addressOf(socketPath).config).on("error", () => {});
  try {
    await client.connect();
    await client.query("BEGIN; CHECKPOINT");
    await cp(from, to, { recursive: true, mode: constants.COPYFILE_FICLONE });
    // This fails if the server has gone meanwhile, and another could have been writing.
    await client.query("ROLLBACK");
  } catch (error) {
    throw new Refusal("invalid", `cannot copy the running database: ${(error as Error).message}`);
  } finally {
    await client.end();
  }
}

/**
 * Opens a data folder for a long read. If a server is using it, this opens a copy that lasts until it is stopped: the
 * server would stand still for as long as a reader held its session, and copying files is far quicker than reading rows.
 */
export async function startEmbeddedForReading(folder: string, entry: string): Promise<Embedded> {
  const live = await liveSocket(folder);
  if (!live) return startEmbedded(folder, entry);
  const copy = await claim(join(folder, COPY_FOLDER)).catch((error) => {
    const taken = error instanceof Refusal && error.reason === "conflict";
    throw taken ? new Refusal("conflict", `another backup of ${folder} is being made: wait for it`) : error;
  });
  const removeCopy = (): void => rmSync(copy.data, { recursive: true, force: true, maxRetries: 3 });
  const release = (): Promise<void> => {
    process.off("exit", removeCopy);
    removeCopy();
    return copy.release();
  };
  // A backup that was killed has left its copy behind.
  removeCopy();
  process.once("exit", removeCopy);
  try {
    await copyWhileHeld(live, join(folder, DATABASE_FOLDER), copy.data);
    return await startThread(entry, { ...copy, release }, false);
  } catch (error) {
    await release();
    throw error;
  }
}
