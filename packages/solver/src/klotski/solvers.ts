// The solvers that Klotski offers. The first is the default.
import type { Solver, SolverClaim } from "../core/solver.ts";
import { type Board, classicShapeOf } from "./board.ts";
import { searchClassic } from "./search/classic.ts";
import { searchGeneral } from "./search/general.ts";
import type { Metric } from "./search/moves.ts";

function optimalSolver(metric: Metric, description: string): Solver<Board> {
  return {
    name: `optimal-${metric}`,
    description,
    options: [],
    solve(board, context): SolverClaim {
      const traditional = !board.walled && board.pieces.every((cells) => classicShapeOf(cells) !== null);
      const solution = (traditional ? searchClassic : searchGeneral)(board, metric, context);
      return solution === null ? { status: "unsolvable" } : { status: "solved", solution, optimal: metric };
    },
  };
}

export const KLOTSKI_SOLVERS: readonly Solver<Board>[] = [
  optimalSolver("moves", "Breadth-first search for the fewest moves; one piece along any path is one move"),
  optimalSolver("steps", "Breadth-first search for the fewest steps; one piece by one cell is one step"),
];
