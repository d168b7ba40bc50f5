// Watches the room on a data folder's disk. The embedded database ends when it cannot write its log, so new work stops
// while there is still room to read, back up and purge what is stored.
import { readdirSync, statfsSync, statSync } from "node:fs";
import { join } from "node:path";
import { MEGABYTE, Refusal } from "@solveyard/contracts";

/** New work needs this much to be free. */
const RESERVE_MB = 256;

/** The log grows by files of 16 MB. With room for fewer than three, the disk counts as full. */
const FULL_MB = 48;

export function freeMb(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return Math.floor((bavail * bsize) / MEGABYTE);
}

function shortage(folder: string, neededMb: number, consequence: string): Refusal | undefined {
  const free = freeMb(folder);
  if (free >= neededMb) return undefined;
  const state = `the disk that holds ${folder} is ${free < FULL_MB ? "full" : "nearly full"} (${free} MB free)`;
  return new Refusal("no-room", `${state}: ${consequence} until ${neededMb} MB are free`);
}

/** Each of these gives the refusal, if there is too little room. */
export function noRoomToRun(folder: string): Refusal | undefined {
  return shortage(folder, FULL_MB, "the database cannot run");
}

export function noRoomForWork(folder: string): Refusal | undefined {
  return shortage(folder, RESERVE_MB, "no work is taken");
}

/** A copy that filled the disk would end the server whose files it copies. */
export function noRoomForCopy(folder: string, original: string): Refusal | undefined {
  const bytes = readdirSync(original, { recursive: true, encoding: "utf8" })
    .map((name) => statSync(join(original, name), { throwIfNoEntry: false })?.size ?? 0)
    .reduce((sum, size) => sum + size, 0);
  const consequence = "stop the server to back it up, since it cannot be copied";
  return shortage(folder, Math.ceil(bytes / MEGABYTE) + 2 * FULL_MB, consequence);
}
