// Compares `cdcl` with the installed SAT solvers on formulas from the SAT competitions, and measures threads and proofs.
import { basename, join } from "node:path";
import { LIMIT_SECONDS, par2, reportThreads, summary } from "../formulas/measures.ts";
import { type BenchContext, type BenchResult, secondsFor, solve } from "../harness.ts";
import { isWrong } from "../judging.ts";
import { cpuSeconds, installedPeers, readExpected } from "./sat.ts";

const FOLDER = "sat-competition";
const MAX_RATIO = 0.6;
const MAX_PROOF_RATIO = 1.25;
/** No setting of `cdcl` was chosen by its results on these. */
const HELD_OUT = /^(?:AProVE09-(?:01|08|11|12|19|25)|een-tip|manol-pipe-f6b|q_query_3_l39)/;

function heldOut(results: BenchResult[]): BenchResult[] {
  return results.filter(({ file }) => HELD_OUT.test(basename(file)));
}

export default async function satCompetition({ corpus, jobs, report }: BenchContext): Promise<void> {
  const expected = readExpected(join(corpus, FOLDER));
  const run = (names: string[], flags: string[], seconds = LIMIT_SECONDS): Promise<BenchResult[]> =>
    solve([...names.map((name) => join(corpus, FOLDER, name)), ...flags, "--time-limit", `${seconds}s`], jobs);
  const names = [...expected.keys()];

  const ours = await run(names, ["--solver", "cdcl"]);
  const right = ours.filter(({ status }, at) => status === expected.get(names[at])).length;
  report({
    work: `Competition formulas decided as expected, \`cdcl\`, ${LIMIT_SECONDS} s each`,
    measured: `${right} of ${names.length}`,
    target: "all",
    met: right === names.length,
    wrong: ours.some(({ status }, at) => isWrong(status, expected.get(names[at]))),
  });

  const peers = installedPeers();
  if (!peers.some(({ name }) => name === "minisat")) {
    report({ work: "PAR-2 beside minisat's", measured: summary(ours), peer: "minisat is not installed" });
  }
  for (const { name, flags } of peers) {
    const theirs = await run(names, flags);
    report({
      work: `PAR-2 beside ${name}'s`,
      measured: summary(ours),
      peer: `${name}: ${summary(theirs)}`,
      ...(name === "minisat" && { target: `at most ${MAX_RATIO} of it`, met: par2(ours) <= MAX_RATIO * par2(theirs) }),
    });
    report({
      work: "The same, held-out formulas alone",
      measured: summary(heldOut(ours)),
      peer: `${name}: ${summary(heldOut(theirs))}`,
    });
  }

  await reportThreads(ours, report);

  const refuted = ours.filter(({ status }) => status === "unsolvable");
  const refutedNames = names.filter((_, at) => ours[at].status === "unsolvable");
  let proven: BenchResult[] = [];
  const seconds = await secondsFor(async () => {
    proven = await run(refutedNames, ["--solver", "cdcl", "--option", "proof=true"], 2 * LIMIT_SECONDS);
  });
  const checked = proven.filter(({ proofChecked }) => proofChecked).length;
  report({
    work: "Unsatisfiable formulas with a checked proof",
    measured: `${checked} of ${refuted.length}; solving and checking took ${seconds.toFixed(1)} s`,
    target: "all",
    met: checked === refuted.length,
    wrong: proven.some(({ status }) => isWrong(status, "unsolvable")),
  });
  const ratio = cpuSeconds(proven) / cpuSeconds(refuted);
  report({
    work: "CPU time of the search with a proof, over that without",
    measured: ratio.toFixed(2),
    target: `at most ${MAX_PROOF_RATIO}`,
    met: ratio <= MAX_PROOF_RATIO,
  });
}
