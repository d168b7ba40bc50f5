// What the local searches share: their options, the construction, the restarts and the counters.
import {
  type Budget,
  type OptionSpec,
  type Options,
  Random,
  type SearchContext,
  type Solver,
  type SolverClaim,
} from "@solveyard/solver";
import { type Queens, UNASSIGNED } from "../puzzle.ts";
import { CONSTRUCTIONS, construct } from "./construction.ts";
import { Plan } from "./plan.ts";
import { solvedWith } from "./solution.ts";
import { Trace } from "./trace.ts";

/** What every step of one local search works with. */
export interface Walk {
  plan: Plan;
  random: Random;
  budget: Budget;
  options: Options;
}

/** One way to improve a plan. A step is taken only while a movable queen is attacked. */
export interface Stepper {
  /** Called on each newly constructed plan. */
  begin(): void;
  step(): void;
}

export interface LocalSearch {
  name: string;
  description: string;
  options: readonly OptionSpec[];
  /** The default number of steps with no better score before a restart. */
  patience: number;
  stepper(walk: Walk): Stepper;
}

function commonOptions(patience: number): OptionSpec[] {
  return [
    {
      name: "construction",
      description: "How queens get their first rows",
      type: "choice",
      default: "greedy",
      choices: Object.keys(CONSTRUCTIONS),
    },
    {
      name: "patience",
      description: "Steps with no better score before a restart",
      type: "integer",
      default: patience,
      min: 1,
      max: 1e12,
    },
    { name: "restarts", description: "Restarts before giving up", type: "integer", default: 200, min: 0, max: 1e9 },
  ];
}

/** Steps until the plan is solved or stops improving. */
function descend({ plan, budget, options }: Walk, stepper: Stepper, trace: Trace, tally: { steps: number }): void {
  const patience = Number(options.patience);
  let best = plan.cost;
  trace.record(budget.explored, best);
  stepper.begin();
  for (let stalled = 0; plan.cost > 0 && stalled < patience; stalled++) {
    stepper.step();
    tally.steps++;
    if (plan.cost >= best) continue;
    best = plan.cost;
    stalled = -1;
    trace.record(budget.explored, best);
  }
}

function search(method: LocalSearch, puzzle: Queens, context: SearchContext): SolverClaim {
  const { budget, options, seed, stats } = context;
  const trace = new Trace();
  context.describeWith?.(() => ({ ...tally, best: trace.bestScore === null ? null : `score ${trace.bestScore}` }));
  const tally = { steps: 0, restarts: 0 };
  try {
    const plan = new Plan(puzzle, budget);
    // No move parts pinned queens that attack each other, but a local search does not say `unsolvable`.
    if (plan.cost > 0 || plan.movable.length + puzzle.pins.rows.length > plan.size) return { status: "gave-up" };
    for (const [at, column] of puzzle.starts.columns.entries()) {
      budget.work(1);
      plan.assign(column, puzzle.starts.rows[at]);
    }
    const walk = { plan, random: new Random(seed), budget, options };
    const stepper = method.stepper(walk);
    for (; ; tally.restarts++) {
      // First fit makes no random choice, so a restart from it would lead back to where the search was stuck.
      const repeats = tally.restarts > 0 && options.construction === "first-fit";
      construct(plan, repeats ? "greedy" : String(options.construction), walk.random, budget);
      descend(walk, stepper, trace, tally);
      if (plan.cost === 0) return solvedWith(plan.rows, budget);
      if (tally.restarts === options.restarts) return { status: "gave-up" };
      for (const column of plan.movable) {
        budget.work(1);
        plan.assign(column, UNASSIGNED);
      }
    }
  } finally {
    Object.assign(stats, {
      movesEvaluated: budget.explored,
      ...tally,
      bestScore: trace.bestScore,
      trace: trace.points,
    });
  }
}

/** A construction heuristic, then the method's steps, with restarts. */
export function localSolver(method: LocalSearch): Solver<Queens> {
  return {
    name: method.name,
    description: method.description,
    options: [...method.options, ...commonOptions(method.patience)],
    solve: (puzzle, context) => search(method, puzzle, context),
  };
}
