import { BUILT_IN } from "@solveyard/built-in-kinds";
import { postgresBackend } from "@solveyard/queue";
import { Database, serverAddress } from "@solveyard/store";
import { afterAll, expect, test } from "vitest";
import { Scratch } from "../support/scratch.ts";
import { hasServers, newDatabase } from "../support/servers.ts";
import { sharedPostgres } from "../support/stores.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

test.skipIf(!hasServers)("processes that start together all get the queue's schema", async () => {
  const url = await newDatabase(await sharedPostgres());
  const databases = Array.from({ length: 6 }, () => new Database(serverAddress(url), BUILT_IN));
  for (const database of databases) scratch.onClose(() => database.close());
  // A session that has made no schema yet reads the catalog to do so, which refreshes its cache and hides the race.
  for (const { pool } of databases) await pool.query("CREATE SCHEMA IF NOT EXISTS public");
  const backends = await Promise.allSettled(databases.map(postgresBackend));
  for (const backend of backends) if (backend.status === "fulfilled") await backend.value.close();
  expect(backends.filter(({ status }) => status === "rejected")).toEqual([]);
});
