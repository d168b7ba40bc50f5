// What threads gain for `auto`, by counted effort. The figures are the same on every machine, so two cores can measure eight.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BenchContext, type BenchResult, isSolved, mean, solve } from "../harness.ts";
import { levelsOf, TUNING_SET } from "../tuning-set.ts";

const THREADS = [1, 2, 4, 8];
/** For all threads together. A level that is not solved counts as twice this, as in PAR-2. */
const EFFORT = 1500;

function meanEffort(results: BenchResult[]): number {
  return Math.exp(mean(results.map((result) => Math.log(isSolved(result) ? Number(result.stats.effort) : 2 * EFFORT))));
}

export default async function threadsEffort({ corpus, scratch, jobs, report }: BenchContext): Promise<void> {
  const file = join(scratch, "tuning-set.xsb");
  const levels = Object.values(TUNING_SET).flatMap((selection) => levelsOf(corpus, selection));
  writeFileSync(file, levels.join("\n"));
  const settings = ["--solver", "auto", "--option", `effort=${EFFORT}`, "--time-limit", "5m"];
  for (const threads of THREADS) {
    const results = await solve([file, ...settings, "--threads", String(threads)], jobs);
    const effort = meanEffort(results);
    report({
      work: `\`--threads ${threads}\`, ${EFFORT} units of effort in all`,
      measured: `${results.filter(isSolved).length} of ${results.length}; effort ${effort.toFixed(0)}, or ${(effort / threads).toFixed(0)} a thread`,
    });
  }
}
