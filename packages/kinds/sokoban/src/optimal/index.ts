// The solvers `optimal-pushes` and `optimal-moves`.
import { BudgetSpent, type SearchContext, type Solver, type SolverClaim } from "@solveyard/solver";
import { findDeadGroups } from "../auto/dead-groups.ts";
import { BOX, type Level } from "../level.ts";
import { type Objective, otherThan } from "../optimize/line.ts";
import { CIRCULAR, SECONDARY } from "../options.ts";
import { Board } from "../search/board.ts";
import { EFFORT_PER_MS } from "../search/effort.ts";
import { pushesOfLurd, toLurd } from "../search/lurd.ts";
import { Gap, type Shares } from "./gap.ts";
import { bestOfOptimal } from "./secondary.ts";
import { solveSmall } from "./small/index.ts";

/** A* has this long to itself, which is enough for most small levels. */
const DELAY = 20 * EFFORT_PER_MS;
/** The least share of each other search. It is all that they get on a small board, where A* is what ends in a proof. */
const LEAST_SHARE = 0.03;
/** Shortening gets half its share when the bounds are this far apart, since it is then unlikely to close the gap. */
const WIDE_GAP = 6;

/** A share that grows with the board, and is `leading` while the relaxation does better than A*. */
function shareOf(gap: Gap, leading: number, trailing: number): number {
  return LEAST_SHARE + (gap.favoursRelaxation ? leading : trailing) * gap.largeness ** 2;
}

function shareOfShortening(gap: Gap): number {
  if (gap.best === null) return shareOf(gap, 1, 0.3);
  return shareOf(gap, 3 / (1 + ((gap.upperBound - gap.lowerBound) / WIDE_GAP) ** 2), 0.05);
}

const SHARES: Shares = {
  "a-star": { share: () => 1, delay: 0 },
  relaxation: { share: (gap) => shareOf(gap, 12, 0.6), delay: DELAY },
  shortening: { share: shareOfShortening, delay: 2 * DELAY },
  "dead-groups": { share: (gap) => shareOf(gap, gap.ended.has("relaxation") ? 0 : 1, 0), delay: DELAY },
};

function prove(level: Level, measure: Objective, context: SearchContext): SolverClaim {
  const { stats, keep } = context;
  const gap = new Gap(new Board(level), measure, context);
  gap.lowerBound = Number(stats.lowerBound);
  let kept = gap.best;
  let solution = "";
  const keepBest = (): void => {
    if (gap.best === null || gap.best === kept) return;
    kept = gap.best;
    solution = toLurd(gap.board, kept.pushes);
    stats.upperBound = gap.upperBound;
    keep?.(solution, "gave-up");
  };
  try {
    for (const _ of gap.narrow(SHARES)) {
      if (gap.isClosed) break;
      stats.lowerBound = gap.lowerBound;
      keepBest();
      if (gap.ended.has("a-star") && gap.ended.has("relaxation")) throw new BudgetSpent("memory");
    }
  } finally {
    stats.strategy = gap.prover;
    stats.lowerBound = gap.lowerBound;
    gap.takeUnproved();
    keepBest();
  }
  return gap.best === null ? { status: "unsolvable" } : { status: "solved", solution, optimal: measure };
}

/** Takes an optimal solution to the one that is shortest in the other measure. */
function proveSecondary(level: Level, measure: Objective, solution: string, context: SearchContext): string {
  const { board, rules } = new Gap(new Board(level), measure, context);
  const optimum = measure === "moves" ? solution.length : pushesOfLurd(board, solution).length;
  context.stats.lowerBound = context.stats.upperBound = optimum;
  // Dead groups of two boxes cost little, and spare the search much.
  for (const _ of findDeadGroups(rules)) if (rules.deadGroupSize > 1) break;
  const line = bestOfOptimal(rules, measure, optimum, Infinity);
  if (line === null) throw new Error("the second search has lost the optimal solution");
  context.stats.secondary = otherThan(measure);
  return toLurd(board, line.pushes);
}

function solve(level: Level, measure: Objective, context: SearchContext): SolverClaim {
  const { options, stats, budget } = context;
  const startsSolved = !level.squares.includes(BOX);
  if (startsSolved && !options.circular) return { status: "solved", solution: "", optimal: measure };
  stats.lowerBound = 1;
  stats.boundMeasure = measure;
  const quick = measure === "moves" && !startsSolved ? solveSmall(level, context) : null;
  if (quick?.status === "solved") context.keep?.(quick.solution, "gave-up");
  const claim = quick ?? prove(level, measure, context);
  if (claim.status === "solved" && options.secondary) {
    budget.release(budget.heldBytes);
    claim.solution = proveSecondary(level, measure, claim.solution, context);
  }
  // The bounds tell something only while the answer is open.
  for (const name of ["lowerBound", "upperBound", "boundMeasure"]) delete stats[name];
  return claim;
}

export const optimalPushes: Solver<Level> = {
  name: "optimal-pushes",
  description: "Proves the fewest pushes, by A* from both ends or by a lower bound that meets a solution",
  options: [CIRCULAR, SECONDARY],
  solve: (level, context) => solve(level, "pushes", context),
};

export const optimalMoves: Solver<Level> = {
  name: "optimal-moves",
  description: "Proves the fewest moves, by A* from both ends with a matching bound",
  options: [CIRCULAR, SECONDARY],
  solve: (level, context) => solve(level, "moves", context),
};
