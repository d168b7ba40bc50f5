// An engine whose parts a test can call one by one, on formulas too small for the portfolio ever to reach them.
import { Budget, proofInMemory } from "@solveyard/solver";
import { Cdcl } from "../cdcl/cdcl.ts";
import type { Core } from "../cdcl/core.ts";
import { checkDrat } from "../drat/check.ts";
import { ProofWriter } from "../proof.ts";
import { formulaOf } from "./formulas.ts";

export class SteppedEngine extends Cdcl {
  declare readonly core: Core;

  constructor(
    variables: number,
    private readonly clauses: number[][],
    private readonly proof = proofInMemory(),
    private readonly writer = new ProofWriter(proof),
  ) {
    super(new Budget(), { proof: writer });
    this.addVariables(variables);
    for (const clause of clauses) this.addClause(clause);
  }

  get eliminated(): number {
    return this.count("eliminated");
  }

  /** Propagates the units. Says whether the formula is still open, which the assistants need. */
  start(): boolean {
    return this.search([], 0) === null;
  }

  /** Whether the model, or else the proof, bears the answer out. It closes the engine. */
  confirms(satisfiable: boolean, isTrue = this.core.isTrue): boolean {
    const holds = (literal: number): boolean => (isTrue(Math.abs(literal)) === 1) === literal > 0;
    const hasModel = satisfiable && this.clauses.every((clause) => clause.some(holds));
    this.writer.conclude();
    this.close();
    return satisfiable ? hasModel : checkDrat(formulaOf(this.variables, this.clauses), this.proof.read()).valid;
  }
}
