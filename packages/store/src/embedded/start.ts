// Starts the embedded database on a data folder, or on a copy of one that another process is using.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { Refusal } from "@solveyard/contracts";
import { type Address, DEFAULT_SCHEMA } from "../database/address.ts";
import { noRoomForCopy, noRoomToRun } from "./disk.ts";
import { liveSocket, lockFolder } from "./folder-lock.ts";
import { copyLive } from "./live-copy.ts";
import type { ThreadSettings } from "./thread-main.ts";

/** Within a data folder: the database, and the data folder of the copy that is being backed up. */
export const DATABASE_FOLDER = "postgres";
const COPY_FOLDER = "copy-for-backup";

/** A socket's path is cut without a word after this many bytes on macOS, and after four more on Linux. */
const LONGEST_SOCKET_PATH = 103;
const PRIVATE_PREFIX = "solveyard-db-";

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

/** The system's temporary folder, unless a socket's path in there would be too long. */
function placeForSockets(): string {
  const fits = Buffer.byteLength(join(tmpdir(), `${PRIVATE_PREFIX}XXXXXX`, "socket")) <= LONGEST_SOCKET_PATH;
  return fits || process.platform === "win32" ? tmpdir() : "/tmp";
}

async function claim(folder: string): Promise<Claim> {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Refusal("invalid", `cannot use ${folder} as the data folder: ${(error as Error).message}`);
  }
  const full = noRoomToRun(folder);
  if (full) throw full;
  // Nothing authenticates, so the socket lies in a folder that only this user can enter.
  const privateFolder = mkdtempSync(join(placeForSockets(), PRIVATE_PREFIX));
  const removePrivateFolder = (): void => rmSync(privateFolder, { recursive: true, force: true });
  const socketPath = process.platform === "win32" ? `\\\\.\\pipe\\${randomUUID()}` : join(privateFolder, "socket");
  const unlock = await lockFolder(folder, socketPath).catch((error) => {
    removePrivateFolder();
    throw error;
  });
  return { data: join(folder, DATABASE_FOLDER), socketPath, release: () => unlock().finally(removePrivateFolder) };
}

/** Postgres aborts without a cause when it cannot write its log, so the disk is asked. */
function explainFailure(folder: string, error?: Error): never {
  const aborted = `the embedded database aborted: see whether ${folder} can be written to, and is within any quota`;
  const hasAborted = error === undefined || error.message.startsWith("Aborted(");
  throw noRoomToRun(folder) ?? (hasAborted ? new Refusal("invalid", aborted) : error);
}

async function startThread(entry: string, { data, socketPath, release }: Claim, durable: boolean): Promise<Embedded> {
  const thread = new Worker(entry, { workerData: { data, socketPath, durable } satisfies ThreadSettings });
  const folder = dirname(data);
  let stopped = false;
  const failure = new Promise<Error | undefined>((fail) =>
    thread.on("error", fail).on("exit", () => stopped || fail(undefined)),
  ).then((error) => explainFailure(folder, error));
  // `once` would reject with the thread's own error before that is explained.
  const nextMessage = (): Promise<unknown> =>
    Promise.race([new Promise((heard) => thread.once("message", heard)), failure]);
  await nextMessage().catch(async (error) => {
    await release();
    throw error;
  });
  return {
    address: { ...addressOf(socketPath), folder },
    failure,
    async stop(): Promise<void> {
      thread.postMessage("stop");
      try {
        await nextMessage();
      } finally {
        stopped = true;
        await thread.terminate();
        await release();
      }
    },
  };
}

/** Starts PGlite on a data folder. `entry` is the script of its thread. */
export async function startEmbedded(folder: string, entry: string): Promise<Embedded> {
  return startThread(entry, await claim(folder), true);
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
  // The lock of a suspended backup can be taken over, so each backup has a folder that no other writes to.
  const data = join(copy.data, randomUUID());
  const remove = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  function removeCopy(): void {
    remove(data);
    if (existsSync(copy.data) && readdirSync(copy.data).length === 0) rmdirSync(copy.data);
  }
  const release = (): Promise<void> => {
    process.off("exit", removeCopy);
    removeCopy();
    return copy.release();
  };
  // A backup that was killed has left its copy behind.
  remove(copy.data);
  process.once("exit", removeCopy);
  try {
    const original = join(folder, DATABASE_FOLDER);
    const tight = noRoomForCopy(folder, original);
    if (tight) throw tight;
    await copyLive(addressOf(live).config, original, data);
  } catch (error) {
    await release();
    throw error;
  }
  return startThread(entry, { ...copy, data, release }, false);
}
