// What the system tells about its processes: from `/proc` on Linux, and from `ps` elsewhere.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  /** Its own CPU time, with that of the children that it has waited for where the system tells. */
  cpuMs: number;
  residentBytes(): number;
  /** Whether it has this folder's path in its environment or works inside it, where the system tells. */
  isTiedTo(folder: string): boolean;
}

export interface ProcessTable {
  /** Every process of the machine. It may leave out those in `known`, which it then prunes to the living. */
  list(known: Set<number>): ProcessRow[];
  /** The CPU time of all the children that this process has waited for; null where the system does not tell. */
  reapedCpuMs(): number | null;
}

/** Linux gives user programs its times in hundredths of a second, whatever the kernel's own rate. */
export const TICK_MS = 10;

/** Empty if the process has gone in the meantime. */
function readProcFile(pid: number | "self", name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

type Stat = Record<"parent" | "group" | "ownMs" | "reapedMs" | "startTicks", number>;

/** The fields of `stat` that follow the command's name, which may itself hold spaces and parentheses. */
export function readStat(pid: number | "self"): Stat | null {
  const text = readProcFile(pid, "stat");
  if (text === "") return null;
  const [, parent, group, ...rest] = text
    .slice(text.lastIndexOf(")") + 2)
    .split(" ")
    .map(Number);
  const [user, system, childUser, childSystem, , , , , startTicks] = rest.slice(8);
  return { parent, group, ownMs: (user + system) * TICK_MS, reapedMs: (childUser + childSystem) * TICK_MS, startTicks };
}

export function residentBytesOf(pid: number): number {
  return 1024 * Number(/^VmRSS:\s*(\d+)/m.exec(readProcFile(pid, "status"))?.[1] ?? 0);
}

function isTiedTo(pid: number, folder: string): boolean {
  try {
    return readFileSync(`/proc/${pid}/environ`).includes(folder) || readlinkSync(`/proc/${pid}/cwd`).startsWith(folder);
  } catch {
    // It has gone, or belongs to another user.
    return false;
  }
}

const procTable: ProcessTable = {
  list(known): ProcessRow[] {
    const ownStartTicks = readStat("self")?.startTicks ?? 0;
    const pids = new Set(readdirSync("/proc").map(Number).filter(Number.isInteger));
    for (const pid of known) if (!pids.delete(pid)) known.delete(pid);
    return [...pids].flatMap((pid) => {
      const stat = readStat(pid);
      if (stat === null) return [];
      return {
        pid,
        parent: stat.parent,
        group: stat.group,
        cpuMs: stat.ownMs + stat.reapedMs,
        residentBytes: () => residentBytesOf(pid),
        isTiedTo: (folder: string) => stat.startTicks >= ownStartTicks && isTiedTo(pid, folder),
      };
    });
  },
  reapedCpuMs: () => readStat("self")?.reapedMs ?? null,
};

/** Reads `[[days-]hours:]minutes:seconds`, where the seconds may have a fraction. */
export function parseCpuTime(text: string): number {
  const [seconds, minutes = 0, hours = 0, days = 0] = text.split(/[-:]/).map(Number).reverse();
  return 1000 * (seconds + 60 * (minutes + 60 * (hours + 24 * days)));
}

/** For systems with no `/proc`, such as macOS. */
export const psTable: ProcessTable = {
  list(known): ProcessRow[] {
    known.clear();
    const columns = ["pid=", "ppid=", "pgid=", "rss=", "time="].flatMap((column) => ["-o", column]);
    const text = execFileSync("ps", ["-A", ...columns], { encoding: "latin1", maxBuffer: Infinity });
    return text
      .trim()
      .split("\n")
      .map((line) => {
        const words = line.trim().split(/\s+/);
        const [pid, parent, group, kilobytes] = words.map(Number);
        return {
          pid,
          parent,
          group,
          cpuMs: parseCpuTime(words[4]),
          residentBytes: () => 1024 * kilobytes,
          isTiedTo: () => false,
        };
      });
  },
  reapedCpuMs: () => null,
};

export function systemTable(): ProcessTable {
  return existsSync("/proc/self/stat") ? procTable : psTable;
}
