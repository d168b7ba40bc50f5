import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { Refusal } from "@solveyard/contracts";
import type { Address } from "../database.ts";
import { lockFolder } from "./folder-lock.ts";
import type { ThreadSettings } from "./thread-main.ts";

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

/** Starts PGlite on a data folder. `entry` is the script of its thread. */
export async function startEmbedded(folder: string, entry: string): Promise<Embedded> {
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
  const thread = new Worker(entry, { workerData: { folder, socketPath } satisfies ThreadSettings });
  const failure = once(thread, "error").then(([error]) => Promise.reject(error));
  await Promise.race([once(thread, "message"), failure]);
  return {
    address: { config: { user: "postgres", ssl: false, stream: () => socketTo(socketPath) }, embedded: true },
    failure,
    async stop(): Promise<void> {
      thread.postMessage("stop");
      await once(thread, "message");
      await thread.terminate();
      removePrivateFolder();
      await unlock();
    },
  };
}
