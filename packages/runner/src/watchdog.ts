// A search keeps to its own budget. The watchdog is for one that does not: it watches the process from outside.
import { MEGABYTE } from "@solveyard/contracts/limits";
import { readStat, residentBytesOf } from "./external/process-table.ts";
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

/** Each further thread has an engine of its own, which takes time to start and holds its own copy of the puzzle. */
export const THREAD_BYTES = 100 * MEGABYTE;
const THREAD_START_MS = 1000;

/** A checker may take several times as long as the search did, and holds the proof's clauses with their watches. */
const PROOF_TIME_FACTOR = 10;
const PROOF_GRACE_MS = 60_000;
const RESIDENT_BYTES_PER_PROOF_BYTE = 8;
/** A checker that searches has tables of its own, whatever the run's memory limit. */
const CHECKER_BYTES = 1000 * MEGABYTE;

/** `backstop` is the wall clock's doing, in a process that has not had its CPU time. */
export type Overrun = "time" | "memory" | "backstop";

export interface Allowance {
  cpuMs: number;
  residentBytes: number;
}

/** What a batch may use before its process counts as having ignored its budget. */
export function allowanceFor({ puzzles, settings, sliceTimeMs }: Batch): Allowance {
  const bytes = puzzles.reduce((total, body) => total + (body?.length ?? 0), 0);
  const tableBytes = settings.memoryLimitMb * MEGABYTE * RESIDENT_FACTOR;
  const { threads, timeLimitMs } = settings;
  const eachMs = sliceTimeMs + bytes / LOADED_BYTES_PER_MS;
  const eachBytes = bytes * RESIDENT_BYTES_PER_PUZZLE_BYTE;
  return {
    cpuMs: timeLimitMs + CPU_GRACE_MS + threads * eachMs + (threads - 1) * THREAD_START_MS,
    residentBytes: tableBytes + RESIDENT_GRACE_BYTES + threads * eachBytes + (threads - 1) * THREAD_BYTES,
  };
}

/** What the test of an `unsolvable` may use, after a search that had this allowance. */
export function allowanceForCheck(search: Allowance, proofBytes: number): Allowance {
  return {
    cpuMs: search.cpuMs * PROOF_TIME_FACTOR + PROOF_GRACE_MS,
    residentBytes: search.residentBytes + CHECKER_BYTES + proofBytes * RESIDENT_BYTES_PER_PROOF_BYTE,
  };
}

/** Watches a process until it is stopped. */
export class Watchdog {
  /** While this is set, the wall clock does not count. */
  waiting = false;
  private startCpuMs: number | undefined;
  /** Counting polls, not reading a clock, leaves out the time for which this process was itself suspended. */
  private wallMs = 0;
  private readonly timer = setInterval(() => this.poll(), POLL_MS);

  constructor(
    private readonly pid: number,
    private allowance: Allowance,
    private readonly onOverrun: (overrun: Overrun) => void,
  ) {}

  restart(allowance: Allowance): void {
    [this.allowance, this.startCpuMs, this.wallMs] = [allowance, undefined, 0];
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private poll(): void {
    if (this.waiting) return;
    this.wallMs += POLL_MS;
    // Where there is no /proc, the search's own budget and the wall clock remain.
    const cpuMs = readStat(this.pid)?.ownMs ?? 0;
    this.startCpuMs ??= cpuMs;
    if (residentBytesOf(this.pid) > this.allowance.residentBytes) this.onOverrun("memory");
    else if (cpuMs - this.startCpuMs > this.allowance.cpuMs) this.onOverrun("time");
    else if (this.wallMs > this.allowance.cpuMs * WALL_BACKSTOP_FACTOR) this.onOverrun("backstop");
  }
}
