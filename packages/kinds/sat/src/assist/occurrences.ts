// The formula as local search and lookahead need it: fixed, and indexed by literal.
import type { Budget } from "@solveyard/solver";
import { packLiteral } from "../engine.ts";
import type { Formula } from "../formula.ts";

/** A fixed formula in packed literals, with the clauses that each literal is in. No clause may repeat a variable. */
export class Occurrences {
  readonly variables: number;
  readonly clauseCount: number;
  /** Clause `c` is `literals` from `starts[c]` up to `starts[c + 1]`. */
  readonly literals: Int32Array;
  readonly starts: Int32Array;
  /** Literal `l` is in `clauses` from `firsts[l]` up to `firsts[l + 1]`. */
  readonly clauses: Int32Array;
  readonly firsts: Int32Array;

  constructor(formula: Formula, budget: Budget) {
    this.variables = formula.variables;
    this.clauseCount = formula.clauseCount;
    const total = formula.literals.length - formula.clauseCount;
    this.literals = budget.allocate(Int32Array, total);
    this.starts = budget.allocate(Int32Array, formula.clauseCount + 1);
    this.clauses = budget.allocate(Int32Array, total);
    this.firsts = budget.allocate(Int32Array, 2 * formula.variables + 3);
    this.pack(formula.literals);
    this.index();
    budget.work(total);
  }

  private pack(signed: Int32Array): void {
    for (let at = 0, size = 0, clause = 0; at < signed.length; at++) {
      if (signed[at] === 0) this.starts[++clause] = size;
      else this.literals[size++] = packLiteral(signed[at]);
    }
  }

  private index(): void {
    const { literals, starts, clauses, firsts } = this;
    for (let at = 0; at < literals.length; at++) firsts[literals[at]]++;
    for (let literal = 1; literal < firsts.length; literal++) firsts[literal] += firsts[literal - 1];
    for (let clause = this.clauseCount - 1; clause >= 0; clause--) {
      for (let at = starts[clause]; at < starts[clause + 1]; at++) clauses[--firsts[literals[at]]] = clause;
    }
  }
}
