// The solver `optimize`, which shortens a known solution until its time is up or it has proved the solution optimal.
import { BudgetSpent, Random, type SearchContext, type Solver, type SolverClaim } from "@solveyard/solver";
import { auto } from "../auto/index.ts";
import { BOX, type Level } from "../level.ts";
import { Gap, type Shares } from "../optimal/gap.ts";
import { bestOfOptimal } from "../optimal/secondary.ts";
import { CIRCULAR, SHORTEN_BY } from "../options.ts";
import { expandRunLengths } from "../run-length.ts";
import { Board } from "../search/board.ts";
import { EFFORT_PER_MS } from "../search/effort.ts";
import { pushesOfLurd, toLurd } from "../search/lurd.ts";
import { type Line, lengthOf, lineOf, type Objective } from "./line.ts";
import { Optimizer } from "./optimizer.ts";

/** On a small board, A* often finishes, and then beats any shortening. On a large one it seldom does. */
const SHARES: Shares = {
  shortening: { share: () => 1, delay: 0 },
  "a-star": { share: (gap) => 0.02 + (1 - gap.largeness) * 0.6, delay: 1 },
  relaxation: { share: () => 0.15, delay: 1 },
  "dead-groups": { share: () => 0.1, delay: 1 },
};

/** Once the objective is optimal, the other measure gets an exact search of this many nodes, or else a descent. */
const TIE_BREAKING_NODES = 30_000;
const TIE_BREAKING_EFFORT = 1000 * EFFORT_PER_MS;
/** An answer that comes after the time limit would lose its proof, so the descent stops at this part of the limit. */
const TIE_BREAKING_TIME = 0.7;

/** The solution as one letter a move. The checker has accepted it, but it may hold layout and run lengths. */
function lettersOf(solution: string): string {
  const expansion = expandRunLengths(solution.replace(/[\s*]+/g, ""), Infinity);
  if ("text" in expansion) return expansion.text;
  throw new Error("the starting solution cannot be read");
}

function breakTies(gap: Gap, optimal: Line, { budget, seed, keep }: SearchContext): Line {
  const { rules, objective } = gap;
  const isLate = (): boolean => budget.elapsedMs > budget.limits.timeMs * TIE_BREAKING_TIME;
  let best = optimal;
  try {
    const exact = isLate() ? best : bestOfOptimal(rules, objective, lengthOf(best, objective), TIE_BREAKING_NODES);
    if (exact !== null) return exact;
    const optimizer = new Optimizer(rules, objective, best, new Random(seed));
    for (const _ of isLate() ? [] : optimizer.descend(TIE_BREAKING_EFFORT)) {
      best = optimizer.best;
      keep?.(toLurd(gap.board, best.pushes));
      if (isLate()) break;
    }
  } catch (error) {
    if (!(error instanceof BudgetSpent)) throw error;
  }
  return best;
}

function improve(level: Level, start: string, context: SearchContext): SolverClaim {
  const { options, stats, keep } = context;
  const objective = options.by as Objective;
  const board = new Board(level);
  const letters = lettersOf(start);
  const pushes = pushesOfLurd(board, letters);
  stats.startPushes = pushes.length;
  stats.startMoves = letters.length;
  if (!options.circular && !level.squares.includes(BOX)) return { status: "solved", solution: "", optimal: objective };
  keep?.(start);
  const gap = new Gap(board, objective, context);
  let kept = lineOf(board, pushes, gap.effort);
  gap.offer(kept);
  context.describeWith?.(() => ({ upperBound: gap.upperBound }));
  keep?.(toLurd(board, pushes));
  stats.boundMeasure = objective;
  for (const _ of gap.narrow(SHARES)) {
    stats.lowerBound = gap.lowerBound;
    if (gap.best !== null && gap.best !== kept) {
      kept = gap.best;
      keep?.(toLurd(board, kept.pushes));
    }
    if (gap.isClosed) break;
  }
  if (!gap.isClosed) return { status: "solved", solution: toLurd(board, kept.pushes) };
  delete stats.lowerBound;
  delete stats.boundMeasure;
  return { status: "solved", solution: toLurd(board, breakTies(gap, kept, context).pushes), optimal: objective };
}

function solve(level: Level, context: SearchContext): SolverClaim {
  if (context.start !== undefined) return improve(level, context.start, context);
  const found = auto.solve(level, { ...context, stats: {} });
  context.budget.release(context.budget.heldBytes);
  return found.status === "solved" ? improve(level, found.solution, context) : found;
}

export const optimize: Solver<Level> = {
  name: "optimize",
  description: "Shortens the best known solution until its time is up, and finds one first if there is none",
  options: [SHORTEN_BY, CIRCULAR],
  startsFrom: (options) => options.by as Objective,
  solve,
};
