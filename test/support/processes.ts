import { spawnSync } from "node:child_process";

function listProcesses(): { pid: number; parent: number; state: string }[] {
  const lines = spawnSync("ps", ["-A", "-o", "pid=,ppid=,state="], { encoding: "utf8" }).stdout.trim().split("\n");
  return lines
    .map((line) => line.trim().split(/ +/))
    .map(([pid, parent, state]) => ({ pid: +pid, parent: +parent, state }));
}

/** The dead that nobody has collected yet do not count. */
function living(): ReturnType<typeof listProcesses> {
  return listProcesses().filter(({ state }) => !state.startsWith("Z"));
}

export function childrenOf(parent: number): number[] {
  return living().flatMap((entry) => (entry.parent === parent ? [entry.pid] : []));
}

export function isAlive(pid: number): boolean {
  return living().some((entry) => entry.pid === pid);
}

export function isStopped(pid: number): boolean {
  return listProcesses().some((entry) => entry.pid === pid && entry.state.startsWith("T"));
}
