// New stores for tests, copied from templates that are migrated once. A test of a first start makes its own.
import { cpSync } from "node:fs";
import type { Scratch } from "./scratch.ts";
import { newDatabase, query } from "./servers.ts";
import type { Shared } from "./shared-setup.ts";

async function shared(name: Shared): Promise<string> {
  const response = await fetch(`${process.env.TEST_SHARED_URL}/${name}`, { headers: { Connection: "close" } });
  const text = await response.text();
  if (!response.ok) throw new Error(`cannot make the shared ${name}: ${text}`);
  return text;
}

/** The address of the Postgres that all test files share. A test that stops Postgres starts its own. */
export function sharedPostgres(): Promise<string> {
  return shared("postgres");
}

/** The address of a new database on the shared Postgres, with a store that holds nothing. */
export async function migratedDatabase(scratch: Scratch): Promise<string> {
  const [server, template] = [await sharedPostgres(), await shared("template-database")];
  const url = await newDatabase(server, nameOf(template));
  scratch.onClose(() => query(server, `DROP DATABASE ${nameOf(url)} WITH (FORCE)`));
  return url;
}

/** A new data folder, with a store that holds nothing. */
export async function migratedFolder(scratch: Scratch): Promise<string> {
  const folder = scratch.folder();
  cpSync(await shared("template-folder"), folder, { recursive: true });
  return folder;
}

function nameOf(databaseUrl: string): string {
  return new URL(databaseUrl).pathname.slice(1);
}
