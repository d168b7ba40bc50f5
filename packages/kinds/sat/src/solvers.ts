// The two SAT solvers that users can name. Each loads the formula into an engine, and writes out its answer.
import type { Budget, OptionSpec, Options, SearchContext, Solver, SolverClaim } from "@solveyard/solver";
import { Cdcl } from "./cdcl/cdcl.ts";
import { Portfolio } from "./cdcl/portfolio.ts";
import { literalText } from "./decimal.ts";
import { Dpll } from "./dpll.ts";
import type { OneShotEngine } from "./engine.ts";
import { type Formula, highestVariable } from "./formula.ts";
import { ProofWriter } from "./proof.ts";

const PROOF: OptionSpec = {
  name: "proof",
  type: "boolean",
  default: false,
  description: "Back an unsatisfiable answer with a DRAT proof, and have it checked",
};

function writesProof(options: Options): boolean {
  return options.proof === true;
}

/** Ten million literals take long enough to write that the clock has to be watched. */
function printModel(variables: number, isTrue: (variable: number) => boolean, budget: Budget): string {
  let model = "";
  let last = "";
  for (const piece of literalText(variables, (at) => (isTrue(at + 1) ? at + 1 : -at - 1))) {
    budget.work(piece.length >> 3);
    model += last;
    last = piece;
  }
  return model + last.trimEnd();
}

function decide(
  formula: Formula,
  { budget, stats, proof, describeWith }: SearchContext,
  createEngine: (writer: ProofWriter | null) => OneShotEngine,
): SolverClaim {
  const writer = proof ? new ProofWriter(proof) : null;
  const engine = createEngine(writer);
  describeWith?.(() => engine.describe());
  try {
    // Variables that only the header knows of take no memory.
    const used = highestVariable(formula.literals);
    engine.addVariables(used);
    engine.addClauses(formula.literals);
    if (!engine.solve()) {
      writer?.conclude();
      return { status: "unsolvable" };
    }
    const isTrue = (variable: number): boolean => variable <= used && engine.isTrue(variable);
    return { status: "solved", solution: printModel(formula.variables, isTrue, budget) };
  } finally {
    Object.assign(stats, engine.counters());
    engine.close();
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
    PROOF,
  ],
  writesProof,
  usesThreads: true,
  solve(formula: Formula, context: SearchContext): SolverClaim {
    const { budget, options, seed, threads } = context;
    return decide(formula, context, (proof) =>
      options.assist ? new Portfolio(budget, { proof, seed, threads }) : new Cdcl(budget, { proof, seed, threads }),
    );
  },
};

export const dpllSolver: Solver<Formula> = {
  name: "dpll",
  description: "The textbook baseline: unit propagation, pure literals and backtracking",
  options: [PROOF],
  writesProof,
  solve: (formula, context) => decide(formula, context, (proof) => new Dpll(context.budget, proof)),
};
