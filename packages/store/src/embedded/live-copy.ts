// Copies the files of an embedded database that another process is running.
import { constants } from "node:fs";
import { cp, rm } from "node:fs/promises";
import { Refusal } from "@solveyard/contracts";
import pg, { type ClientConfig } from "pg";
import { GUEST, GUEST_PATIENCE_MS } from "./bridge.ts";

const SIGN_OF_LIFE_MS = GUEST_PATIENCE_MS / 10;
const TRIES = 3;

/**
 * An open transaction holds the database's only session, so no file changes while it is copied. The server takes the
 * session back from a process that stops giving signs of life, and the copy is then worthless.
 */
async function copyWhileHeld(server: ClientConfig, from: string, to: string): Promise<void> {
  const client = new pg.Client({ ...server, application_name: GUEST }).on("error", () => {});
  let signs: NodeJS.Timeout | undefined;
  try {
    await client.connect();
    await client.query("BEGIN; CHECKPOINT");
    let latest: Promise<unknown> = Promise.resolve();
    signs = setInterval(() => {
      latest = latest.then(() => client.query("SELECT")).catch(() => {});
    }, SIGN_OF_LIFE_MS);
    await cp(from, to, { recursive: true, mode: constants.COPYFILE_FICLONE });
    clearInterval(signs);
    await latest;
    // This fails if the session was lost meanwhile, and somebody could have been writing.
    await client.query("ROLLBACK");
  } finally {
    clearInterval(signs);
    await client.end();
  }
}

/** A process that was suspended in mid-copy starts again when it is resumed. */
export async function copyLive(server: ClientConfig, from: string, to: string): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return await copyWhileHeld(server, from, to);
    } catch (error) {
      await rm(to, { recursive: true, force: true });
      const { code, message } = error as NodeJS.ErrnoException;
      if (tries < TRIES && code !== "ENOSPC") continue;
      throw new Refusal("invalid", `cannot copy the running database: ${message}`);
    }
  }
}
