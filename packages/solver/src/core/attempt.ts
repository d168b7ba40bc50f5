import { Budget, BudgetSpent, type Limit, type Limits, NO_LIMITS } from "./budget.ts";
import type { Answer, Kind, Measure, Solver, Stats } from "./kind.ts";
import { type Options, resolveOptions } from "./options.ts";

export const DEFAULT_SEED = 1;

/** How one attempt at a puzzle ended, after the checker has had its say. */
export interface Outcome extends Record<Measure, number | null> {
  status: "solved" | "unsolvable" | "gave-up" | "error";
  limit: Limit | null;
  message: string | null;
  solution: string | null;
  optimal: Measure | null;
  explored: number | null;
  wallMs: number;
  cpuMs: number;
  peakBytes: number | null;
  stats: Stats;
}

export interface AttemptSettings {
  limits?: Partial<Limits>;
  options?: Options;
  seed?: number;
  /** CPU milliseconds used so far. The wall clock stands in without it. */
  clockMs?: () => number;
}

/** An outcome with no answer and no measurements, but for those given. */
export function outcome(fields: Pick<Outcome, "status"> & Partial<Outcome>): Outcome {
  return {
    limit: null,
    message: null,
    solution: null,
    moves: null,
    pushes: null,
    steps: null,
    optimal: null,
    explored: null,
    wallMs: 0,
    cpuMs: 0,
    peakBytes: null,
    stats: {},
    ...fields,
  };
}

/** The one judge: no answer becomes `solved` without passing through here. */
export function judge<Puzzle>(kind: Kind<Puzzle>, puzzle: Puzzle, answer: Answer, options: Options): Outcome {
  if (answer.status !== "solved") return outcome({ status: answer.status });
  const verdict = kind.check(puzzle, answer.solution, options);
  if (!verdict.valid) {
    return outcome({ status: "error", message: `the checker rejected the solution: ${verdict.message}` });
  }
  return outcome({
    status: "solved",
    solution: answer.solution,
    moves: verdict.moves ?? null,
    pushes: verdict.pushes ?? null,
    steps: verdict.steps ?? null,
    optimal: answer.optimal ?? null,
  });
}

function stoppedBy(error: unknown): Outcome {
  if (error instanceof BudgetSpent) return outcome({ status: "gave-up", limit: error.limit });
  return outcome({ status: "error", message: `the solver failed: ${error instanceof Error ? error.message : error}` });
}

/** Runs a solver on a puzzle within limits, times it, and checks its answer. */
export function attempt<Puzzle>(
  kind: Kind<Puzzle>,
  solver: Solver<Puzzle>,
  puzzle: Puzzle,
  settings: AttemptSettings = {},
): Outcome {
  const resolved = resolveOptions(solver.options, settings.options ?? {});
  if ("message" in resolved) return outcome({ status: "error", message: resolved.message });
  const { options } = resolved;
  const stats: Stats = {};
  const wallStart = performance.now();
  const budget = new Budget({ ...NO_LIMITS, ...settings.limits }, settings.clockMs);
  let answer: Answer | null = null;
  let failure: unknown;
  try {
    answer = solver.solve(puzzle, { budget, options, seed: settings.seed ?? DEFAULT_SEED, stats });
  } catch (error) {
    failure = error;
  }
  const cpuMs = budget.elapsedMs;
  const wallMs = performance.now() - wallStart;
  const measured = { explored: budget.explored, wallMs, cpuMs, peakBytes: budget.peakBytes, stats };
  if (answer === null) return { ...stoppedBy(failure), ...measured };
  if (cpuMs > budget.limits.timeMs) return outcome({ status: "gave-up", limit: "time", ...measured });
  return { ...judge(kind, puzzle, answer, options), ...measured };
}
