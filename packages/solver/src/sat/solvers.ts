import type { SearchContext, Solver, SolverClaim } from "../core/solver.ts";
import { Team } from "./assist/team.ts";
import { Cdcl } from "./cdcl/cdcl.ts";
import { Dpll } from "./dpll.ts";
import type { OneShotEngine } from "./engine.ts";
import { clausesOf, type Formula, highestVariable, joinWords } from "./formula.ts";

function decide(formula: Formula, engine: OneShotEngine, { stats }: SearchContext): SolverClaim {
  try {
    // Variables that only the header knows of take no memory.
    const used = highestVariable(formula.literals);
    engine.addVariables(used);
    for (const clause of clausesOf(formula)) engine.addClause(clause);
    if (!engine.solve()) return { status: "unsolvable" };
    const model = joinWords(formula.variables, (at) => ` ${at < used && engine.isTrue(at + 1) ? "" : "-"}${at + 1}`);
    return { status: "solved", solution: model.slice(1) };
  } finally {
    Object.assign(stats, engine.counters());
  }
}

export const cdclSolver: Solver<Formula> = {
  name: "cdcl",
  description: "Conflict-driven clause learning",
  options: [
    {
      name: "assist",
      type: "boolean",
      default: true,
      description: "Add variable elimination, local search and lookahead",
    },
  ],
  solve(formula: Formula, context: SearchContext): SolverClaim {
    const { budget, options, seed } = context;
    return decide(formula, options.assist ? new Team(budget, seed) : new Cdcl(budget), context);
  },
};

export const dpllSolver: Solver<Formula> = {
  name: "dpll",
  description: "The textbook baseline: unit propagation, pure literals and backtracking",
  options: [],
  solve: (formula, context) => decide(formula, new Dpll(context.budget), context),
};
