// What each part of `auto` is worth: it switches the parts off in turn. The runs are limited and scored by counted effort,
// so the figures are the same on every machine.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { RatioMeter } from "@solveyard/analysis";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { type BenchContext, type BenchResult, isSolved, mean, solve } from "../harness.ts";
import { levelsOf, TUNING_SET } from "../tuning-set.ts";

const EFFORT = 600;
/** A level that is not solved counts as twice the limit, as in PAR-2. */
const UNSOLVED_EFFORT = 2 * EFFORT;
/** A seed is lucky or not on many levels at once, so the whole solver and each reduced one run with the same seeds. */
const SEEDS = 3;
const WHOLE = "nothing";

function partsOfAuto(): readonly string[] {
  const auto = BUILT_IN.find("sokoban")?.solvers.find(({ name }) => name === "auto");
  const without = auto?.options.find(({ name }) => name === "without");
  if (without?.type !== "choice") throw new Error("auto has no option `without`");
  return without.choices.filter((part) => part !== WHOLE);
}

/** By level, the geometric mean of its effort over the runs. */
function effortsOf(runs: BenchResult[][]): number[] {
  const logEffortOf = (result: BenchResult): number =>
    Math.log(isSolved(result) ? Number(result.stats.effort) : UNSOLVED_EFFORT);
  return runs[0].map((_, level) => Math.exp(mean(runs.map((run) => logEffortOf(run[level])))));
}

function describeSolved(runs: BenchResult[][]): string {
  return `${mean(runs.map((run) => run.filter(isSolved).length)).toFixed(1)} of ${runs[0].length}`;
}

/** The geometric mean of the levels' ratios, with the 95% interval of the paired t-test. */
function describeRatio(pairs: [whole: number, reduced: number][]): string {
  const meter = new RatioMeter(1);
  for (const [whole, reduced] of pairs) meter.add(whole, reduced);
  const ratio = meter.ratio();
  return `${meter.mean.toFixed(2)} (${ratio?.low?.toFixed(2)} to ${ratio?.high?.toFixed(2)})`;
}

export default async function parts({ corpus, jobs, size = SEEDS, scratch, report }: BenchContext): Promise<void> {
  const levels = Object.entries(TUNING_SET).flatMap(([group, selection]) =>
    levelsOf(corpus, selection).map((text) => ({ group, text })),
  );
  const file = join(scratch, "tuning-set.xsb");
  writeFileSync(file, levels.map(({ text }) => text).join("\n"));
  const runWithout = async (part: string): Promise<BenchResult[][]> => {
    const flags = ["--solver", "auto", "--option", `effort=${EFFORT}`, "--option", `without=${part}`];
    const runs: BenchResult[][] = [];
    for (let seed = 1; seed <= size; seed++) {
      const results = await solve([file, ...flags, "--time-limit", "5m", "--seed", String(seed)], jobs);
      runs.push(results.toSorted((one, other) => one.index - other.index));
    }
    return runs;
  };
  const whole = await runWithout(WHOLE);
  const wholeEfforts = effortsOf(whole);
  report({ work: "The whole solver", measured: describeSolved(whole) });
  for (const part of partsOfAuto()) {
    const runs = await runWithout(part);
    const pairs = effortsOf(runs).map((effort, at): [number, number] => [wholeEfforts[at], effort]);
    const groups = Object.keys(TUNING_SET).map(
      (group) => `${group} ${describeRatio(pairs.filter((_, at) => levels[at].group === group))}`,
    );
    report({
      work: `Without \`${part}\``,
      measured: `${describeSolved(runs)}; effort ${describeRatio(pairs)}; ${groups.join(", ")}`,
    });
  }
}
