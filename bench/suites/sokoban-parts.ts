// What each part of `auto` is worth: one of Solveyard's own experiments switches the parts off in turn. It limits and
// scores the runs by counted effort, so its figures are the same on every machine.
import { createReadStream, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import type { Experiment, Result } from "@solveyard/contracts";
import { streamedValues } from "@solveyard/intake/stream";
import { type BenchContext, type BenchResult, isSolved, mean } from "../harness.ts";
import { onRig, timeCommand } from "../platform/rig.ts";
import { levelsOf, TUNING_SET } from "../tuning-set.ts";

const EFFORT = 600;
/** A level that is not solved counts as twice the limit, as in PAR-2. */
const UNSOLVED_EFFORT = 2 * EFFORT;
/** The whole solver runs with this many seeds. Their spread shows how much of a difference is luck. */
const SEEDS = 3;
const WHOLE = "nothing";

type Measured = BenchResult & Pick<Result, "options" | "seed">;

function partsOfAuto(): readonly string[] {
  const auto = BUILT_IN.find("sokoban")?.solvers.find(({ name }) => name === "auto");
  const without = auto?.options.find(({ name }) => name === "without");
  if (without?.type !== "choice") throw new Error("auto has no option `without`");
  return without.choices.filter((part) => part !== WHOLE);
}

/** Runs an experiment to its end, and gives the results of each run in the order of the levels. */
async function experiment(url: string, file: string, flags: string[]): Promise<Measured[][]> {
  const output = `${file}.json`;
  const settings = ["--solver", "auto", "--option", `effort=${EFFORT}`, "--time-limit", "5m", ...flags];
  await timeCommand(["submit", file, ...settings, "--wait", "--json", "--url", url], output);
  const { runIds }: Experiment = JSON.parse(readFileSync(output, "utf8"));
  const runs: Measured[][] = [];
  for (const id of runIds) {
    await timeCommand(["results", id, "--json", "--url", url], output);
    const results: Measured[] = [];
    for await (const result of streamedValues<Measured>(createReadStream(output))) results.push(result);
    runs.push(results);
  }
  return runs;
}

function logEffortOf(result: Measured): number {
  return Math.log(isSolved(result) ? Number(result.stats.effort) : UNSOLVED_EFFORT);
}

export default async function parts({ corpus, scratch, report }: BenchContext): Promise<void> {
  const levels = Object.entries(TUNING_SET).flatMap(([group, selection]) =>
    levelsOf(corpus, selection).map((text) => ({ group, text })),
  );
  const file = join(scratch, "tuning-set.xsb");
  writeFileSync(file, levels.map(({ text }) => text).join("\n"));
  const [whole, reduced] = await onRig("embedded", async ({ api }) => [
    await experiment(api.url, file, ["--seeds", String(SEEDS)]),
    await experiment(api.url, file, ["--sweep", `without=${partsOfAuto().join()}`]),
  ]);
  /** The geometric mean of a run's effort on some levels, as a multiple of the whole solver's over all its seeds. */
  const costOf = (run: Measured[], group?: string): string => {
    const isCounted = (_: Measured, at: number): boolean => group === undefined || levels[at].group === group;
    const logMean = (results: Measured[]): number => mean(results.filter(isCounted).map(logEffortOf));
    return Math.exp(logMean(run) - mean(whole.map(logMean))).toFixed(2);
  };
  for (const run of [...whole, ...reduced]) {
    const { options, seed } = run[0];
    const solved = run.filter(isSolved).length;
    const groups = Object.keys(TUNING_SET).map((group) => `${group} ${costOf(run, group)}`);
    report({
      work: options?.without === WHOLE ? `The whole solver, seed ${seed}` : `Without \`${options?.without}\``,
      measured: `${solved} of ${run.length}; effort ${costOf(run)} (${groups.join(", ")})`,
    });
  }
}
