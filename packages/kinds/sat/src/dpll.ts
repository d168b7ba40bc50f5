// The DPLL engine: it collects clauses, and hands them to a fresh search for each question.

import type { Budget, Stats } from "@solveyard/solver";
import { type DpllCounters, DpllSearch } from "./dpll-search.ts";
import { type Engine, packLiteral } from "./engine.ts";
import { clausesOf } from "./formula.ts";
import { type ProofWriter, TreeProof } from "./proof.ts";

/** The textbook procedure. It learns nothing, so each call of `solve` starts afresh from the clauses so far. */
export class Dpll implements Engine {
  private variables = 0;
  private clauseCount = 0;
  private literals: Int32Array;
  /** Where each clause starts in `literals`, and where the last one ends. */
  private starts: Int32Array;
  private values: Int8Array = new Int8Array(0);
  private readonly counts: DpllCounters = { decisions: 0, propagations: 0, conflicts: 0, pureLiterals: 0 };

  /** A proof holds only for a `solve` with no assumptions. */
  constructor(
    private readonly budget: Budget,
    private readonly proof: ProofWriter | null = null,
  ) {
    this.literals = budget.allocate(Int32Array, 256);
    this.starts = budget.allocate(Int32Array, 64);
  }

  addVariables(count: number): number {
    this.variables += count;
    return this.variables - count + 1;
  }

  addClause(literals: ArrayLike<number>): void {
    const { budget } = this;
    budget.work(1 + literals.length);
    const start = this.starts[this.clauseCount];
    const longest = start + literals.length;
    if (longest > this.literals.length) this.literals = budget.grow(this.literals, 2 * longest);
    if (this.clauseCount + 2 > this.starts.length) this.starts = budget.grow(this.starts, 2 * this.starts.length);
    const clause = this.literals.subarray(start, longest);
    for (let at = 0; at < clause.length; at++) clause[at] = packLiteral(literals[at]);
    // The search counts open literals, so each must stand once. Sorting brings a variable's literals together.
    clause.sort();
    let size = 0;
    for (const literal of clause) {
      if (size > 0 && clause[size - 1] === (literal ^ 1)) return;
      if (size === 0 || clause[size - 1] !== literal) clause[size++] = literal;
    }
    this.starts[++this.clauseCount] = start + size;
  }

  addClauses(literals: Int32Array): void {
    for (const clause of clausesOf({ literals })) this.addClause(clause);
  }

  solve(assumptions: readonly number[] = []): boolean {
    const { budget, clauseCount } = this;
    for (const literal of assumptions) this.addClause([literal]);
    const held = budget.heldBytes;
    const starts = this.starts.subarray(0, this.clauseCount + 1);
    const search = new DpllSearch(
      this.variables,
      this.literals,
      starts,
      budget,
      this.counts,
      this.proof && new TreeProof(this.proof),
    );
    const satisfiable = search.run();
    this.values = search.values;
    this.clauseCount = clauseCount;
    budget.release(budget.heldBytes - held);
    return satisfiable;
  }

  /** It would lose all its work by stopping, so it runs to the end. */
  search(assumptions: readonly number[]): boolean {
    return this.solve(assumptions);
  }

  isTrue(variable: number): boolean {
    return this.values[2 * variable] > 0;
  }

  counters(): Stats {
    return { ...this.counts };
  }

  describe(): Stats {
    return this.counters();
  }

  close(): void {
    this.budget.release(this.literals.byteLength + this.starts.byteLength);
  }
}
