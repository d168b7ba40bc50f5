// Keeps a data folder to one process, and tells other processes where that one's database listens.
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { Refusal } from "@solveyard/contracts";
import lockfile from "proper-lockfile";

/** A dead owner's lock is taken over after this long. */
const STALE_MS = 3000;
const RETRY_MS = 250;
const OWNER_FILE = "owner";

async function answers(socketPath: string): Promise<boolean> {
  const socket = connect(socketPath);
  try {
    await once(socket, "connect");
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/** The socket of the database that is running on this folder, if there is one that this process can reach. */
export async function liveSocket(folder: string): Promise<string | undefined> {
  const ownerFile = join(folder, OWNER_FILE);
  const socketPath = existsSync(ownerFile) ? readFileSync(ownerFile, "utf8") : "";
  return socketPath && (await answers(socketPath)) ? socketPath : undefined;
}

/**
 * Two databases on one folder would wreck it, so there are two guards. The lock goes stale when its owner is merely
 * suspended, but the owner's socket answers then; the socket cannot be seen from another container, but the lock can.
 */
export async function lockFolder(folder: string, socketPath: string): Promise<() => Promise<void>> {
  const inUse = new Refusal("conflict", `another Solveyard is using ${folder}: stop it, or choose another --data`);
  const ownerFile = join(folder, OWNER_FILE);
  if (await liveSocket(folder)) throw inUse;
  const retries = { retries: (2 * STALE_MS) / RETRY_MS, factor: 1, minTimeout: RETRY_MS };
  const options = { lockfilePath: join(folder, "lock"), stale: STALE_MS, retries, onCompromised: () => {} };
  const unlock = await lockfile.lock(folder, options).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ELOCKED" ? inUse : error;
  });
  writeFileSync(ownerFile, socketPath);
  return async () => {
    rmSync(ownerFile, { force: true });
    // A lock that went stale during a suspension counts as released already.
    await unlock().catch(() => {});
  };
}
