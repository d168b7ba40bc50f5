import type { Facts, Kind } from "../core/kind.ts";
import type { Solver, SolverClaim } from "../core/solver.ts";
import { type Board, classicShapeOf, shapeKey, Terrain } from "./board.ts";
import { checkSolution, replaySolution } from "./check.ts";
import { detectBoards } from "./detect.ts";
import { loadBoard, printBoard } from "./print.ts";
import { parseBoards } from "./read.ts";
import { searchClassic } from "./search/classic.ts";
import { searchGeneral } from "./search/general.ts";
import type { Metric } from "./search/moves.ts";

function factsOf({ width, height, walled, terrain, pieces }: Board): Facts {
  const covered = pieces.reduce((total, cells) => total + cells.length, 0);
  const open = terrain.filter((ground) => ground === Terrain.floor || ground === Terrain.goal).length;
  const shapes = new Set(pieces.map((cells) => shapeKey(cells, width))).size;
  return { width, height, walled, pieces: pieces.length, shapes, emptyCells: open - covered };
}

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

export const klotski: Kind<Board> = {
  name: "klotski",
  label: "Klotski",
  extension: "txt",
  measures: ["moves", "steps"],
  detect: detectBoards,
  parse: parseBoards,
  print: (board) => printBoard(board),
  load: loadBoard,
  facts: factsOf,
  check: checkSolution,
  draw: (board, solution) => printBoard(board, replaySolution(board, solution ?? "").pieces).trimEnd(),
  solvers: [
    optimalSolver("moves", "Breadth-first search for the fewest moves; one piece along any path is one move"),
    optimalSolver("steps", "Breadth-first search for the fewest steps; one piece by one cell is one step"),
  ],
};
