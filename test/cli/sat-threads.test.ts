// `cdcl` on the runner's threads.
import { expect, test } from "vitest";
import { printFormula } from "../../packages/kinds/sat/src/formula.ts";
import { formulaOf, pigeonholes, plainClauses } from "../../packages/kinds/sat/src/testing/formulas.ts";
import { Random } from "../../packages/solver/src/index.ts";
import { jsonLines, solveyard } from "../support/command.ts";

async function solve(formula, ...flags) {
  const args = ["solve", "-", "--json", "--jobs", "1", "--option", "proof=true", ...flags];
  return jsonLines((await solveyard(args, { input: printFormula(formula) })).stdout);
}

const RANDOM = formulaOf(
  230,
  plainClauses(new Random(1), 230, 1040, () => 3),
);

test.each([
  ["by clause learning", pigeonholes(9, 8), "3"],
  ["by lookahead", RANDOM, "2"],
])("a refutation %s repeats exactly, and its proof checks", async (_, formula, threads) => {
  const [first, second] = await solve(formula, "--threads", threads, "--repeats", "2");
  expect(first).toMatchObject({ status: "unsolvable", proofChecked: true });
  // The counters are one thread's, and `explored` is that of all.
  expect(first.explored).toBeGreaterThan(first.stats.decisions);
  expect(second).toMatchObject({ explored: first.explored, stats: first.stats, proofChecked: true });
});

test.each([
  ["time", "--time-limit", "500ms"],
  ["states", "--state-limit", "30000"],
  ["memory", "--memory-limit", "2MB"],
])("the %s limit stops all threads", async (limit, ...flags) => {
  const results = await solve(pigeonholes(20, 19), "--threads", "2", ...flags);
  expect(results).toMatchObject([{ status: "gave-up", limit, backstop: false }]);
});
