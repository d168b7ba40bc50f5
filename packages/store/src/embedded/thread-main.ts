// The entry of the embedded database's thread. PGlite computes on the thread that owns it, so it gets its own.
import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { serve, Turns } from "./bridge.ts";

export interface ThreadSettings {
  folder: string;
  socketPath: string;
}

const UPKEEP_MS = 2000;
const CHECKPOINT_BYTES = 200 * 1024 * 1024;
const ROUNDS_BETWEEN_VACUUMS = 15;

/** The small tables that change all the time. The large ones are vacuumed after a purge. */
const BUSY_TABLES = `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
  WHERE schemaname = 'bullmq' OR tablename IN ('slices', 'runs', 'workers', 'collections')`;

const { folder, socketPath } = workerData as ThreadSettings;

/** A first start that was cut short leaves its mark, and half a database that never held anything. */
async function openSession(): Promise<PGlite> {
  const [data, unfinished] = [join(folder, "postgres"), join(folder, "postgres.unfinished")];
  if (existsSync(unfinished)) rmSync(data, { recursive: true, force: true });
  if (!existsSync(data)) writeFileSync(unfinished, "");
  const opened = await PGlite.create(data);
  rmSync(unfinished, { force: true });
  await opened.exec("SET search_path = bullmq, public");
  return opened;
}

const session = await openSession();
const turns = new Turns();
let rounds = 0;

/** Nothing in PGlite checkpoints or vacuums by itself. */
async function keepUp(): Promise<void> {
  const endTurn = await turns.take();
  const log = await session.query<{ long: boolean }>(
    `SELECT pg_current_wal_insert_lsn() - redo_lsn > ${CHECKPOINT_BYTES} AS long FROM pg_control_checkpoint()`,
  );
  if (log.rows[0].long) await session.exec("CHECKPOINT");
  if (++rounds % ROUNDS_BETWEEN_VACUUMS === 0) {
    const tables = await session.query<{ name: string }>(BUSY_TABLES);
    for (const { name } of tables.rows) await session.exec(`VACUUM ANALYZE ${name}`);
  }
  endTurn();
  timer.refresh();
}

const timer = setTimeout(keepUp, UPKEEP_MS);
const server = createServer((socket) => serve(socket, session, turns)).listen(socketPath);
await once(server, "listening");
parentPort?.postMessage("ready");
parentPort?.once("message", async () => {
  server.close();
  await turns.take();
  await session.close();
  parentPort?.postMessage("closed");
});
