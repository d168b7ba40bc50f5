// Writes a file so that it stays the same file. Renaming a new one over it would lose its owner, its mode and its links.
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { Refusal } from "@solveyard/contracts";

const READ_AND_WRITE = 0o666;
const OWNER_ONLY = 0o600;

function unwritable(path: string, error: unknown): Refusal {
  return new Refusal("invalid", `cannot write ${path}: ${(error as Error).message}`);
}

/** Refuses at once a place to which the results could not be written after hours of solving. */
export function checkWritable(path: string): void {
  let folder = dirname(path);
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    if (!isDevice(path)) accessSync(join(folder, "/"), constants.W_OK);
  } catch (error) {
    throw unwritable(path, error);
  }
}

function isDevice(path: string): boolean {
  return existsSync(path) && !statSync(path).isFile();
}

/** Null if there is no plain file at the path. */
export function bytesAt(path: string): Buffer | null {
  return existsSync(path) && !isDevice(path) ? readFileSync(path) : null;
}

function writeAt(file: number, bytes: Uint8Array, from: number, to: number): void {
  for (let at = from; at < to; ) at += writeSync(file, bytes, at, to - at, at);
}

/** The file grows first, so a full disk shows before any of its old bytes has changed. `onChange` hears when one does. */
function replaceBytes(path: string, oldLength: number, bytes: Uint8Array, onChange: () => void): void {
  const file = openSync(path, "r+");
  try {
    try {
      writeAt(file, bytes, oldLength, bytes.length);
      fsyncSync(file);
    } catch (error) {
      ftruncateSync(file, oldLength);
      throw error;
    }
    onChange();
    writeAt(file, bytes, 0, Math.min(oldLength, bytes.length));
    ftruncateSync(file, bytes.length);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/**
 * Gives false if the file has these bytes already. A whole copy stands beside the file while it changes, and stays if the
 * machine fails then. Nothing here waits, so Ctrl-C cannot come between the steps. A new file is no more public than `mode`.
 */
export function overwrite(path: string, bytes: Uint8Array, mode = READ_AND_WRITE): boolean {
  const copy = join(dirname(path), `.${basename(path)}.${process.pid}.copy`);
  let isTorn = false;
  try {
    if (isDevice(path)) {
      writeFileSync(path, bytes);
      return true;
    }
    const old = bytesAt(path);
    if (old?.equals(bytes)) return false;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(copy, bytes, { flush: true, mode: old ? OWNER_ONLY : (mode & READ_AND_WRITE) | OWNER_ONLY });
    if (old === null) renameSync(copy, path);
    else
      replaceBytes(path, old.length, bytes, () => {
        isTorn = true;
      });
    isTorn = false;
    return true;
  } catch (error) {
    throw unwritable(isTorn ? `${path}, whose whole text is in ${copy}` : path, error);
  } finally {
    if (!isTorn && existsSync(copy)) rmSync(copy);
  }
}
