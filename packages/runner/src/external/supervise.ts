import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { Limits } from "@solveyard/solver";
import { Family } from "./family.ts";
import { type ProcessTable, systemTable, TICK_MS } from "./process-table.ts";
import type { Workspace } from "./workspace.ts";

export interface Launch {
  command: string[];
  env: Record<string, string>;
  workspace: Workspace;
  limits: Limits;
  maxOutputBytes: number;
  signal: AbortSignal;
}

/** Why a program was, or would have been, stopped. */
export type Overrun = "time" | "memory" | "output" | "aborted";

export interface Ending {
  overrun: Overrun | null;
  exitCode: number | null;
  killedBy: string | null;
  wallMs: number;
  cpuMs: number;
  /** Null if the program ended before the first sample. */
  peakBytes: number | null;
}

/** Samples come quickly at first, so that short runs have a memory figure too. */
const FIRST_SAMPLE_MS = 2;
const SAMPLE_INTERVAL_MS = 40;
/** A program that waits uses no CPU time. The backstop ends it, yet leaves room for a crowded machine. */
const BACKSTOP_FACTOR = 3;
const BACKSTOP_EXTRA_MS = 2000;

/** Its input closes only if this process dies without cleaning up. It then ends the group and removes the folder. */
const WATCHDOG_SCRIPT = 'read -r group; read -r _; [ -n "$group" ] && kill -s KILL -- "-$group"; rm -rf -- "$1"';

function startWatchdog(folder: string): ChildProcess {
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG_SCRIPT, "solveyard-watchdog", folder], {
    stdio: ["pipe", "ignore", "ignore"],
    env: { PATH: process.env.PATH },
    detached: true,
  });
  // It is a second line of defence: a run can do without it.
  watchdog.on("error", () => {});
  watchdog.stdin?.on("error", () => {});
  return watchdog;
}

function start({ command: [program, ...args], env, workspace }: Launch): ChildProcess {
  const stdio = [openSync(workspace.input, "r"), openSync(workspace.stdout, "a"), openSync(workspace.stderr, "a")];
  try {
    return spawn(program, args, { cwd: workspace.cwd, env, stdio, detached: true });
  } finally {
    for (const descriptor of stdio) closeSync(descriptor);
  }
}

function overrunOf(launch: Launch, cpuMs: number, wallMs: number, peakBytes: number): Overrun | null {
  const { timeMs, memoryBytes } = launch.limits;
  if (launch.signal.aborted) return "aborted";
  if (peakBytes > memoryBytes) return "memory";
  if (launch.workspace.printedBytes() > launch.maxOutputBytes) return "output";
  return cpuMs > timeMs || wallMs > BACKSTOP_FACTOR * timeMs + BACKSTOP_EXTRA_MS ? "time" : null;
}

async function watch(launch: Launch, table: ProcessTable, watchdog: ChildProcess): Promise<Ending> {
  const reapedBefore = table.reapedCpuMs() ?? 0;
  const child = start(launch);
  const startedAt = performance.now();
  if (child.pid === undefined) throw (await once(child, "error"))[0];
  watchdog.stdin?.write(`${child.pid}\n`);
  const family = new Family(child.pid, table);
  const running = new AbortController();
  const exited = once(child, "exit").then(() => {
    running.abort();
    return performance.now() - startedAt;
  });
  let overrun: Overrun | null = null;
  try {
    for (let pause = FIRST_SAMPLE_MS; overrun === null && !running.signal.aborted; pause *= 2) {
      await delay(Math.min(pause, SAMPLE_INTERVAL_MS), null, { signal: running.signal }).catch(() => {});
      family.sample();
      overrun = overrunOf(launch, family.cpuMs, performance.now() - startedAt, family.peakBytes);
    }
  } finally {
    // A program that has ended may have left others running.
    family.kill();
  }
  const wallMs = await exited;
  // The total of waited-for children has the time since the last sample too.
  const countedMs = Math.max(family.cpuMs, (table.reapedCpuMs() ?? 0) - reapedBefore);
  const cpuMs = countedMs <= TICK_MS ? Math.min(wallMs, TICK_MS) : countedMs;
  overrun ??= overrunOf(launch, cpuMs, wallMs, family.peakBytes);
  const { exitCode, signalCode: killedBy } = child;
  return { overrun, exitCode, killedBy, wallMs, cpuMs, peakBytes: family.peakBytes || null };
}

/**
 * Runs a program in a process group of its own, within the limits, and leaves none of its processes behind. Rejects if
 * it cannot start. The time of any other child that ends meanwhile is counted too, so run one program at a time.
 */
export async function supervise(launch: Launch, table = systemTable()): Promise<Ending> {
  const watchdog = startWatchdog(launch.workspace.root);
  try {
    return await watch(launch, table, watchdog);
  } finally {
    watchdog.kill("SIGKILL");
  }
}
