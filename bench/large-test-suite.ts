// The Large Test Suite, split into the levels that are held out and those that are not, with soksolv's published times.
import { join } from "node:path";
import { type BenchResult, readTable, solve } from "./harness.ts";
import { HELD_OUT_STRIDE } from "./tuning-set.ts";

export interface LargeTestSuite {
  /** Runs `auto` on these levels alone. */
  solve(flags: string[], jobs: number): Promise<BenchResult[]>;
  /** How many of them soksolv solved on eight cores, within a wall time of at least a second. */
  solvedBySoksolv(limitMs: number): number;
}

export function largeTestSuite(corpus: string, part: "held out" | "tuned on"): LargeTestSuite {
  const isInPart = (number: number): boolean => (number % HELD_OUT_STRIDE === 0) === (part === "held out");
  const collections = readTable(join(corpus, "../baselines/large-test-suite.csv"), ["file", "levels"]);
  const files = collections.map(({ file }) => join(corpus, "large-test-suite", file));
  const positions = collections
    .flatMap(({ levels }) => Array.from({ length: Number(levels) }, (_, at) => at + 1))
    .flatMap((number, at) => (isInPart(number) ? [at + 1] : []));
  // The table lists only the levels that took soksolv more than a second. Those that it failed have no time.
  const slowMs = readTable(join(corpus, "../baselines/soksolv.csv"), ["level", "seconds"])
    .filter(({ level }) => isInPart(Number(level)))
    .map(({ seconds }) => (seconds ? 1000 * Number(seconds) : Infinity));
  return {
    solve: (flags, jobs) => solve([...files, "--solver", "auto", "--only", positions.join(","), ...flags], jobs),
    solvedBySoksolv: (limitMs) => positions.length - slowMs.filter((ms) => ms > limitMs).length,
  };
}
