// `auto` on two threads, on the held-out quarter of the Large Test Suite. It needs two idle cores, and names no level.
import type { BenchContext } from "../harness.ts";
import { largeTestSuite } from "../large-test-suite.ts";
import { coresBusy, solvedWithin } from "../two-cores.ts";

const WALL_MS = 10_000;
const TARGET = 780;

export default async function threadsHeldOut({ corpus, report }: BenchContext): Promise<void> {
  const levels = largeTestSuite(corpus, "held out");
  const results = await levels.solve(["--threads", "2", "--time-limit", `${2 * WALL_MS}ms`], 2);
  const solved = solvedWithin(results, "wallMs", WALL_MS);
  report({
    work: `The held-out quarter, \`--threads 2\`, ${WALL_MS / 1000} s of wall time`,
    measured: `${solved} of ${results.length}; ${solvedWithin(results, "cpuMs", 2 * WALL_MS)} in twice that CPU time`,
    peer: `soksolv on eight cores (published): ${levels.solvedBySoksolv(WALL_MS)}`,
    target: String(TARGET),
    met: solved >= TARGET,
  });
  report(coresBusy(results));
}
