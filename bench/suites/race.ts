// What a second core gains on one hard level: `--race 2` against one seed, at the same wall time and at the same CPU time.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type BenchContext, type BenchResult, solve, sum } from "../harness.ts";

const COLLECTIONS = ["sokhard", "holland", "sasquatch-5", "sasquatch-6", "grigr-2001"];
const LEVELS = 444;
/** The sample is every seventh level of those collections together. */
const STRIDE = 7;
const LIMIT_MS = 2000;

/** A level that is not solved within the limit counts as the whole limit. */
function describe(results: BenchResult[], limitMs: number): string {
  const solved = results.filter(({ status, cpuMs }) => status === "solved" && cpuMs <= limitMs);
  const seconds = (sum(solved.map(({ cpuMs }) => cpuMs)) + (results.length - solved.length) * limitMs) / 1000;
  return `${solved.length} of ${results.length} solved, ${seconds.toFixed(1)} s`;
}

export default async function race({ corpus, report }: BenchContext): Promise<void> {
  if (availableParallelism() < 2) throw new Error("this suite needs two cores");
  const files = COLLECTIONS.map((name) => join(corpus, "large-test-suite", `${name}.xsb`));
  const positions = Array.from({ length: Math.floor(LEVELS / STRIDE) }, (_, at) => (at + 1) * STRIDE);
  const sample = [...files, "--solver", "auto", "--only", positions.join(",")];
  // The clock never steers a search, so a run with twice the limit also shows what the limit itself would give.
  const alone = await solve([...sample, "--time-limit", `${2 * LIMIT_MS}ms`], 2);
  const raced = await solve([...sample, "--time-limit", `${LIMIT_MS}ms`, "--race", "2"], 2);
  const measured = describe(raced, LIMIT_MS);
  const work = `\`--race 2\`, ${LIMIT_MS / 1000} s a level`;
  report({ work: `${work}, at the same wall time`, measured, peer: `One seed: ${describe(alone, LIMIT_MS)}` });
  report({ work: `${work}, at the same CPU time`, measured, peer: `One seed: ${describe(alone, 2 * LIMIT_MS)}` });
}
