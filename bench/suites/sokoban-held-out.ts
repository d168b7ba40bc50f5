// The solver `auto` on the held-out quarter of the Large Test Suite. Do not study or tune on these levels; only count them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { type BenchContext, solve, sum } from "../harness.ts";

/** A level is held out if its number in its file divides by this. */
const STRIDE = 4;
const TARGET = 752;

type Recorded = Record<"file" | "levels" | "festival_held_out", string>;

/** Positions count through all the files together. */
function heldOutPositions(collections: Recorded[]): number[] {
  const numbers = collections.flatMap(({ levels }) => Array.from({ length: Number(levels) }, (_, at) => at + 1));
  return numbers.flatMap((number, at) => (number % STRIDE === 0 ? [at + 1] : []));
}

export default async function heldOut({ corpus, jobs, report }: BenchContext): Promise<void> {
  const collections = parse<Recorded>(readFileSync(join(corpus, "../baselines/large-test-suite.csv")), {
    columns: true,
  });
  const files = collections.map(({ file }) => join(corpus, "large-test-suite", file));
  const only = heldOutPositions(collections).join();
  const results = await solve([...files, "--only", only, "--solver", "auto", "--time-limit", "10s"], jobs);
  for (const { file, index, status, message } of results) {
    if (index % STRIDE !== 0) throw new Error(`${file} does not have the recorded number of levels`);
    // Every level here can be solved, so any other answer than giving up is a fault.
    if (status !== "solved" && status !== "gave-up") throw new Error(`${file}, level ${index}: ${message ?? status}`);
  }
  const solved = results.filter(({ status }) => status === "solved").length;
  report({
    work: "The held-out quarter of the Large Test Suite, solved in 10 s a level",
    measured: `${solved} of ${results.length}`,
    peer: `Festival (recorded): ${sum(collections.map((row) => Number(row.festival_held_out)))}`,
    target: String(TARGET),
    met: solved >= TARGET,
  });
}
