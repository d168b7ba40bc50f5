// N-Queens: a large board beside a C program, the local searches, and CSPLib's completion problems.
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BenchContext, type BenchResult, median, readTable, solve } from "../harness.ts";
import { isWrong } from "../judging.ts";

const LARGE_SIZE = 3_000_000;
const TIMES_THE_PEER = 2;
const LOCAL_SIZE = 5000;
const LOCAL_SEARCHES = ["min-conflicts", "tabu", "late-acceptance"];
const LIMIT_S = 10;
/** Odd, to have a median. */
const SEEDS = [1, 2, 3, 4, 5];

function slowest(results: BenchResult[]): string {
  return `slowest ${Math.max(...results.map(({ cpuMs }) => cpuMs)).toFixed(0)} ms`;
}

async function solveSize(scratch: string, size: number, solver: string, seed: number): Promise<BenchResult> {
  const file = join(scratch, "size.txt");
  writeFileSync(file, `${size}\n`);
  const [result] = await solve([file, "--solver", solver, "--seed", String(seed), "--time-limit", `${LIMIT_S}s`]);
  return result;
}

/** Returns why the peer cannot be built, or null. */
function compilePeer(corpus: string, program: string): string | null {
  const compiler = process.env.CC ?? "cc";
  const { error, status, stderr } = spawnSync(compiler, ["-O2", join(corpus, "../baselines/queens.c"), "-o", program]);
  if (error) return `there is no C compiler (\`${compiler}\`)`;
  return status === 0 ? null : `it does not compile (${String(stderr).split("\n")[0]})`;
}

/** The two programs take turns, so that a change in the machine's load falls on both. */
async function largeBoard({ corpus, scratch, report }: BenchContext): Promise<void> {
  const peer = join(scratch, "queens");
  const missing = compilePeer(corpus, peer);
  const results: BenchResult[] = [];
  const peerTimes: number[] = [];
  for (const seed of SEEDS) {
    results.push(await solveSize(scratch, LARGE_SIZE, "auto", seed));
    if (!missing) peerTimes.push(Number(execFileSync(peer, [String(LARGE_SIZE)])));
  }
  const solved = results.filter(({ status }) => status === "solved").length;
  const ms = median(results.map(({ cpuMs }) => cpuMs));
  const ratio = ms / median(peerTimes);
  const beside = missing ? "" : `, ${ratio.toFixed(2)} times the peer`;
  report({
    work: `${LARGE_SIZE.toLocaleString("en-US")} queens by \`auto\`, median CPU time of ${SEEDS.length} seeds`,
    measured: `${ms.toFixed(0)} ms${beside}; ${solved} of ${SEEDS.length} solved`,
    peer: missing
      ? `\`queens.c\` was not run: ${missing}`
      : `\`queens.c\` ${median(peerTimes).toFixed(0)} ms (this run)`,
    target: `${TIMES_THE_PEER} times the peer`,
    met: missing ? undefined : solved === SEEDS.length && ratio <= TIMES_THE_PEER,
    wrong: results.some(({ status }) => isWrong(status, "solved")),
  });
}

async function localSearch({ scratch, report }: BenchContext, solver: string): Promise<void> {
  const results: BenchResult[] = [];
  for (const seed of SEEDS) results.push(await solveSize(scratch, LOCAL_SIZE, solver, seed));
  const solved = results.filter(({ status }) => status === "solved").length;
  report({
    work: `${LOCAL_SIZE.toLocaleString("en-US")} queens by \`${solver}\``,
    measured: `${solved} of ${SEEDS.length} seeds solved; ${slowest(results)}`,
    target: `${LIMIT_S} s`,
    met: solved === SEEDS.length,
    wrong: results.some(({ status }) => isWrong(status, "solved")),
  });
}

async function completions({ corpus, jobs, report }: BenchContext): Promise<void> {
  const expected = readTable(join(corpus, "queens/expected.csv"), ["file", "status"]);
  const results = await solve([...expected.map(({ file }) => join(corpus, file)), "--time-limit", `${LIMIT_S}s`], jobs);
  const right = expected.filter(({ status }, at) => results[at].status === status).length;
  report({
    work: "Completions that `auto` decides as CSPLib does",
    measured: `${right} of ${expected.length}; ${slowest(results)}`,
    target: `all, ${LIMIT_S} s each`,
    met: right === expected.length,
    wrong: expected.some(({ status }, at) => isWrong(results[at].status, status)),
  });
}

export default async function queens(context: BenchContext): Promise<void> {
  await largeBoard(context);
  for (const solver of LOCAL_SEARCHES) await localSearch(context, solver);
  await completions(context);
}
