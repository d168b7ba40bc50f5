// Asks `auto` for a solution that refutes a claim. This is the checker's only use of tuned code, and nothing is taken on
// its word: a solution is replayed, and any other answer is ignored.
import { EffortBudget, type Options } from "@solveyard/solver";
import { auto } from "../auto/index.ts";
import { checkSolution } from "../check.ts";
import type { Level } from "../level.ts";

/** Up to about a second. */
const WORK = 4_000_000;
const SEED = 1;

export function findRefutation(level: Level, options: Options, onProgress?: () => void): string | null {
  const budget = new EffortBudget(WORK, onProgress);
  let found: string | undefined;
  const keep = (solution: string): void => {
    found = solution;
  };
  try {
    const claim = auto.solve(level, { budget, options: { circular: options.circular }, seed: SEED, stats: {}, keep });
    if (claim.status === "solved") keep(claim.solution);
  } catch {
    // Whatever stopped the solver, the plain search still has its turn.
  }
  return found !== undefined && checkSolution(level, found, options).valid ? found : null;
}
