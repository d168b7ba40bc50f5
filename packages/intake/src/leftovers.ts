// A process that is killed cannot remove its temporary files. So their names say which process made them, and the next
// process that needs such a file in the same folder removes those whose maker has gone.
import { hash } from "node:crypto";
import { lstatSync, readdirSync, readlinkSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { DAY_MS } from "@solveyard/contracts";

const TEMPORARY_NAME = /^solveyard-[a-z]+-([0-9a-f]{8})-(\d+)-/;

/** Nobody can ask whether a process of another machine or container lives, so its files stay until they are this old. */
const FOREIGN_AGE_MS = 7 * DAY_MS;

/** A file system may round times down by this much. */
const CLOCK_SLACK_MS = 2000;

/** Names the machine and container, within which a process id means one process. */
function placeOfProcess(): string {
  let container = "";
  try {
    container = readlinkSync("/proc/self/ns/pid");
  } catch {
    // Only Linux has containers, and this link.
  }
  return hash("sha256", hostname() + container).slice(0, 8);
}

const PLACE = placeOfProcess();

function hasEnded(pid: number, changedMs: number): boolean {
  // In a container, a restarted process often has the id of the one before it.
  if (pid === process.pid) return changedMs < Date.now() - process.uptime() * 1000 - CLOCK_SLACK_MS;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

function removeLeftovers(folder: string): void {
  for (const name of readdirSync(folder)) {
    const [, place, pid] = TEMPORARY_NAME.exec(name) ?? [];
    if (!place) continue;
    const path = join(folder, name);
    try {
      const { mtimeMs } = lstatSync(path);
      if (place === PLACE ? hasEnded(Number(pid), mtimeMs) : mtimeMs < Date.now() - FOREIGN_AGE_MS)
        rmSync(path, { recursive: true, force: true });
    } catch {
      // It is another user's, or another process has just removed it.
    }
  }
}

/** The start of the path of a temporary file or folder. The caller makes it unique within this process. */
export function temporaryPrefix(folder: string, purpose: string): string {
  try {
    removeLeftovers(folder);
  } catch {
    // A folder that cannot be listed may still take files, and if not, the caller's own error names the cause.
  }
  return join(folder, `solveyard-${purpose}-${PLACE}-${process.pid}-`);
}
