import { fileURLToPath } from "node:url";
import { type Address, serverAddress, startEmbedded } from "@solveyard/store";
import type { Scratch } from "./scratch.ts";
import { hasServers } from "./servers.ts";
import { migratedDatabase, migratedFolder } from "./stores.ts";

const EMBEDDED_THREAD = fileURLToPath(new URL("../../dist/embedded-thread.js", import.meta.url));

/** A new store for a test's own process to open: on Postgres, which is quicker, or else embedded. */
export async function migratedStore(scratch: Scratch): Promise<Address> {
  if (hasServers) return serverAddress(await migratedDatabase(scratch));
  const { address, stop } = await startEmbedded(await migratedFolder(scratch), EMBEDDED_THREAD);
  scratch.onClose(stop);
  return address;
}
