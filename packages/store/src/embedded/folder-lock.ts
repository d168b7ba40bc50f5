import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { Refusal } from "@solveyard/contracts";
import lockfile from "proper-lockfile";

/** A dead owner's lock is taken over after this long. */
const STALE_MS = 3000;
const RETRY_MS = 250;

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

/**
 * Two databases on one folder would wreck it, so there are two guards. The lock goes stale when its owner is merely
 * suspended, but the owner's socket answers then; the socket cannot be seen from another container, but the lock can.
 */
export async function lockFolder(folder: string, socketPath: string): Promise<() => Promise<void>> {
  const inUse = new Refusal("conflict", `another Solveyard is using ${folder}: stop it, or choose another --data`);
  const ownerFile = join(folder, "owner");
  if (existsSync(ownerFile) && (await answers(readFileSync(ownerFile, "utf8")))) throw inUse;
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
