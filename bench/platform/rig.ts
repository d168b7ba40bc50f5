// A platform to measure, and the whole job of a user on it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { MEGABYTE, type Run } from "@solveyard/contracts";
import { Api } from "../../test/support/api.ts";
import {
  cleanEnvironment,
  type Launch,
  type Running,
  type Settings,
  startService,
} from "../../test/support/command.ts";
import { Scratch } from "../../test/support/scratch.ts";
import { askRedis, hasServers, startPostgres, startRedis } from "../../test/support/servers.ts";
import { COMMAND } from "../harness.ts";
import { generateLevels } from "../levels.ts";

export const PROCESSES = 2;

/** New processes go on compiling for a moment after they are ready, which a standing service has behind it. */
const SETTLING_MS = 3000;

export interface Rig {
  api: Api;
  server: Running;
  redisUrl: string | undefined;
}

/** Seconds for each part. */
export interface JobTimes {
  upload: number;
  solve: number;
  export: number;
  total: number;
}

/** Does some work on a new, empty platform: embedded, or Postgres, Redis, an API and two worker processes. */
export async function onRig<T>(way: "embedded" | "redis", work: (rig: Rig) => Promise<T>, token?: string): Promise<T> {
  if (way === "redis" && !hasServers) throw new Error("this suite needs Postgres and Redis, or a Docker engine");
  const scratch = new Scratch();
  try {
    const env: Settings =
      way === "embedded"
        ? { SOLVEYARD_DATA: scratch.folder() }
        : { DATABASE_URL: (await startPostgres(scratch)).url, REDIS_URL: (await startRedis(scratch)).url };
    if (token) env.SOLVEYARD_TOKEN = token;
    const role = way === "embedded" ? ["up", "--no-demo", "--workers", String(PROCESSES)] : ["api"];
    const server = await startService(scratch, [...role, "--port", "0"], env);
    for (let worker = 0; way === "redis" && worker < PROCESSES; worker++) {
      await startService(scratch, ["worker", "--workers", "1"], env);
    }
    await sleep(SETTLING_MS);
    return await work({ api: new Api(server.url, token), server, redisUrl: env.REDIS_URL });
  } finally {
    await scratch.close();
  }
}

export function writeLevels(folder: string, count: number): string {
  const path = join(folder, `levels-${count}.txt`);
  writeFileSync(path, [...generateLevels(count)].join(""));
  return path;
}

interface Timed extends Pick<Launch, "command"> {
  env?: Settings | undefined;
  /** An exit status other than 0 that is no failure. */
  tolerated?: number | undefined;
}

/** Runs the command with its output in a file, and gives the seconds that it took. */
export async function timeCommand(args: string[], output: string, timed: Timed = {}): Promise<number> {
  const { command = COMMAND, env, tolerated } = timed;
  const file = openSync(output, "w");
  const startedAt = performance.now();
  const child = spawn(process.execPath, [command, ...args], {
    stdio: ["ignore", file, "pipe"],
    env: { ...cleanEnvironment(), ...env },
  });
  const [[status], said] = await Promise.all([once(child, "exit"), text(child.stderr as Readable)]);
  closeSync(file);
  if (status !== 0 && status !== tolerated)
    throw new Error(`solveyard ${args.join(" ")} exited with status ${status}: ${said}`);
  return (performance.now() - startedAt) / 1000;
}

export function expectSolved(output: string, count: number): void {
  const [bytes, mark] = [readFileSync(output), '"status":"solved"'];
  let solved = 0;
  for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1)) solved++;
  if (solved !== count) throw new Error(`${output} has ${solved} solved results, not ${count}`);
}

/** `submit --wait`, and then `results --json` into a file. */
export async function wholeJob({ api }: Rig, levels: string, count: number): Promise<JobTimes> {
  const output = `${levels}.jsonl`;
  const submitting = await timeCommand(["submit", levels, "--wait", "--json", "--url", api.url], output);
  const run: Run = JSON.parse(readFileSync(output, "utf8"));
  const exporting = await timeCommand(["results", run.id, "--json", "--url", api.url], output);
  expectSolved(output, count);
  const solve = (Date.parse(run.finishedAt as string) - Date.parse(run.createdAt)) / 1000;
  return { upload: submitting - solve, solve, export: exporting, total: submitting + exporting };
}

/** The most that a living process has had resident. Linux only. */
export function peakMegabytes(pid: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

export async function redisPeakMegabytes(url: string): Promise<number> {
  return Number(/used_memory_peak:(\d+)/.exec(String(await askRedis(url, "INFO", "memory")))?.[1]) / MEGABYTE;
}
