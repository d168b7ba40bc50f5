// The solver `auto` on the Large Test Suite, beside soksolv. The held-out quarter comes first, and no level is named.
import type { BenchContext, BenchResult, Figure } from "../harness.ts";
import { type LargeTestSuite, largeTestSuite } from "../large-test-suite.ts";
import { solvedWithin } from "../two-cores.ts";

const SHORT_MS = 1000;
const LIMIT_MS = 10_000;
const TARGETS = { heldOutShort: 700, heldOut: 770, all: 3110 };

interface Pass {
  levels: LargeTestSuite;
  results: BenchResult[];
}

/** The clock never steers a search, so one pass also shows what any shorter limit would give. */
function figureOf(name: string, passes: Pass[], limitMs: number, target?: number): Figure {
  const results = passes.flatMap((pass) => pass.results);
  const solved = solvedWithin(results, "cpuMs", limitMs);
  const bySoksolv = passes.reduce((count, { levels }) => count + levels.solvedBySoksolv(limitMs), 0);
  return {
    work: `${name}, solved in ${limitMs / 1000} s a level`,
    measured: `${solved} of ${results.length}`,
    peer: `soksolv on eight cores (published): ${bySoksolv}`,
    ...(target !== undefined && { target: String(target), met: solved >= target }),
  };
}

export default async function large({ corpus, jobs, report }: BenchContext): Promise<void> {
  const pass = async (levels: LargeTestSuite): Promise<Pass> => ({
    levels,
    results: await levels.solve(["--time-limit", `${LIMIT_MS}ms`], jobs),
  });
  const heldOut = await pass(largeTestSuite(corpus, "held out"));
  report(figureOf("The held-out quarter", [heldOut], SHORT_MS, TARGETS.heldOutShort));
  report(figureOf("The held-out quarter", [heldOut], LIMIT_MS, TARGETS.heldOut));
  const tuned = await pass(largeTestSuite(corpus, "tuned on"));
  report(figureOf("All levels", [heldOut, tuned], SHORT_MS));
  report(figureOf("All levels", [heldOut, tuned], LIMIT_MS, TARGETS.all));
}
