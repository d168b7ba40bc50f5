import type { Budget } from "../../core/budget.ts";
import { Cdcl, type Counters } from "../cdcl/cdcl.ts";
import { clausesOf } from "../formula.ts";
import type { ProofWriter } from "../proof.ts";
import { Eliminator } from "./eliminator.ts";

/** Starting afresh loses the learnt clauses, so it takes the elimination of this part of the variables. */
const WORTHWHILE_PART = 0.2;

/** Clause learning that can move, once, to a simplified formula. */
export class Learner {
  engine: Cdcl;
  eliminated = 0;
  private readonly earlier: Counters = { decisions: 0, propagations: 0, conflicts: 0, restarts: 0 };
  private eliminator: Eliminator | null = null;
  private model: Uint8Array | null = null;
  private variables = 0;
  private readonly heldBefore: number;

  constructor(
    private readonly budget: Budget,
    private readonly proof: ProofWriter | null = null,
  ) {
    this.heldBefore = budget.heldBytes;
    this.engine = new Cdcl(budget, false, proof);
  }

  search(effort: number): boolean | null {
    const answer = this.engine.search([], effort);
    if (answer && this.eliminator !== null) {
      this.model = Uint8Array.from({ length: this.variables + 1 }, (_, variable) => +this.engine.isTrue(variable));
      this.eliminator.complete(this.model);
    }
    return answer;
  }

  /** Call after a `search` that gave null, and before anything else takes memory from the budget. */
  simplify(): void {
    const engineBytes = this.budget.heldBytes - this.heldBefore;
    const eliminator = new Eliminator();
    const formula = eliminator.simplify(this.engine.residue(), this.budget, this.proof);
    if (eliminator.eliminated < WORTHWHILE_PART * formula.variables) return;
    Object.assign(this.earlier, this.engine.counters());
    this.budget.release(engineBytes);
    this.engine = new Cdcl(this.budget, false, this.proof);
    this.eliminator = eliminator;
    this.eliminated = eliminator.eliminated;
    this.variables = formula.variables;
    this.engine.addVariables(formula.variables);
    for (const clause of clausesOf(formula)) this.engine.addClause(clause);
  }

  isTrue(variable: number): boolean {
    return this.model === null ? this.engine.isTrue(variable) : this.model[variable] === 1;
  }

  counters(): Counters {
    const totals = this.engine.counters();
    for (const name of Object.keys(totals) as (keyof Counters)[]) totals[name] += this.earlier[name];
    return totals;
  }
}
