// What a feature costs, and what the same bytes cost with nothing done to them.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { systemTable } from "../../packages/runner/src/external/process-table.ts";
import { secondsFor, sum } from "../harness.ts";
import type { Feature, Stage } from "./stage.ts";

/** A feature that leaves no traces is tried again until it has taken this long, or has had this many tries. */
const [ENOUGH_SECONDS, MOST_TRIES] = [1, 9];

/** A server is at rest if it uses no more than this much CPU time in a glance. Its chores get a limited wait. */
const REST = { cpuSeconds: 0.015, glanceMs: 60, mostGlances: 500 };

export interface Cost {
  seconds: number;
  /** Of the client, the server and all their processes. */
  cpuSeconds: number;
  bytes: number;
}

/** The CPU time that a process and all its descendants have used. */
function familyCpuSeconds(root: number): number {
  const rows = systemTable().list(new Set());
  const cpuMsOf = (pid: number): number =>
    sum(rows.map((row) => (row.pid === pid ? row.cpuMs : row.parent === pid ? cpuMsOf(row.pid) : 0)));
  return cpuMsOf(root) / 1000;
}

async function untilAtRest(pid: number): Promise<void> {
  for (let glances = 0; glances < REST.mostGlances; glances++) {
    const before = familyCpuSeconds(pid);
    await sleep(REST.glanceMs);
    if (familyCpuSeconds(pid) - before <= REST.cpuSeconds) return;
  }
}

async function costOf(feature: Feature, stage: Stage): Promise<Cost> {
  try {
    const work = await feature.prepare(stage);
    if (stage.server) await untilAtRest(stage.server.pid);
    const [cpuBefore, startedAt] = [familyCpuSeconds(process.pid), performance.now()];
    const bytes = await work();
    const seconds = (performance.now() - startedAt) / 1000;
    return { seconds, cpuSeconds: familyCpuSeconds(process.pid) - cpuBefore, bytes };
  } finally {
    await stage.tidy();
  }
}

export async function costsOf(feature: Feature, stage: Stage): Promise<Cost[]> {
  const costs: Cost[] = [];
  stage.leavesTraces = false;
  do costs.push(await costOf(feature, stage));
  while (!stage.leavesTraces && costs.length < MOST_TRIES && sum(costs.map((cost) => cost.seconds)) < ENOUGH_SECONDS);
  return costs;
}

/** How long it takes to write this many bytes to a file and to read them back. */
export function copyingSeconds(bytes: number, folder: string): Promise<number> {
  const [path, content] = [join(folder, "copy"), Buffer.alloc(bytes, "#")];
  return secondsFor(async () => {
    writeFileSync(path, content);
    readFileSync(path);
  });
}
