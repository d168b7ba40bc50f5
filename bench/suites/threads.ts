// What a second core gains on one hard level: `--threads 2` and `--race 2` against one thread. It needs two idle cores.
import { join } from "node:path";
import { type BenchContext, type BenchResult, solve } from "../harness.ts";
import { coresBusy, solvedWithin } from "../two-cores.ts";

const COLLECTIONS = ["sokhard", "holland", "sasquatch-5", "sasquatch-6", "grigr-2001"];
const LEVELS = 444;
/** The sample is every seventh level of those collections together. */
const STRIDE = 7;
const WALL_MS = 2000;
const CPU_MS = 2 * WALL_MS;

export default async function threads({ corpus, report }: BenchContext): Promise<void> {
  const files = COLLECTIONS.map((name) => join(corpus, "large-test-suite", `${name}.xsb`));
  const positions = Array.from({ length: Math.floor(LEVELS / STRIDE) }, (_, at) => (at + 1) * STRIDE);
  const run = (limitMs: number, ...flags: string[]): Promise<BenchResult[]> =>
    solve([...files, "--solver", "auto", "--only", positions.join(","), "--time-limit", `${limitMs}ms`, ...flags], 2);
  // The clock never steers a search, so a run also shows what any shorter limit would give.
  const alone = await run(CPU_MS);
  const together = await run(CPU_MS, "--threads", "2");
  const raced = await run(WALL_MS, "--race", "2");
  const of = (solved: number): string => `${solved} of ${positions.length}`;
  const inWallTime = (results: BenchResult[]): string => of(solvedWithin(results, "wallMs", WALL_MS));
  const [oneThread, twoThreads] = [alone, together].map((results) => solvedWithin(results, "cpuMs", CPU_MS));
  report({
    work: `\`--threads 2\`, ${WALL_MS / 1000} s of wall time`,
    measured: inWallTime(together),
    peer: `One thread: ${inWallTime(alone)}; \`--race 2\`: ${inWallTime(raced)}`,
  });
  report({
    work: `\`--threads 2\`, ${CPU_MS / 1000} s of CPU time`,
    measured: of(twoThreads),
    peer: `One thread: ${of(oneThread)}`,
    target: "As many",
    met: twoThreads >= oneThread,
  });
  report(coresBusy(together));
}
