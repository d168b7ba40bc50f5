// Compares `cdcl` with the installed SAT solvers on SATLIB, and checks that `dpll` gives no wrong answer there.
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { isInstalled, loadExternalSolvers } from "@solveyard/runner";
import { type BenchContext, type BenchResult, readTable, solve, sum } from "../harness.ts";
import { isWrong } from "../judging.ts";

const PEERS_FILE = fileURLToPath(new URL("../../examples/solvers/solvers.json", import.meta.url));
const TARGET_RATIO = 0.1;
const TIME_LIMIT = "120s";
const BASELINE_TIME_LIMIT = "500ms";

/** The SAT solvers of the example configuration that this machine has, with the flags that choose each. */
export function installedPeers(): { name: string; flags: string[] }[] {
  return loadExternalSolvers(BUILT_IN, PEERS_FILE)
    .filter((solver) => solver.kind === "sat" && isInstalled(solver))
    .map(({ name }) => ({ name, flags: ["--solvers", PEERS_FILE, "--solver", name] }));
}

export function cpuSeconds(results: BenchResult[]): number {
  return sum(results.map((result) => result.cpuMs)) / 1000;
}

/** Each formula's status, by file name. */
export function readExpected(folder: string): Map<string, string> {
  const rows = readTable(join(folder, "expected.csv"), ["file", "status"]);
  return new Map(rows.map(({ file, status }) => [basename(file), status]));
}

export default async function sat({ corpus, jobs, report }: BenchContext): Promise<void> {
  const expected = readExpected(join(corpus, "sat"));
  const files = [...expected.keys()].map((name) => join(corpus, "sat", name));
  const run = (flags: string[], limit = TIME_LIMIT): Promise<BenchResult[]> =>
    solve([...files, ...flags, "--time-limit", limit], jobs);
  const right = (results: BenchResult[]): number =>
    results.filter(({ file, status }) => expected.get(basename(file)) === status).length;
  const countWrong = (results: BenchResult[]): number =>
    results.filter(({ file, status }) => isWrong(status, expected.get(basename(file)))).length;

  const ours = await run(["--solver", "cdcl"]);
  report({
    work: "SATLIB formulas decided as expected, `cdcl`",
    measured: `${right(ours)} of ${files.length} in ${cpuSeconds(ours).toFixed(1)} s`,
    target: "all",
    met: right(ours) === files.length,
    wrong: countWrong(ours) > 0,
  });

  const alone = await run(["--solver", "cdcl", "--option", "assist=false"]);
  report({
    work: "The same, clause learning alone (`assist=false`)",
    measured: `${right(alone)} of ${files.length} in ${cpuSeconds(alone).toFixed(1)} s`,
    wrong: countWrong(alone) > 0,
  });

  const peers = installedPeers();
  if (!peers.some(({ name }) => name === "minisat")) {
    report({ work: "CPU time over minisat's", measured: "not measured", peer: "minisat is not installed" });
  }
  for (const { name, flags } of peers) {
    const theirs = await run(flags);
    const ratio = cpuSeconds(ours) / cpuSeconds(theirs);
    report({
      work: `CPU time over ${name}'s`,
      measured: ratio.toFixed(2),
      peer: `${name}: ${right(theirs)} of ${files.length} in ${cpuSeconds(theirs).toFixed(1)} s`,
      ...(name === "minisat" && { target: `at most ${TARGET_RATIO}`, met: ratio <= TARGET_RATIO }),
    });
  }

  const baseline = await run(["--solver", "dpll"], BASELINE_TIME_LIMIT);
  const wrong = countWrong(baseline);
  report({
    work: `The same, \`dpll\`, ${BASELINE_TIME_LIMIT} each`,
    measured: `${right(baseline)} of ${files.length}, ${wrong} wrong`,
    target: "none wrong",
    met: wrong === 0,
    wrong: wrong > 0,
  });
}
