// The solver `sat`, which asks a SAT solver for plans of growing length.

import { Cdcl, Dpll, type Engine } from "@solveyard/sat/engines";
import type { SearchContext, Solver, SolverClaim, Stats } from "@solveyard/solver";
import type { Level } from "../level.ts";
import { CIRCULAR } from "../options.ts";
import { Board } from "../search/board.ts";
import { Distances } from "../search/distances.ts";
import { Effort } from "../search/effort.ts";
import { toLurd } from "../search/lurd.ts";
import { matchingOfSquares, NO_MATCHING } from "../search/matching.ts";
import { PlanEncoding } from "./encoding.ts";
import { withoutLoops } from "./loops.ts";
import { planningRules, type Rules } from "./rules.ts";

const HORIZON_GROWTH = 1.4;
/** In the first sweep, a horizon gets this many of the engine's ticks for each of its steps. */
const EFFORT_PER_STEP = 50_000;
const EFFORT_GROWTH = 4;
/** A sweep ends after this many horizons that the engine left undecided. */
const MAX_UNDECIDED = 5;

/**
 * Refuting a horizon just below the fewest pushes is far harder than finding a plan at twice that, and a much longer
 * horizon is harder again. So, as in Rintanen's planners, no horizon holds up the next: the search sweeps upward from
 * the lowest that is still open with a bounded effort for each, and starts over with more.
 */
class Planner {
  private effortPerStep = EFFORT_PER_STEP;

  /** No plan has fewer than `fewestPushes`, which rises with each refutation. */
  constructor(
    private readonly rules: Rules,
    private fewestPushes: number,
    private readonly context: SearchContext,
  ) {}

  /** Null if there is none within the horizon option. */
  plan(): number[] | null {
    const { budget, options, stats } = this.context;
    for (; this.fewestPushes <= (options.horizon as number); this.effortPerStep *= EFFORT_GROWTH) {
      const held = budget.heldBytes;
      const engine = options.engine === "dpll" ? new Dpll(budget) : new Cdcl(budget, { modelsOnly: true });
      try {
        const pushes = this.sweep(engine);
        if (pushes !== null) return pushes;
      } finally {
        addCounters(stats, engine.counters());
        engine.close();
      }
      budget.release(budget.heldBytes - held);
    }
    return null;
  }

  private sweep(engine: Engine): number[] | null {
    const { budget, options, stats } = this.context;
    const encoding = new PlanEncoding(this.rules, options.circular === true, engine, budget);
    const last = options.horizon as number;
    for (let horizon = this.fewestPushes, undecided = 0; undecided < MAX_UNDECIDED; ) {
      stats.horizon = horizon;
      const solved = encoding.solvedWithin(horizon);
      const satisfiable = engine.search([solved], this.effortPerStep * (horizon + 1));
      if (satisfiable) return encoding.decode((variable) => engine.isTrue(variable));
      if (satisfiable === null) {
        undecided++;
      } else {
        this.fewestPushes = horizon + 1;
        engine.addClause([-solved]);
      }
      if (horizon === last) break;
      horizon = Math.min(Math.ceil(HORIZON_GROWTH * horizon) + 1, last);
    }
    return null;
  }
}

function addCounters(totals: Stats, counters: Stats): void {
  for (const [name, count] of Object.entries(counters)) totals[name] = Number(totals[name] ?? 0) + Number(count);
}

export const satSolver: Solver<Level> = {
  name: "sat",
  description: "Bounded planning by reduction to SAT, one push a step",
  options: [
    { name: "engine", type: "choice", default: "cdcl", choices: ["cdcl", "dpll"], description: "The SAT solver" },
    { name: "horizon", type: "integer", default: 1000, min: 0, max: 10_000, description: "The most pushes to try" },
    CIRCULAR,
  ],
  solve(level: Level, context: SearchContext): SolverClaim {
    const { budget } = context;
    const board = new Board(level);
    const distances = new Distances(board, budget);
    const fewestPushes = matchingOfSquares(distances, new Effort(budget)).solve(board.boxes);
    // The boxes cannot reach goals of their own even one at a time, so no horizon would do.
    if (fewestPushes === NO_MATCHING) return { status: "unsolvable" };
    const pushes = new Planner(planningRules(distances, budget), fewestPushes, context).plan();
    if (pushes === null) return { status: "gave-up" };
    return { status: "solved", solution: toLurd(board, withoutLoops(board, pushes, budget)) };
  },
};
