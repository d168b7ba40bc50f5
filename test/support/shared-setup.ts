// Vitest's global set-up. What is dear to make is made once for all test files, and only when one of them asks for it.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Settings, startService } from "./command.ts";
import { Scratch } from "./scratch.ts";

export type Shared = "postgres" | "template-database" | "template-folder";

/** A first start makes the tables of the store and of the queue. */
async function startOnce(scratch: Scratch, env: Settings): Promise<void> {
  const service = await startService(scratch, ["up", "--no-demo", "--port", "0", "--workers", "0"], env);
  await service.end("SIGTERM");
}

export default async function setUp(): Promise<() => Promise<void>> {
  const scratch = new Scratch();
  const made = new Map<Shared, Promise<string>>();
  const makers: Record<Shared, () => Promise<string>> = {
    async postgres() {
      const { query, startPostgres } = await import("./servers.ts");
      const { url } = await startPostgres(scratch);
      // No test kills this server, so nothing has to reach the disk.
      await query(url, "ALTER SYSTEM SET fsync = off");
      await query(url, "SELECT pg_reload_conf()");
      return url;
    },
    async "template-database"() {
      const { newDatabase } = await import("./servers.ts");
      const DATABASE_URL = await newDatabase(await get("postgres"));
      await startOnce(scratch, { DATABASE_URL });
      return DATABASE_URL;
    },
    async "template-folder"() {
      const SOLVEYARD_DATA = scratch.folder();
      await startOnce(scratch, { SOLVEYARD_DATA });
      return SOLVEYARD_DATA;
    },
  };

  function get(name: Shared): Promise<string> {
    const making = made.get(name) ?? makers[name]();
    made.set(name, making);
    return making;
  }

  const server = createServer(async (request, response) => {
    try {
      response.end(await get(request.url?.slice(1) as Shared));
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  scratch.onClose(() => server.close().closeAllConnections());
  process.env.TEST_SHARED_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return () => scratch.close();
}
