// Asks a kind's complete solvers about positions. Whatever a spent budget leaves open is unknown, and never a guess.
import { type Budget, BudgetSpent, type Limit } from "../core/budget.ts";
import type { Kind } from "../core/kind.ts";
import { type Options, resolveOptions } from "../core/options.ts";
import type { Play } from "../core/play.ts";
import type { Solver } from "../core/solver.ts";
import { lengthIn, type Measure } from "../core/values.ts";

export type Playable<Puzzle = unknown> = Kind<Puzzle> & { play: Play<Puzzle> };

export function isPlayable<Puzzle>(kind: Kind<Puzzle>): kind is Playable<Puzzle> {
  return kind.play !== undefined;
}

export type Finding =
  /** The checker has replayed the solution, and counted its length. */
  | { status: "solved"; solution: string; length: number }
  | { status: "unsolvable" }
  | { status: "gave-up"; limit: Limit | null };

/** All the searches of one oracle draw on one budget. */
export class Oracle<Puzzle> {
  /** The first limit that left a question open. */
  limit: Limit | null = null;

  constructor(
    readonly kind: Playable<Puzzle>,
    readonly measure: Measure,
    readonly budget: Budget,
  ) {}

  /** A shortest solution in the oracle's measure. `rules` are the kind's rule options. */
  shortest(position: Puzzle, rules: Options = {}): Finding {
    return this.ask(this.kind.play.optimal[this.measure], position, rules);
  }

  /** Any solution. */
  decide(position: Puzzle, rules: Options = {}): Finding {
    return this.ask(this.kind.play.decider, position, rules);
  }

  /** The solver must be complete. */
  ask(solver: Solver<Puzzle>, position: Puzzle, rules: Options = {}): Finding {
    const { kind, budget } = this;
    if (kind.play.isPlainlyDead?.(position)) return { status: "unsolvable" };
    if (this.limit !== null && this.limit !== "memory") return { status: "gave-up", limit: this.limit };
    const resolved = resolveOptions(solver.options, rules);
    if ("message" in resolved) throw new Error(resolved.message);
    const heldBefore = budget.heldBytes;
    budget.isOver = false;
    try {
      const claim = solver.solve(position, { budget, options: resolved.options, seed: 1, stats: {} });
      if (claim.status === "solved") return this.checked(position, claim.solution, rules);
      return claim.status === "unsolvable" ? claim : { status: "gave-up", limit: null };
    } catch (error) {
      if (!(error instanceof BudgetSpent)) throw error;
      this.limit = error.limit;
      return { status: "gave-up", limit: error.limit };
    } finally {
      budget.isOver = true;
      budget.release(budget.heldBytes - heldBefore);
    }
  }

  private checked(position: Puzzle, solution: string, rules: Options): Finding {
    const check = this.kind.check(position, solution, rules);
    const length = lengthIn(check, this.measure);
    if (!check.valid || length === null) throw new Error(`the checker rejected a solver's solution: ${check.message}`);
    return { status: "solved", solution, length };
  }
}
