import { randomUUID } from "node:crypto";
import { query } from "../support/servers.ts";

/** The address of a new, empty database on a running server. */
export async function newDatabase(serverUrl: string): Promise<string> {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await query(serverUrl, `CREATE DATABASE ${name}`);
  return new URL(`/${name}`, serverUrl).href;
}

export async function tablesOf(url: string): Promise<string[]> {
  const found = await query(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  return found.map((row) => row.tablename).sort();
}
