// Clause learning whose formula can be simplified between turns of the search, which is known as inprocessing.
import type { Budget, Random } from "@solveyard/solver";
import { Cdcl } from "../cdcl/cdcl.ts";
import type { ProofWriter } from "../proof.ts";
import { Eliminator } from "./eliminator.ts";

export class SimplifyingCdcl {
  readonly engine: Cdcl;
  private readonly eliminator: Eliminator;
  /** By variable: 1 if it is true. Only a formula that has lost variables needs it. */
  private model: Uint8Array | null = null;
  private variables = 0;

  constructor(budget: Budget, proof: ProofWriter | null = null, random?: Random) {
    this.engine = new Cdcl(budget, false, proof, random);
    this.eliminator = new Eliminator(budget, proof);
  }

  get eliminated(): number {
    return this.eliminator.eliminated;
  }

  search(effort: number): boolean | null {
    const answer = this.engine.search([], effort);
    if (answer && this.eliminated > 0) {
      this.model = Uint8Array.from({ length: this.variables + 1 }, (_, variable) => +this.engine.isTrue(variable));
      this.eliminator.complete(this.model);
    }
    return answer;
  }

  /** Call after a `search` that gave null. */
  simplify(effort: number): void {
    const formula = this.eliminator.simplify(this.engine.residue(), effort);
    this.variables = formula.variables;
    this.engine.replaceFormula(formula, (variable) => this.eliminator.isEliminated(variable));
  }

  isTrue(variable: number): boolean {
    return this.model === null ? this.engine.isTrue(variable) : this.model[variable] === 1;
  }
}
