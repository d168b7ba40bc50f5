// Runs one program within its limits, and ends everything that it started.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { Limits } from "@solveyard/solver";
import type { ProofFile } from "../proof-file.ts";
import { Family } from "./family.ts";
import { type ProcessTable, systemTable, TICK_MS } from "./process-table.ts";
import { sizeOf, type Workspace } from "./workspace.ts";

interface Launch {
  command: string[];
  env: Record<string, string>;
  workspace: Workspace;
  cwd: string;
  limits: Limits;
  /** A program that waits uses no CPU time, so it is ended after this long on the wall clock. */
  backstopMs: number;
  maxOutputBytes: number;
  proof?: ProofFile | undefined;
  signal: AbortSignal;
  /** While this holds, the program is stopped, and the wall clock does not count. */
  isSuspended?: (() => boolean) | undefined;
  onSample?: ((cpuMs: number) => void) | undefined;
}

/** Why a program was, or would have been, stopped. */
type Overrun = "time" | "backstop" | "memory" | "output" | "proof" | "aborted";

export interface Ending {
  overrun: Overrun | null;
  exitCode: number | null;
  killedBy: string | null;
  wallMs: number;
  cpuMs: number;
  /** Null if the program ended before the first sample. */
  peakBytes: number | null;
  /** How much the program had written at the last sample that found it within its limits. */
  bytesInTime: { stdout: number; output: number };
}

/** Samples come quickly at first, so that short runs have a memory figure too. */
const FIRST_SAMPLE_MS = 2;
const SAMPLE_INTERVAL_MS = 40;

/**
 * Each line of its input lists the program's processes. The input closes only if this process dies without cleaning up,
 * and the script then ends those on the last line and removes the folder.
 */
const WATCHDOG_SCRIPT = 'while read -r line; do targets=$line; done; kill -s KILL -- $targets; rm -rf -- "$1"';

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

function start({ command: [program, ...args], env, workspace, cwd }: Launch): ChildProcess {
  const stdio = [openSync(workspace.input, "r"), openSync(workspace.stdout, "a"), openSync(workspace.stderr, "a")];
  try {
    return spawn(program, args, { cwd, env: { ...env, SOLVEYARD_WORKSPACE: workspace.root }, stdio, detached: true });
  } finally {
    for (const descriptor of stdio) closeSync(descriptor);
  }
}

function overrunOf(launch: Launch, cpuMs: number, wallMs: number, peakBytes: number): Overrun | null {
  const { timeMs, memoryBytes } = launch.limits;
  if (launch.signal.aborted) return "aborted";
  if (peakBytes > memoryBytes) return "memory";
  if (launch.workspace.printedBytes() > launch.maxOutputBytes) return "output";
  if (launch.proof?.fault) return "proof";
  if (cpuMs > timeMs) return "time";
  return wallMs > launch.backstopMs ? "backstop" : null;
}

async function watch(launch: Launch, table: ProcessTable, watchdog: ChildProcess): Promise<Ending> {
  const reapedBefore = table.reapedCpuMs() ?? 0;
  const child = start(launch);
  const startedAt = performance.now();
  if (child.pid === undefined) throw (await once(child, "error"))[0];
  const family = new Family(child.pid, table, launch.workspace.root);
  watchdog.stdin?.write(`${family.targets.join(" ")}\n`);
  let suspendedMs = 0;
  const elapsedMs = (): number => performance.now() - startedAt - suspendedMs;
  const running = new AbortController();
  const exited = once(child, "exit").then(() => {
    running.abort();
    return elapsedMs();
  });
  const rest = (ms: number): Promise<unknown> => delay(ms, null, { signal: running.signal }).catch(() => {});
  const mustWait = (): boolean => Boolean(launch.isSuspended?.()) && !launch.signal.aborted && !running.signal.aborted;
  let overrun: Overrun | null = null;
  let bytesInTime = { stdout: 0, output: 0 };
  try {
    for (let pause = FIRST_SAMPLE_MS; overrun === null && !running.signal.aborted; pause *= 2) {
      await rest(Math.min(pause, SAMPLE_INTERVAL_MS));
      const before = family.targets.join(" ");
      const written = { stdout: sizeOf(launch.workspace.stdout), output: sizeOf(launch.workspace.output) };
      family.sample();
      launch.onSample?.(family.cpuMs);
      if (family.targets.join(" ") !== before) watchdog.stdin?.write(`${family.targets.join(" ")}\n`);
      if (mustWait()) {
        const stoppedAt = performance.now();
        family.send("SIGSTOP");
        while (mustWait()) await rest(SAMPLE_INTERVAL_MS);
        family.send("SIGCONT");
        suspendedMs += performance.now() - stoppedAt;
      }
      overrun = overrunOf(launch, family.cpuMs, elapsedMs(), family.peakBytes);
      // A program that has ended can no longer be sampled, so its last words may have come after the limit.
      if (overrun === null && !running.signal.aborted) bytesInTime = written;
    }
  } finally {
    // A program that has ended may have left others running.
    family.kill();
  }
  const wallMs = await exited;
  // The total of waited-for children has the time since the last sample too.
  const countedMs = Math.max(family.cpuMs, (table.reapedCpuMs() ?? 0) - reapedBefore);
  const cpuMs = countedMs <= TICK_MS ? Math.min(wallMs, TICK_MS) : countedMs;
  // A program that ended by itself has been measured, however long the machine kept it waiting.
  overrun ??= overrunOf(launch, cpuMs, 0, family.peakBytes);
  const { exitCode, signalCode: killedBy } = child;
  return { overrun, exitCode, killedBy, wallMs, cpuMs, peakBytes: family.peakBytes || null, bytesInTime };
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
