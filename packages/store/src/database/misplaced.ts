// Release 0.1.0 passed over the schema in DATABASE_URL, so a store that it made lies in `public`. Starting a new one in the
// named schema would look like the loss of all data.
import { Refusal } from "@solveyard/contracts";
import { z } from "zod";
import { DEFAULT_SCHEMA } from "./address.ts";
import { sql } from "./bulk.ts";
import type { Database } from "./database.ts";

/** Every release's store has these, and another program is unlikely to have them all. */
const TELLTALE_TABLES = ["_prisma_migrations", "upload_chunks", "run_entries"];

export async function refuseMisplacedStore({ address: { schema }, bulk }: Database): Promise<void> {
  if (schema === DEFAULT_SCHEMA) return;
  const holders = await bulk.rows(
    z.object({ name: z.string() }),
    sql`SELECT schemaname AS name FROM pg_tables
      WHERE schemaname IN (${schema}, ${DEFAULT_SCHEMA}) AND tablename = ANY (${TELLTALE_TABLES}::text[])
      GROUP BY schemaname HAVING count(*) = ${TELLTALE_TABLES.length}`,
  );
  if (holders.length !== 1 || holders[0].name === schema) return;
  const advice = "take `schema` out of DATABASE_URL, or use another database for a new store";
  throw new Refusal("conflict", `the store is in the schema ${DEFAULT_SCHEMA}, and not in ${schema}: ${advice}`);
}
