// Runs one solver on one puzzle, and has its claim checked. Every answer that Solveyard gives passes through this file.
import { Budget, BudgetSpent, type Limit, type Limits, NO_LIMITS } from "./budget.ts";
import type { Kind, Measure, SolutionCheck } from "./kind.ts";
import { type Options, resolveOptions } from "./options.ts";
import { type ProofStore, proofInMemory } from "./proof.ts";
import type { Solver, SolverClaim, Stats } from "./solver.ts";

export const DEFAULT_SEED = 1;

/** How one attempt at a puzzle ended, after the checker has had its say. */
export interface AttemptResult extends Record<Measure, number | null> {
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
  /** Present, and true, when an `unsolvable` came with a proof that the checker accepted. */
  proofChecked?: boolean;
}

export interface AttemptSettings {
  limits?: Partial<Limits>;
  options?: Options;
  seed?: number;
  /** CPU milliseconds used so far. The wall clock stands in without it. */
  clockMs?: () => number;
  /** A known solution, for a solver that improves one. It is passed over if it does not solve the puzzle. */
  start?: string | undefined;
  /** Hears of each better solution that the solver finds on its way. These are not checked yet. */
  onKeep?(solution: string, soFar: Pick<AttemptResult, "explored" | "peakBytes" | "stats">): void;
  /** Where a proof goes, if the options ask for one. By default it is held in memory. */
  proof?: ProofStore | undefined;
}

/** A result with no answer and no measurements, but for those given. */
export function outcome(fields: Pick<AttemptResult, "status"> & Partial<AttemptResult>): AttemptResult {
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

function lengthsOf(kind: Pick<Kind, "measures">, check: SolutionCheck): Partial<AttemptResult> {
  const { moves = null, pushes = null, steps = null } = check;
  const lengths = { moves, pushes, steps };
  for (const measure of kind.measures ?? []) lengths[measure] = check[measure] ?? null;
  return lengths;
}

function judgeProof<Puzzle>(kind: Kind<Puzzle>, puzzle: Puzzle, proof: Iterable<Uint8Array>): AttemptResult {
  const check = kind.checkProof?.(puzzle, proof) ?? { valid: false, message: `${kind.label} has no proofs` };
  if (check.valid) return outcome({ status: "unsolvable", proofChecked: true });
  return outcome({ status: "error", message: `the checker rejected the proof: ${check.message}` });
}

/** The one judge: no claim becomes `solved`, and no proof counts, without passing through here. */
export function judge<Puzzle>(
  kind: Kind<Puzzle>,
  puzzle: Puzzle,
  claim: SolverClaim,
  options: Options,
  proof?: Iterable<Uint8Array>,
): AttemptResult {
  if (claim.status === "unsolvable" && proof) return judgeProof(kind, puzzle, proof);
  if (claim.status !== "solved") return outcome({ status: claim.status });
  const check = kind.check(puzzle, claim.solution, options);
  if (!check.valid) return outcome({ status: "error", message: `the checker rejected the solution: ${check.message}` });
  const optimal = claim.optimal ?? null;
  return outcome({ status: "solved", solution: claim.solution, ...lengthsOf(kind, check), optimal });
}

function stoppedBy(error: unknown): AttemptResult {
  if (error instanceof BudgetSpent) return outcome({ status: "gave-up", limit: error.limit });
  return outcome({ status: "error", message: `the solver failed: ${error instanceof Error ? error.message : error}` });
}

/** Runs a solver on a puzzle within limits, times it, and checks its answer. */
export function attempt<Puzzle>(
  kind: Kind<Puzzle>,
  solver: Solver<Puzzle>,
  puzzle: Puzzle,
  settings: AttemptSettings = {},
): AttemptResult {
  const resolved = resolveOptions(solver.options, settings.options ?? {});
  if ("message" in resolved) return outcome({ status: "error", message: resolved.message });
  const { options } = resolved;
  const stats: Stats = {};
  const seed = settings.seed ?? DEFAULT_SEED;
  const proof = solver.writesProof?.(options) ? (settings.proof ?? proofInMemory()) : undefined;
  const startIsGood = settings.start !== undefined && kind.check(puzzle, settings.start, options).valid;
  const start = startIsGood ? settings.start : undefined;
  let kept: SolverClaim | null = null;
  const keep = (solution: string): void => {
    kept = { status: "solved", solution };
    settings.onKeep?.(solution, { explored: budget.explored, peakBytes: budget.peakBytes, stats });
  };
  const wallStart = performance.now();
  const budget = new Budget({ ...NO_LIMITS, ...settings.limits }, settings.clockMs);
  let claim: SolverClaim | null = null;
  let failure: unknown;
  try {
    claim = solver.solve(puzzle, { budget, options, seed, stats, start, keep, proof });
  } catch (error) {
    failure = error;
  }
  const cpuMs = budget.elapsedMs;
  const wallMs = performance.now() - wallStart;
  const measured = { explored: budget.explored, wallMs, cpuMs, peakBytes: budget.peakBytes, stats };
  if (claim !== null && cpuMs > budget.limits.timeMs) [claim, failure] = [null, new BudgetSpent("time")];
  if (failure instanceof BudgetSpent) claim = kept;
  if (claim === null) return { ...stoppedBy(failure), ...measured };
  return { ...judge(kind, puzzle, claim, options, proof?.read()), ...measured };
}
