// Makes the embedded database survive a power cut. PGlite starts Postgres with fsync turned off, and the file system
// that it gives Postgres has no fsync to call. Both are supplied here, so that Postgres's own log protects every commit.
import { closeSync, fsyncSync, openSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { PGlite, type PGliteOptions, type postgresMod } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

type PostgresMod = postgresMod.PostgresMod;

const FSYNC_OFF = "-F";

/** A file or folder that Postgres has open. `nfd` is Node's descriptor for it. */
interface OpenFile {
  nfd: number;
  node: { mode: number };
}

/** Windows cannot flush a folder, and its file system journals names without being asked. */
const FLUSHES_FOLDERS = process.platform !== "win32";

function addFsync({ FS, NODEFS }: PostgresMod): void {
  const operations = (NODEFS as unknown as { stream_ops: object }).stream_ops;
  Object.assign(operations, {
    // A failure is thrown through Postgres and ends the thread, since it is then unknown what the disk holds.
    fsync({ nfd, node }: OpenFile): number {
      if (FLUSHES_FOLDERS || !FS.isDir(node.mode)) fsyncSync(nfd);
      return 0;
    },
  });
}

class FlushingFileSystem extends NodeFS {
  override async init(session: PGlite, given: Partial<PostgresMod>): Promise<{ emscriptenOpts: Partial<PostgresMod> }> {
    const { emscriptenOpts } = await super.init(session, given);
    // Postgres aborts when it cannot write its log. PGlite would catch that, and try the same statement for ever.
    const onAbort = (): never => process.exit(1);
    return { emscriptenOpts: { ...emscriptenOpts, onAbort, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}

/** PGlite's options for a database in `folder` whose commits are on the disk before they are acknowledged. */
export function flushingOptions(folder: string): PGliteOptions {
  const usual = PGlite.defaultStartParams.filter((parameter) => parameter !== FSYNC_OFF);
  // The log is flushed with fdatasync by default, and PGlite offers no way to supply that one.
  const flushing = ["-c", "wal_sync_method=fsync"];
  // Filling each new file of the log with zeros pays only with fdatasync, and stops the one session for a tenth of a second.
  return { fs: new FlushingFileSystem(folder), startParams: [...usual, ...flushing, "-c", "wal_init_zero=off"] };
}

function flush(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Puts a folder's list of names on the disk. */
export function flushNames(folder: string): void {
  if (FLUSHES_FOLDERS) flush(folder, "r");
}

/** Puts a folder on the disk with all that it holds. */
export function flushFolder(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) flushFolder(join(folder, entry.name));
    else flush(join(folder, entry.name), "r+");
  }
  flushNames(folder);
}
