// `auto` on two threads, on the held-out quarter of the Large Test Suite. It needs two idle cores, and names no level.
import { join } from "node:path";
import { type BenchContext, readTable, solve } from "../harness.ts";
import { HELD_OUT_STRIDE } from "../tuning-set.ts";
import { coresBusy, solvedWithin } from "../two-cores.ts";

const WALL_MS = 10_000;
const TARGET = 780;

export default async function threadsHeldOut({ corpus, report }: BenchContext): Promise<void> {
  const collections = readTable(join(corpus, "../baselines/large-test-suite.csv"), ["file", "levels"]);
  const positions = collections
    .flatMap(({ levels }) => Array.from({ length: Number(levels) }, (_, at) => at + 1))
    .flatMap((index, at) => (index % HELD_OUT_STRIDE === 0 ? [at + 1] : []));
  const files = collections.map(({ file }) => join(corpus, "large-test-suite", file));
  const flags = ["--solver", "auto", "--threads", "2", "--time-limit", `${2 * WALL_MS}ms`];
  const results = await solve([...files, ...flags, "--only", positions.join(",")], 2);
  const solved = solvedWithin(results, "wallMs", WALL_MS);
  report({
    work: `The held-out quarter, \`--threads 2\`, ${WALL_MS / 1000} s of wall time`,
    measured: `${solved} of ${results.length}; ${solvedWithin(results, "cpuMs", 2 * WALL_MS)} in twice that CPU time`,
    target: String(TARGET),
    met: solved >= TARGET,
  });
  report(coresBusy(results));
}
