// The solvers that Klotski offers. The first is the default.
import type { Solver, SolverClaim } from "@solveyard/solver";
import { type Board, classicShapeOf } from "./board.ts";
import { searchAny } from "./search/auto.ts";
import { searchClassic } from "./search/classic.ts";
import { searchGeneral } from "./search/general.ts";
import type { Metric } from "./search/moves.ts";

function isTraditional(board: Board): boolean {
  return !board.walled && board.pieces.every((cells) => classicShapeOf(cells) !== null);
}

export const auto: Solver<Board> = {
  name: "auto",
  description: "Finds some solution and shortens it, for boards that are too large for the optimal solvers",
  options: [],
  solve(board, context): SolverClaim {
    // On the traditional board, nothing is quicker than the optimal search.
    const solution = isTraditional(board) ? searchClassic(board, "moves", context) : searchAny(board, context);
    return solution === null ? { status: "unsolvable" } : { status: "solved", solution };
  },
};

function optimalSolver(metric: Metric, description: string): Solver<Board> {
  return {
    name: `optimal-${metric}`,
    description,
    options: [],
    solve(board, context): SolverClaim {
      const solution = (isTraditional(board) ? searchClassic : searchGeneral)(board, metric, context);
      return solution === null ? { status: "unsolvable" } : { status: "solved", solution, optimal: metric };
    },
  };
}

export const OPTIMAL: Record<Metric, Solver<Board>> = {
  moves: optimalSolver("moves", "Breadth-first search for the fewest moves; one piece along any path is one move"),
  steps: optimalSolver("steps", "Breadth-first search for the fewest steps; one piece by one cell is one step"),
};

export const KLOTSKI_SOLVERS: readonly Solver<Board>[] = [OPTIMAL.moves, OPTIMAL.steps, auto];
