// What the command `migrate` does. The services migrate by themselves; this is for when their role may not.
import { migrate } from "@solveyard/store";
import { INSTALLATION } from "../installation.ts";
import { note } from "../terminal.ts";
import { openQueues } from "./queue.ts";
import { openStore } from "./store.ts";

export async function migrateServer(): Promise<void> {
  const { database, close } = await openStore(undefined);
  try {
    const applied = await migrate(database, INSTALLATION.migrations);
    // The queue makes its own tables as it opens.
    if (!process.env.REDIS_URL) await (await openQueues(database, (error) => note(error.message))).close();
    note(applied.length > 0 ? `Applied ${applied.join(", ")}.` : "The database is up to date.");
  } finally {
    await close();
  }
}
