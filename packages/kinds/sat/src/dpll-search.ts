// The search of Davis, Putnam, Logemann and Loveland, with counters in each clause in place of watched literals.

import type { Budget } from "@solveyard/solver";
import { FALSE, TRUE, UNSET } from "./engine.ts";
import type { TreeProof } from "./proof.ts";

export interface DpllCounters {
  decisions: number;
  propagations: number;
  conflicts: number;
  pureLiterals: number;
}

const STALE = -1;

/** One depth-first search. Its stack is the trail, so the depth of a formula never touches the call stack. */
export class DpllSearch {
  /** By literal. */
  readonly values: Int8Array;
  /** By literal: how many clauses that are not yet true hold it. */
  private readonly frequency: Int32Array;
  /** The clauses of literal `l` are `occurrences[firstOccurrence[l] … firstOccurrence[l + 1])`. */
  private readonly occurrences: Int32Array;
  private readonly firstOccurrence: Int32Array;
  /** By clause: its true literals, and those that are not false. Both count only the applied part of the trail. */
  private readonly trueCount: Int32Array;
  private readonly liveCount: Int32Array;
  private readonly trail: Int32Array;
  private assigned = 0;
  private applied = 0;
  /** The places in the trail of the decisions whose other value is still to be tried. */
  private readonly branches: Int32Array;
  private depth = 0;
  /** Literals whose negation has left the last open clause. */
  private readonly pure: Int32Array;
  private pureCount = 0;
  /** The most frequent open variable of each block of variables, so that a decision need not scan them all. */
  private readonly blockBest: Int32Array;
  private readonly blockShift: number;

  constructor(
    private readonly variables: number,
    private readonly literals: Int32Array,
    private readonly starts: Int32Array,
    private readonly budget: Budget,
    private readonly counts: DpllCounters,
    private readonly proof: TreeProof | null,
  ) {
    const literalCount = 2 * variables + 2;
    const clauseCount = starts.length - 1;
    this.values = budget.allocate(Int8Array, literalCount);
    this.frequency = budget.allocate(Int32Array, literalCount);
    this.firstOccurrence = budget.allocate(Int32Array, literalCount + 1);
    this.occurrences = budget.allocate(Int32Array, starts[clauseCount]);
    this.trueCount = budget.allocate(Int32Array, clauseCount);
    this.liveCount = budget.allocate(Int32Array, clauseCount);
    this.trail = budget.allocate(Int32Array, variables);
    this.branches = budget.allocate(Int32Array, variables);
    this.pure = budget.allocate(Int32Array, literalCount);
    this.blockShift = (32 - Math.clz32(variables)) >> 1;
    this.blockBest = budget.allocate(Int32Array, (variables >> this.blockShift) + 1).fill(STALE);
    this.indexOccurrences();
  }

  /** Whether there is a model. Variables that it leaves unset may take either value. */
  run(): boolean {
    if (!this.assignGivenUnits()) return false;
    for (;;) {
      if (!this.propagate()) {
        this.counts.conflicts++;
        if (this.depth === 0) return false;
        this.takeOtherBranch();
      } else if (!this.assignPureLiteral() && !this.decide()) {
        return true;
      }
    }
  }

  private indexOccurrences(): void {
    const { literals, starts, frequency, firstOccurrence } = this;
    for (let at = 0; at < this.occurrences.length; at++) frequency[literals[at]]++;
    for (let literal = 2; literal < frequency.length; literal++) {
      this.budget.work(1);
      firstOccurrence[literal] = firstOccurrence[literal - 1] + frequency[literal];
      if (frequency[literal ^ 1] === 0) this.pure[this.pureCount++] = literal;
    }
    firstOccurrence[frequency.length] = this.occurrences.length;
    for (let clause = 0; clause < this.liveCount.length; clause++) {
      this.liveCount[clause] = starts[clause + 1] - starts[clause];
      this.budget.work(1);
      for (let at = starts[clause]; at < starts[clause + 1]; at++) {
        this.occurrences[--firstOccurrence[literals[at]]] = clause;
      }
    }
  }

  private assignGivenUnits(): boolean {
    for (let clause = 0; clause < this.liveCount.length; clause++) {
      if (this.liveCount[clause] === 0) return false;
      if (this.liveCount[clause] === 1) this.assignLastLiteral(clause);
    }
    return true;
  }

  private assign(literal: number): void {
    this.values[literal] = TRUE;
    this.values[literal ^ 1] = FALSE;
    this.trail[this.assigned++] = literal;
    this.touch(literal);
  }

  private touch(literal: number): void {
    this.blockBest[(literal >> 1) >> this.blockShift] = STALE;
  }

