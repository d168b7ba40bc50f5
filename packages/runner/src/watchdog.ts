import { readFileSync } from "node:fs";
import { MEGABYTE } from "@solveyard/contracts";
import type { Batch } from "./protocol.ts";

const POLL_MS = 100;

/** Loading a puzzle and checking its answer lie outside the time limit, and can take seconds on the largest. */
const CPU_GRACE_MS = 10_000;
const LOADED_BYTES_PER_MS = 5000;

/** How much slower than the wall clock a process on a crowded machine may run. */
const WALL_BACKSTOP_FACTOR = 20;

/** Node itself, the puzzle, and outgrown tables that wait for the collector come on top of the counted bytes. */
const RESIDENT_GRACE_BYTES = 400 * MEGABYTE;
const RESIDENT_FACTOR = 1.5;
const RESIDENT_BYTES_PER_PUZZLE_BYTE = 8;

/** Linux reports CPU time in hundredths of a second. These two fields count from the one after the program's name. */
const MS_PER_TICK = 10;
const USER_TICKS_FIELD = 11;
const SYSTEM_TICKS_FIELD = 12;

/** Null where there is no /proc, which leaves the search's own budget and the wall clock. */
function usageOf(pid: number): { cpuMs: number; residentBytes: number } | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const residentKb = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "latin1"))?.[1] ?? 0;
    const ticks = Number(fields[USER_TICKS_FIELD]) + Number(fields[SYSTEM_TICKS_FIELD]);
    return { cpuMs: ticks * MS_PER_TICK, residentBytes: Number(residentKb) * 1024 };
  } catch {
    return null;
  }
}

export interface Allowance {
  cpuMs: number;
  residentBytes: number;
}

/** What a batch may use before its process counts as having ignored its budget. */
export function allowanceFor({ puzzles, settings, quantumMs }: Batch): Allowance {
  const bytes = puzzles.reduce((total, body) => total + (body?.length ?? 0), 0);
  const tableBytes = settings.memoryLimitMb * MEGABYTE * RESIDENT_FACTOR;
  return {
    cpuMs: quantumMs + settings.timeLimitMs + CPU_GRACE_MS + bytes / LOADED_BYTES_PER_MS,
    residentBytes: tableBytes + RESIDENT_GRACE_BYTES + bytes * RESIDENT_BYTES_PER_PUZZLE_BYTE,
  };
}

/** Watches a process until the returned function is called. */
export function watch(pid: number, allowance: Allowance, overrun: (limit: "time" | "memory") => void): () => void {
  let startCpuMs: number | undefined;
  // Counting polls, not reading a clock, leaves out the time for which this process was itself suspended.
  let wallMs = 0;
  const timer = setInterval(() => {
    wallMs += POLL_MS;
    const usage = usageOf(pid) ?? { cpuMs: 0, residentBytes: 0 };
    startCpuMs ??= usage.cpuMs;
    const late = usage.cpuMs - startCpuMs > allowance.cpuMs || wallMs > allowance.cpuMs * WALL_BACKSTOP_FACTOR;
    if (usage.residentBytes > allowance.residentBytes) overrun("memory");
    else if (late) overrun("time");
  }, POLL_MS);
  return () => clearInterval(timer);
}
