// Runs one solver on one puzzle, and has its claim checked.
import { Budget, BudgetSpent, type Limit, type Limits, NO_LIMITS } from "./budget.ts";
import { type Backing, judge } from "./judge.ts";
import type { Kind } from "./kind.ts";
import { type Options, resolveOptions } from "./options.ts";
import { type AttemptResult, outcome } from "./outcome.ts";
import { type ProofStore, proofInMemory } from "./proof.ts";
import type { Solver, SolverClaim, Stats } from "./solver.ts";

export const DEFAULT_SEED = 1;

export interface AttemptSettings {
  limits?: Partial<Limits>;
  options?: Options;
  seed?: number;
  /** CPU milliseconds used so far. The wall clock stands in without it. */
  clockMs?: () => number;
  /** A known solution, for a solver that improves one. It is passed over if it does not solve the puzzle. */
  start?: string | undefined;
  /** Hears of each better solution that the solver finds on its way. These are not checked yet. */
  onKeep?(claim: SolverClaim, soFar: Pick<AttemptResult, "explored" | "peakBytes" | "stats">): void;
  /** Is given a function that tells how far the search has come, which `clockMs` may call. */
  onStart?(peek: () => { explored: number; stats: Stats }): void;
  /** Hears that the search is over, and that the checker is testing its `unsolvable`. */
  onCheck?: Backing["onCheck"];
  /** Where a proof goes, if the options ask for one. By default it is held in memory. */
  proof?: ProofStore | undefined;
}

/** A coarse clock may see no time pass, but a result with none means that its solver was never run. */
const LEAST_CPU_MS = 0.001;

function stoppedBy(error: unknown): AttemptResult {
  if (error instanceof BudgetSpent) return outcome({ status: "gave-up", limit: error.limit });
  return outcome({ status: "error", message: `the solver failed: ${error instanceof Error ? error.message : error}` });
}

/** A search that has ended, and whose claim has not been checked yet. */
export interface Search {
  cpuMs: number;
  /** The limit that ended it, if one did. */
  limit: Limit | null;
  judge(): AttemptResult;
}

function withoutClaim(result: AttemptResult): Search {
  return { cpuMs: result.cpuMs, limit: result.limit, judge: () => result };
}

/** Runs a solver on a puzzle within limits, and times it. */
export function search<Puzzle>(
  kind: Kind<Puzzle>,
  solver: Solver<Puzzle>,
  puzzle: Puzzle,
  settings: AttemptSettings = {},
): Search {
  const resolved = resolveOptions(solver.options, settings.options ?? {});
  if ("message" in resolved) return withoutClaim(outcome({ status: "error", message: resolved.message }));
  const { options } = resolved;
  const stats: Stats = {};
  const seed = settings.seed ?? DEFAULT_SEED;
  const proof = solver.writesProof?.(options) ? (settings.proof ?? proofInMemory()) : undefined;
  const startIsGood = settings.start !== undefined && kind.check(puzzle, settings.start, options).valid;
  const start = startIsGood ? settings.start : undefined;
  let kept: SolverClaim | null = null;
  const keep = (solution: string, status: "solved" | "gave-up" = "solved"): void => {
    const latest: SolverClaim = { status, solution };
    kept = latest;
    settings.onKeep?.(latest, { explored: budget.explored, peakBytes: budget.peakBytes, stats });
  };
  const wallStart = performance.now();
  const budget = new Budget({ ...NO_LIMITS, ...settings.limits }, settings.clockMs);
  let describe: (() => Stats) | undefined;
  const describeWith = (given: () => Stats): void => {
    describe = given;
  };
  settings.onStart?.(() => ({ explored: budget.explored, stats: { ...stats, ...describe?.() } }));
  let claim: SolverClaim | null = null;
  let failure: unknown;
  try {
    claim = solver.solve(puzzle, { budget, options, seed, stats, start, keep, describeWith, proof });
  } catch (error) {
    failure = error;
  }
  // It holds on to the search's tables, which the check has no use for.
  describe = undefined;
  const cpuMs = Math.max(budget.elapsedMs, LEAST_CPU_MS);
  budget.isOver = true;
  const wallMs = performance.now() - wallStart;
  const measured = { explored: budget.explored, wallMs, cpuMs, peakBytes: budget.peakBytes, stats };
  if (claim !== null && cpuMs > budget.limits.timeMs) [claim, failure] = [null, new BudgetSpent("time")];
  if (failure instanceof BudgetSpent) claim = kept;
  if (claim === null) return withoutClaim({ ...stoppedBy(failure), ...measured });
  const said = claim;
  const limit = failure instanceof BudgetSpent ? failure.limit : null;
  const onCheck = (unconfirmed: AttemptResult): void => settings.onCheck?.(Object.assign(unconfirmed, measured));
  return {
    cpuMs,
    limit,
    judge(): AttemptResult {
      const result = judge(kind, puzzle, said, options, { word: "searched", proof: proof?.read(), onCheck });
      if (result.status === "gave-up") result.limit = limit;
      return Object.assign(result, measured);
    },
  };
}

/** Runs a solver on a puzzle within limits, times it, and checks its answer outside those limits. */
export function attempt<Puzzle>(
  kind: Kind<Puzzle>,
  solver: Solver<Puzzle>,
  puzzle: Puzzle,
  settings: AttemptSettings = {},
): AttemptResult & Record<string, unknown> {
  const result: AttemptResult & Record<string, unknown> = { ...search(kind, solver, puzzle, settings).judge() };
  for (const measure of kind.measures ?? []) result[measure] ??= null;
  return result;
}