  /** If the last literal has a value already, applying that value satisfies the clause or finds the conflict. */
  private assignLastLiteral(clause: number): void {
    for (let at = this.starts[clause]; at < this.starts[clause + 1]; at++) {
      if (this.values[this.literals[at]] !== UNSET) continue;
      this.counts.propagations++;
      this.assign(this.literals[at]);
    }
  }

  /** Unit propagation. Returns false at a conflict. */
  private propagate(): boolean {
    const { occurrences, firstOccurrence, trueCount, liveCount } = this;
    let consistent = true;
    while (consistent && this.applied < this.assigned) {
      const literal = this.trail[this.applied++];
      for (let at = firstOccurrence[literal]; at < firstOccurrence[literal + 1]; at++) {
        if (trueCount[occurrences[at]]++ === 0) this.countClause(occurrences[at], -1);
      }
      const negation = literal ^ 1;
      for (let at = firstOccurrence[negation]; at < firstOccurrence[negation + 1]; at++) {
        const clause = occurrences[at];
        if (--liveCount[clause] === 0) consistent = false;
        else if (liveCount[clause] === 1 && trueCount[clause] === 0) this.assignLastLiteral(clause);
      }
      this.budget.work(1 + ((firstOccurrence[(literal | 1) + 1] - firstOccurrence[literal & ~1]) >> 3));
    }
    return consistent;
  }

  private countClause(clause: number, change: number): void {
    for (let at = this.starts[clause]; at < this.starts[clause + 1]; at++) {
      const literal = this.literals[at];
      this.frequency[literal] += change;
      this.touch(literal);
      if (this.frequency[literal] === 0) this.pure[this.pureCount++] = literal ^ 1;
    }
  }

  /**
   * A literal whose negation is in no open clause falsifies nothing, so making it true loses no model. For the same
   * reason no conflict depends on it, and a proof need not mention it.
   */
  private assignPureLiteral(): boolean {
    while (this.pureCount > 0) {
      const literal = this.pure[--this.pureCount];
      if (this.values[literal] !== UNSET || this.frequency[literal] === 0) continue;
      this.counts.pureLiterals++;
      this.assign(literal);
      return true;
    }
    return false;
  }

  /** How many open clauses hold the variable, or 0 if it has a value. */
  private weight(variable: number): number {
    return this.values[2 * variable] === UNSET ? this.frequency[2 * variable] + this.frequency[2 * variable + 1] : 0;
  }

  private bestOfBlock(block: number): number {
    if (this.blockBest[block] !== STALE) return this.blockBest[block];
    this.budget.work((1 << this.blockShift) >> 3);
    const end = Math.min((block + 1) << this.blockShift, this.variables + 1);
    let best = 0;
    for (let variable = block << this.blockShift; variable < end; variable++) {
      if (this.weight(variable) > this.weight(best)) best = variable;
    }
    this.blockBest[block] = best;
    return best;
  }

  /** Branches on the most frequent variable, with its more frequent sign first. False when every clause is true. */
  private decide(): boolean {
    let best = 0;
    for (let block = 0; block < this.blockBest.length; block++) {
      const variable = this.bestOfBlock(block);
      if (this.weight(variable) > this.weight(best)) best = variable;
    }
    if (best === 0) return false;
    this.budget.explore();
    this.budget.work(this.blockBest.length >> 3);
    this.counts.decisions++;
    this.branches[this.depth++] = this.assigned;
    const literal = this.frequency[2 * best] >= this.frequency[2 * best + 1] ? 2 * best : 2 * best + 1;
    this.proof?.decide(literal);
    this.assign(literal);
    return true;
  }

  private takeOtherBranch(): void {
    const place = this.branches[--this.depth];
    this.proof?.refuteLast();
    while (this.applied > place) this.unapply(this.trail[--this.applied]);
    while (this.assigned > place) {
      const literal = this.trail[--this.assigned];
      this.values[literal] = UNSET;
      this.values[literal ^ 1] = UNSET;
      this.touch(literal);
    }
    // The decision was made when no literal was pure.
    this.pureCount = 0;
    this.assign(this.trail[place] ^ 1);
  }

  private unapply(literal: number): void {
    const { occurrences, firstOccurrence } = this;
    for (let at = firstOccurrence[literal]; at < firstOccurrence[literal + 1]; at++) {
      if (--this.trueCount[occurrences[at]] === 0) this.countClause(occurrences[at], 1);
    }
    const negation = literal ^ 1;
    for (let at = firstOccurrence[negation]; at < firstOccurrence[negation + 1]; at++) {
      this.liveCount[occurrences[at]]++;
    }
  }
}
