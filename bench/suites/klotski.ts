// The Klotski solvers on the classic layouts and the walled boards, with every length held against the known optimum.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BenchContext, type BenchResult, mean, median, readTable, solve, sum } from "../harness.ts";
import { isWrong } from "../judging.ts";

const METRICS = ["moves", "steps"] as const;
type Metric = (typeof METRICS)[number];

/** A row of `optimal.csv`. A length is a number, or `unsolvable`. */
type Optimum = Record<"file" | "index" | Metric, string>;

const CLASSICS = "klotski/classic.txt";
const WALLED = "klotski/walled.txt";
/** The recorded mean of dnomd343/klotski, by moves. */
const CLASSIC_TARGET_MS = 3.7;
const WALLED_LIMIT_S = 30;
const AUTO_LIMIT_S = 60;
const AUTO_TARGET = 26;
/** Each is a new process, so compiling is counted every time. Odd, to have a median. */
const CLASSIC_RUNS = 5;

function claimOf(result: BenchResult, metric: Metric): string {
  return result.optimal === metric ? String(result[metric]) : result.status;
}

function agreeing(results: BenchResult[], optima: Optimum[], metric: Metric): number {
  return optima.filter((optimum, at) => claimOf(results[at], metric) === optimum[metric]).length;
}

function anyWrong(results: BenchResult[], optima: Optimum[], metric: Metric): boolean {
  return optima.some((optimum, at) => isWrong(claimOf(results[at], metric), optimum[metric]));
}

async function classics({ corpus, report }: BenchContext, optima: Optimum[], metric: Metric): Promise<void> {
  const runs: BenchResult[][] = [];
  while (runs.length < CLASSIC_RUNS) runs.push(await solve([join(corpus, CLASSICS), "--solver", `optimal-${metric}`]));
  const means = runs.map((results) => mean(results.map(({ cpuMs }) => cpuMs))).sort((a, b) => a - b);
  const ms = median(means);
  const range = `${means[0].toFixed(2)} to ${means[CLASSIC_RUNS - 1].toFixed(2)}`;
  const target = { target: `${CLASSIC_TARGET_MS} ms`, met: ms <= CLASSIC_TARGET_MS };
  report({
    work: `The ${optima.length} classics, fewest ${metric}, mean CPU time`,
    measured: `${ms.toFixed(2)} ms (median of ${CLASSIC_RUNS} processes, ${range})`,
    ...(metric === "moves" && {
      peer: `dnomd343/klotski (C++) ${CLASSIC_TARGET_MS} ms; npm \`klotski\` 391 ms on the first (both recorded)`,
      ...target,
    }),
  });
  const right = Math.min(...runs.map((results) => agreeing(results, optima, metric)));
  report({
    work: `Classics whose ${metric} equal \`optimal.csv\``,
    measured: `${right} of ${optima.length}`,
    target: "all",
    met: right > 0 && right === optima.length,
    wrong: runs.some((results) => anyWrong(results, optima, metric)),
  });
}

async function walled(context: BenchContext, optima: Optimum[], metric: Metric): Promise<void> {
  const boards = readFileSync(join(context.corpus, WALLED), "utf8").split(/^(?=; )/m);
  const file = join(context.scratch, "walled.txt");
  writeFileSync(file, optima.map(({ index }) => boards[Number(index) - 1]).join("\n"));
  const flags = ["--solver", `optimal-${metric}`, "--time-limit", `${WALLED_LIMIT_S}s`];
  const results = await solve([file, ...flags], context.jobs);
  const right = agreeing(results, optima, metric);
  const slowest = results.reduce((worst, result) => (result.cpuMs > worst.cpuMs ? result : worst));
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
  context.report({
    work: `Walled boards whose ${metric} equal \`optimal.csv\`, ${WALLED_LIMIT_S} s each`,
    measured:
      `${right} of ${optima.length}, ${seconds(sum(results.map(({ cpuMs }) => cpuMs)))} in all; ` +
      `slowest ${slowest.title}, ${seconds(slowest.cpuMs)} and ${Math.round(Number(slowest.peakBytes) / 2 ** 20)} MB`,
    peer: "plain breadth-first search in C++: these boards within 60 s each (recorded)",
    target: "all",
    met: right === optima.length,
    wrong: anyWrong(results, optima, metric),
  });
}

/** `auto` on every walled board, those that are too large for the optimal solvers included. */
async function anySolution({ corpus, jobs, report }: BenchContext, optima: Optimum[]): Promise<void> {
  const results = await solve([join(corpus, WALLED), "--solver", "auto", "--time-limit", `${AUTO_LIMIT_S}s`], jobs);
  const solved = results.filter(({ status }) => status === "solved");
  const missed = results.flatMap(({ status, title }) => (status === "solved" ? [] : [`; ${title}: ${status}`]));
  report({
    work: `Walled boards that \`auto\` solves, ${AUTO_LIMIT_S} s each`,
    measured: `${solved.length} of ${results.length}, slowest ${(Math.max(...solved.map(({ cpuMs }) => cpuMs)) / 1000).toFixed(1)} s${missed.join("")}`,
    target: String(AUTO_TARGET),
    met: solved.length >= AUTO_TARGET,
    wrong: optima.some(({ index, moves }) =>
      isWrong(results[Number(index) - 1].status, moves === "unsolvable" ? moves : "solved"),
    ),
  });
  const found = sum(optima.map(({ index }) => results[Number(index) - 1].moves ?? Number.NaN));
  const above = 100 * (found / sum(optima.map(({ moves }) => Number(moves))) - 1);
  report({ work: `Its moves above the optimum, on the ${optima.length} known`, measured: `${above.toFixed(1)}%` });
}

export default async function klotski(context: BenchContext): Promise<void> {
  const optima = readTable(join(context.corpus, "klotski/optimal.csv"), ["file", "index", ...METRICS]);
  const of = (name: string): Optimum[] => optima.filter(({ file }) => file === name);
  for (const metric of METRICS) await classics(context, of(CLASSICS), metric);
  for (const metric of METRICS) await walled(context, of(WALLED), metric);
  await anySolution(context, of(WALLED));
}
