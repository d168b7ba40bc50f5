// The budget of a check. It counts work and never reads a clock, so a check says the same on every machine.
import { Budget, BudgetSpent, NO_LIMITS } from "./budget.ts";
import { resolveOptions } from "./options.ts";
import type { SearchContext, Solver, SolverClaim } from "./solver.ts";

const MAX_TABLE_BYTES = 256 * 2 ** 20;
const WORK_BETWEEN_REPORTS = 16_384;

const BRIEF_SHARE = 1 / 100;

/** The part of a check's work that is allowed, if the check may be a brief one. */
export function allowedWork(fullWork: number, brief: boolean): number {
  return brief ? fullWork * BRIEF_SHARE : fullWork;
}

/** Throws `BudgetSpent` once `maxWork` units are used, and calls `onProgress` now and then on the way. */
export class EffortBudget extends Budget {
  spent = 0;
  private nextReport = WORK_BETWEEN_REPORTS;

  constructor(
    private readonly maxWork: number,
    private readonly onProgress?: () => void,
  ) {
    super({ ...NO_LIMITS, memoryBytes: MAX_TABLE_BYTES }, () => 0);
  }

  override work(units: number): void {
    this.spent += units;
    if (this.spent > this.maxWork) throw new BudgetSpent("states");
    if (this.spent < this.nextReport) return;
    this.nextReport = this.spent + WORK_BETWEEN_REPORTS;
    this.onProgress?.();
  }
}

/** What `work` gives, or null if it spends its budget first. */
export function withinBudget<Value>(work: () => Value): Value | null {
  try {
    return work();
  } catch (error) {
    if (error instanceof BudgetSpent) return null;
    throw error;
  }
}

/** Asks a solver, with its default options, for a lead that the checker then has to test. It says nothing if it fails. */
export function suggestionOf<Puzzle>(
  solver: Solver<Puzzle>,
  puzzle: Puzzle,
  context: Pick<SearchContext, "budget" | "proof">,
): SolverClaim {
  const resolved = resolveOptions(solver.options, {});
  try {
    if ("options" in resolved) return solver.solve(puzzle, { ...context, ...resolved, seed: 1, stats: {} });
  } catch {
    // A spent budget and a fault in the solver both leave the checker without a lead.
  }
  return { status: "gave-up" };
}
