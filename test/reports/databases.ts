import { query } from "../support/servers.ts";

export async function tablesOf(url: string): Promise<string[]> {
  const found = await query(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  return found.map((row) => row.tablename).sort();
}
