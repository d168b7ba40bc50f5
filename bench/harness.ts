import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { AttemptResult } from "@solveyard/solver";

export const COMMAND = fileURLToPath(new URL("../dist/solveyard.js", import.meta.url));

export interface BenchContext {
  /** The corpus folder. The peers' recorded figures are in `baselines` beside it. */
  corpus: string;
  /** How many solver processes a suite may run at once where it compares CPU times with a limit. */
  jobs: number;
  /** A folder that is deleted afterwards. */
  scratch: string;
  report(figure: Figure): void;
}

/** One line of the benchmark's table. */
export interface Figure {
  work: string;
  measured: string;
  peer?: string;
  target?: string;
  /** Whether the target is met; left out where there is none. */
  met?: boolean;
}

/** The default export of a file in `suites`, whose name is the suite's. */
export type Suite = (context: BenchContext) => Promise<void>;

export interface BenchResult extends Omit<AttemptResult, "status"> {
  status: AttemptResult["status"] | "invalid";
  file: string;
  index: number;
  title: string | null;
}

/** Runs the built `solveyard solve` with these files and flags, as a user would. */
export async function solve(args: string[], jobs = 1): Promise<BenchResult[]> {
  const child = spawn(process.execPath, [COMMAND, "solve", ...args, "--jobs", String(jobs), "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const results: BenchResult[] = [];
  for await (const line of createInterface({ input: child.stdout })) results.push(JSON.parse(line));
  const [status] = await closed;
  if (status !== 0) throw new Error(`solveyard solve ${args.join(" ")} exited with status ${status}`);
  return results;
}

/** For collections whose puzzles can all be solved, where any other answer than giving up is a fault. */
export function isSolved({
  file,
  index,
  status,
  message,
}: Pick<BenchResult, "file" | "index" | "status" | "message">): boolean {
  if (status !== "solved" && status !== "gave-up") throw new Error(`${file}, puzzle ${index}: ${message ?? status}`);
  return status === "solved";
}

export async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return (performance.now() - startedAt) / 1000;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

/** Of an even number of values, the larger of the middle two. */
export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
