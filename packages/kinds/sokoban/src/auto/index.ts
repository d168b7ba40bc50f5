// The solver `auto`, which looks for any solution with a portfolio of strategies and then shortens it a little.
import type { SearchContext, Solver, SolverClaim } from "@solveyard/solver";
import type { Level } from "../level.ts";
import { shorten } from "../optimize/shorten.ts";
import { CIRCULAR } from "../options.ts";
import { Board } from "../search/board.ts";
import { EFFORT_PER_MS, Effort } from "../search/effort.ts";
import { toLurd } from "../search/lurd.ts";
import type { Decision, Slices } from "../search/scheduler.ts";
import { BestPosition } from "./best-position.ts";
import { EFFORT, type Part, WITHOUT } from "./parts.ts";
import { PORTFOLIO, type Strategy } from "./portfolio.ts";
import { runWithRestarts } from "./restarts.ts";
import { type RunResult, UNSOLVABLE } from "./search-space.ts";
import { SharedTables } from "./shared-tables.ts";
import { pushesOfSolution } from "./solution.ts";
import { cooperate } from "./threads/cooperation.ts";
import { seedOfThread } from "./threads/division.ts";

const LONG_SEARCH = 50 * EFFORT_PER_MS;

/** Runs the strategies until one decides the level, all have given up, or they have spent this much effort. */
function decide(slices: Slices<Decision<RunResult>>, effort: Effort, most: number): Decision<RunResult> | null {
  while (effort.spent <= most) {
    const { done, value } = slices.next();
    if (done) return value;
  }
  return null;
}

/** Runs these strategies side by side, and shortens the first solution. */
export function solveWith(strategies: readonly Strategy[], level: Level, context: SearchContext): SolverClaim {
  const { budget, options, stats, threads } = context;
  const board = new Board(level);
  if (!options.circular && board.boxes.every((square) => board.isGoal[square])) {
    return { status: "solved", solution: "" };
  }
  const seed = threads ? seedOfThread(context.seed, threads) : context.seed;
  const shared = new SharedTables(board, new Effort(budget), seed, options.without as Part | undefined);
  const best = new BestPosition(shared.forward);
  context.describeWith?.(() => best.describe());
  const slices = threads ? cooperate(shared, strategies, threads) : runWithRestarts(shared, strategies);
  // The threads keep pace with each other, so each has an equal part of the effort.
  const effortPerMs = EFFORT_PER_MS / (threads?.count ?? 1);
  const decision = decide(slices, shared.effort, Number(options.effort) * effortPerMs || Infinity);
  if (decision === null) return { status: "gave-up" };
  stats.strategy = decision.name;
  stats.effort = Math.ceil(shared.effort.spent / effortPerMs);
  if (decision.result === UNSOLVABLE) return { status: "unsolvable" };
  const found = pushesOfSolution(decision.result, shared.position);
  stats.pushesFound = found.length;
  // After a long search, the time limit could fall within the shortening.
  if (shared.effort.spent > LONG_SEARCH) {
    context.keep?.(toLurd(board, found));
    // What a further thread keeps goes out with its next message.
    if (threads?.index) threads.exchange(new Int32Array(0));
  }
  return { status: "solved", solution: toLurd(board, shorten(found, shared.forward, shared.random)) };
}

export const auto: Solver<Level> = {
  name: "auto",
  description: "Finds some solution as fast as it can, with a portfolio of searches",
  options: [CIRCULAR, WITHOUT, EFFORT],
  usesThreads: true,
  solve: (level, context) => solveWith(PORTFOLIO, level, context),
};
