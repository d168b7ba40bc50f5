// What the commands `backup` and `restore` do: they open the store themselves, and need no server.
import {
  createReadStream,
  createWriteStream,
  existsSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Writable } from "node:stream";
import { Refusal } from "@solveyard/contracts";
import { temporaryPrefix } from "@solveyard/intake";
import { DATABASE_FOLDER, type Database, startEmbeddedForReading } from "@solveyard/store";
import { checkReadable, openBackup, restoreBackup, type Saved, writeBackup } from "@solveyard/store/backup";
import { INSTALLATION } from "../installation.ts";
import { EXIT, note, showStatus } from "../terminal.ts";
import { plural } from "../words.ts";
import { type OpenStore, openStore } from "./store.ts";

function holdsStore(folder: string): boolean {
  return existsSync(join(folder, DATABASE_FOLDER));
}

/** Gives the step that removes a store which is about to be made, with the folders that are made for it. */
function removerOfNewStore(folder: string): () => void {
  const missing: string[] = [];
  for (let path = folder; !existsSync(path) && path !== dirname(path); path = dirname(path)) missing.push(path);
  return () => {
    rmSync(join(folder, DATABASE_FOLDER), { recursive: true, force: true });
    for (const path of missing) if (readdirSync(path).length === 0) rmdirSync(path);
  };
}

function describe({ collections, runs, results }: Saved): string {
  return `${plural(collections, "collection")}, ${plural(runs, "run")} and ${plural(results, "result")}`;
}

async function using<T>(store: OpenStore, work: (database: Database) => Promise<T>): Promise<T> {
  try {
    return await Promise.race([work(store.database), store.failure]);
  } finally {
    await Promise.race([store.close(), store.failure]);
  }
}

/** The file appears only when it is whole and on the disk, so a failure keeps the earlier backup. */
async function writeWhole<T>(file: string, force: boolean, fill: (output: Writable) => Promise<T>): Promise<T> {
  const partial = `${temporaryPrefix(dirname(file), "backup")}unfinished.partial`;
  try {
    const existing = statSync(file, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) throw new Refusal("invalid", `${file} is not a file: name one, or give -`);
    if (existing && !force) throw new Refusal("conflict", `${file} exists: choose another name, or add --force`);
    const fd = openSync(partial, "wx", 0o600);
    process.once("exit", () => rmSync(partial, { force: true }));
    const value = await fill(createWriteStream(partial, { fd, flush: true }));
    renameSync(partial, file);
    return value;
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? new Refusal("invalid", `cannot write ${file}: ${message.split(",")[0]}`) : error;
  }
}

/** Other commands end quietly when their reader leaves, but part of a backup is no backup. */
function strictOutput(): Writable {
  return process.stdout.prependOnceListener("error", ({ message }: Error) => {
    note(`solveyard: the backup is not whole: ${message}`);
    process.exit(EXIT.wrongCall);
  });
}

export async function backUp(folder: string, file: string, force: boolean): Promise<void> {
  if (!process.env.DATABASE_URL && !holdsStore(folder)) {
    throw new Refusal("not-found", `${resolve(folder)} holds no store: give --data, or set DATABASE_URL`);
  }
  if (file === "-" && process.stdout.isTTY) throw new Refusal("invalid", "a backup is not text: send it to a file");
  const save = async (output: Writable): Promise<string> => {
    const store = await openStore(folder, startEmbeddedForReading);
    showStatus("Saving…");
    const saved = await using(store, (database) => writeBackup(database, INSTALLATION, output));
    return `Saved ${describe(saved)} from ${store.place}.`;
  };
  note(await (file === "-" ? save(strictOutput()) : writeWhole(file, force, save)));
}

export async function restore(folder: string, file: string): Promise<void> {
  const backup = await openBackup(file === "-" ? process.stdin : createReadStream(file));
  checkReadable(backup, INSTALLATION.migrations);
  const undo = process.env.DATABASE_URL || holdsStore(folder) ? null : removerOfNewStore(resolve(folder));
  const store = await openStore(folder);
  try {
    showStatus("Restoring…");
    const saved = await using(store, (database) => restoreBackup(database, INSTALLATION.migrations, backup));
    note(`Restored ${describe(saved)} into ${store.place}, as they were at ${backup.header.createdAt}.`);
  } catch (error) {
    // A conflict means that somebody else has filled the folder meanwhile.
    if (!(error instanceof Refusal && error.reason === "conflict")) undo?.();
    throw error;
  }
}
