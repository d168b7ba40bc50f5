import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { tableOf } from "@solveyard/intake";
import { streamedValues } from "@solveyard/intake/stream";
import { type AttemptResult, textSource } from "@solveyard/solver";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const COMMAND = join(ROOT, "dist/solveyard.js");

const MAX_ROW_LENGTH = 10_000;

export interface BenchContext {
  /** The corpus folder. The peers' recorded figures are in `baselines` beside it. */
  corpus: string;
  /** How many solver processes a suite may run at once where it compares CPU times with a limit. */
  jobs: number;
  /** What a suite's usual number of puzzles is multiplied by, or how many seeds each part of `auto` gets. */
  size?: number | undefined;
  /** How often a suite that takes medians does its work. */
  rounds?: number | undefined;
  /** Matches the rows that are wanted, of a suite that can leave some out. */
  rows: RegExp;
  /** The folder of another built checkout, to be timed beside this one. */
  against?: string | undefined;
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
  /** Whether an answer contradicts the known one. */
  wrong?: boolean;
}

/** The default export of a file in `suites`, whose name is the suite's. */
export type Suite = (context: BenchContext) => Promise<void>;

export interface BenchResult
  extends Omit<AttemptResult, "status">,
    Record<"moves" | "pushes" | "steps", number | null> {
  status: AttemptResult["status"] | "invalid";
  file: string;
  index: number;
  title: string | null;
}

/** Runs the built command with `--json`, as a user would. */
export async function linesFrom<Line>(args: string[]): Promise<Line[]> {
  const child = spawn(process.execPath, [COMMAND, ...args, "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const lines: Line[] = [];
  for await (const line of streamedValues<Line>(child.stdout)) lines.push(line);
  const [status] = await closed;
  if (status !== 0) throw new Error(`solveyard ${args.join(" ")} exited with status ${status}`);
  return lines;
}

export function solve(args: string[], jobs = 1): Promise<BenchResult[]> {
  return linesFrom(["solve", ...args, "--jobs", String(jobs)]);
}

/** These columns of a CSV file, such as one of recorded figures. */
export function readTable<Column extends string>(path: string, columns: readonly Column[]): Record<Column, string>[] {
  const isHeader = (names: readonly string[]): boolean => columns.every((column) => names.includes(column));
  const table = tableOf(textSource(readFileSync(path)), {
    columns,
    isHeader,
    isRow: () => true,
    maxRowLength: MAX_ROW_LENGTH,
  });
  if (!table) throw new Error(`${path} has no header with ${columns.join(", ")}`);
  return [...table.rows()].map((row) => {
    if ("fault" in row) throw new Error(`${path}, line ${row.line}: ${row.fault}`);
    return row.value as Record<Column, string>;
  });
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

/** A suite's usual number of puzzles, as `--size` changes it. */
export function scaled(count: number, { size = 1 }: BenchContext): number {
  return Math.ceil(count * size);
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
