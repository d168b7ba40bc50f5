// The solver `auto` on the Large Test Suite, with its held-out quarter counted apart. It names no held-out level.
import { basename, join } from "node:path";
import { type BenchContext, type BenchResult, isSolved, readTable, solve, sum } from "../harness.ts";
import { HELD_OUT_STRIDE } from "../tuning-set.ts";

const TARGET = 3030;
const HELD_OUT_TARGET = 752;
/** Published by its author, from another machine. */
const SOKOLUTION = 2990;

const RECORDED = ["file", "levels", "solveyard", "solveyard_held_out", "festival_held_out"] as const;

function describe(results: BenchResult[]): string {
  return `${results.filter(isSolved).length} of ${results.length}`;
}

export default async function large({ corpus, jobs, report }: BenchContext): Promise<void> {
  const collections = readTable(join(corpus, "../baselines/large-test-suite.csv"), RECORDED);
  const recorded = (column: (typeof RECORDED)[number]): number => sum(collections.map((row) => Number(row[column])));
  const files = collections.map(({ file }) => join(corpus, "large-test-suite", file));
  const all = await solve([...files, "--solver", "auto", "--time-limit", "10s"], jobs);
  for (const { file, levels, solveyard } of collections) {
    const results = all.filter((result) => basename(result.file) === file);
    if (results.length !== Number(levels)) throw new Error(`${file} does not have the recorded number of levels`);
    report({ work: file, measured: describe(results), peer: `Solveyard 0.1.0 (recorded): ${solveyard}` });
  }
  report({
    work: "The Large Test Suite, solved in 10 s a level",
    measured: describe(all),
    peer: `Sokolution (published): ${SOKOLUTION}; Solveyard 0.1.0 (recorded): ${recorded("solveyard")}`,
    target: String(TARGET),
    met: all.filter(isSolved).length >= TARGET,
  });
  const heldOut = all.filter(({ index }) => index % HELD_OUT_STRIDE === 0);
  report({
    work: "Its held-out quarter",
    measured: describe(heldOut),
    peer: `Festival (recorded): ${recorded("festival_held_out")}; Solveyard 0.1.0 (recorded): ${recorded("solveyard_held_out")}`,
    target: String(HELD_OUT_TARGET),
    met: heldOut.filter(isSolved).length >= HELD_OUT_TARGET,
  });
}
