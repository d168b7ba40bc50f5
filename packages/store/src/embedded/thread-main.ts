// The entry of the embedded database's thread. PGlite computes on the thread that owns it, so it gets its own.
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { dirname, join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { requiredSettings, settingStatements } from "../database/settings.ts";
import { serve, Turns } from "./bridge.ts";
import { freeMb } from "./disk.ts";
import { flushFolder, flushingOptions, flushNames } from "./flushing.ts";
import { trimLog, vacuum } from "./upkeep.ts";

export interface ThreadSettings {
  /** The folder of Postgres's files. */
  data: string;
  socketPath: string;
  /** False for a copy that is thrown away afterwards, and so needs no flushing. */
  durable: boolean;
}

/** The build puts it beside this thread's script. */
const EMPTY_DATABASE = new URL("empty-database.tar.gz", import.meta.url);

const UPKEEP_MS = 2000;
const ROUNDS_BETWEEN_VACUUMS = 15;

const { data, socketPath, durable } = workerData as ThreadSettings;

/** A first start that was cut short leaves its mark, and half a database that never held anything. */
async function openDurably(): Promise<PGlite> {
  const unfinished = `${data}.unfinished`;
  if (existsSync(unfinished)) rmSync(data, { recursive: true, force: true });
  if (!existsSync(data)) writeFileSync(unfinished, "");
  flushNames(dirname(data));
  const options = flushingOptions(data);
  if (!existsSync(join(data, "PG_VERSION")))
    options.loadDataDir = new Blob([readFileSync(EMPTY_DATABASE)], { type: "application/gzip" });
  const opened = await PGlite.create(options);
  // Postgres flushes only what it changes. The files of a new, copied or older folder may not be on the disk yet.
  flushFolder(data);
  rmSync(unfinished, { force: true });
  flushNames(dirname(data));
  return opened;
}

const session = await (durable ? openDurably() : PGlite.create(data));
await session.exec(settingStatements("SESSION", requiredSettings('"public"')));
const turns = new Turns();
const listeners = new Set<Socket>();
let rounds = 0;

async function keepUp(): Promise<void> {
  const endTurn = await turns.take();
  await trimLog(session, freeMb(data));
  if (++rounds % ROUNDS_BETWEEN_VACUUMS === 0) await vacuum(session);
  endTurn();
  timer.refresh();
}

const timer = setTimeout(keepUp, UPKEEP_MS);
const server = createServer((socket) => serve(socket, session, turns, listeners)).listen(socketPath);
await once(server, "listening");
parentPort?.postMessage("ready");
parentPort?.once("message", async () => {
  server.close();
  await turns.take();
  await session.close();
  parentPort?.postMessage("closed");
});
