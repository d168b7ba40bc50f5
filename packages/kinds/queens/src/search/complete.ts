// The two complete N-Queens solvers. They find a solution or prove that there is none.
import { Random, type SearchContext, type Solver, type SolverClaim } from "@solveyard/solver";
import { freeColumns, type Queens } from "../puzzle.ts";
import { Backtracker } from "./backtracker.ts";
import { Greedy } from "./greedy.ts";
import { Lines } from "./lines.ts";
import { solvedWith } from "./solution.ts";

const FIRST_BACKTRACKS = 100;
const FIRST_REPAIRS = 2000;
/** With no more free columns than this, backtracking is quick enough on its own. */
const FEW_COLUMNS = 16;

/** Restarts with twice the effort each time, so one run is at last long enough to finish. */
function solveCompletely(puzzle: Queens, { budget, seed, stats }: SearchContext, withGreedy: boolean): SolverClaim {
  const lines = new Lines(puzzle, budget);
  if (!lines.reset()) return { status: "unsolvable" };
  const random = new Random(seed);
  const free = freeColumns(puzzle);
  const greedy = withGreedy ? new Greedy(puzzle, lines, random, budget) : null;
  let backtracker: Backtracker | null = null;
  stats.restarts = 0;
  stats.backtracks = 0;
  for (let effort = 1; ; effort *= 2, stats.restarts++) {
    if (greedy && (free > FEW_COLUMNS || (effort === 1 && puzzle.starts.rows.length > 0))) {
      if (effort === 1) lines.placeStarts();
      const repairs = effort * (FIRST_REPAIRS + free);
      stats.method = "greedy";
      if (greedy.run(repairs)) return solvedWith(lines.rows, budget);
      lines.reset();
      if (greedy.leftDeadLine()) return { status: "unsolvable" };
      // Backtracking looks at every free square, so it waits until the repairs have cost about as much.
      if (repairs < (free * free) / 16) continue;
    }
    stats.method = "backtracking";
    backtracker ??= new Backtracker(lines, free, random, budget);
    try {
      const progress = backtracker.run(effort * (FIRST_BACKTRACKS + free));
      if (progress === "unsolvable") return { status: "unsolvable" };
      if (progress === "unknown") continue;
    } finally {
      stats.backtracks = backtracker.backtracks;
    }
    backtracker.writeInto(lines.rows);
    return solvedWith(lines.rows, budget);
  }
}

export const auto: Solver<Queens> = {
  name: "auto",
  description: "Greedy placement and repair, in turns with backtracking; complete",
  options: [],
  solve: (puzzle, context) => solveCompletely(puzzle, context, true),
};

export const backtracking: Solver<Queens> = {
  name: "backtracking",
  description: "Backtracking on the column or row with the fewest squares left; complete",
  options: [],
  solve: (puzzle, context) => solveCompletely(puzzle, context, false),
};
