// Lookahead: a complete backtracking search that tries out many variables before it splits on one.

import type { Budget, Random } from "@solveyard/solver";
import { TRUE, UNSET } from "../engine.ts";
import type { TreeProof } from "../proof.ts";
import type { Occurrences } from "./occurrences.ts";
import { Prober } from "./prober.ts";

const MIN_CANDIDATES = 10;
/** One in this many of the open variables is probed. */
const CANDIDATE_SHARE = 10;
/** Lets the larger side decide between variables whose smaller side shrinks nothing. */
const SHRINKAGE_FLOOR = 0.01;

/** What examining a node gives, if not a literal to branch on. */
const REFUTED = -1;
const SATISFIED = -2;
const UNDECIDED = 0;

interface Branch {
  literal: number;
  trailSize: number;
  /** Whether the other value of the variable is refuted already. */
  second: boolean;
}

/**
 * A complete search that tries both values of the promising variables before each split, as Satz and March do. On small
 * formulas with no structure, where learnt clauses are long and seldom serve again, its tree is far smaller.
 */
export class Lookahead {
  decisions = 0;
  conflicts = 0;
  readonly prober: Prober;
  private readonly branches: Branch[] = [];
  private readonly open: Int32Array;
  private readonly candidates: Int32Array;
  private readonly ranks: Float64Array;
  private consistent = true;

  constructor(
    private readonly formula: Occurrences,
    private readonly budget: Budget,
    private readonly proof: TreeProof | null = null,
  ) {
    const { variables, clauseCount, literals, starts } = formula;
    this.prober = new Prober(formula, budget);
    this.open = budget.allocate(Int32Array, variables);
    this.candidates = budget.allocate(Int32Array, variables + 1);
    this.ranks = budget.allocate(Float64Array, variables + 1);
    for (let clause = 0; clause < clauseCount && this.consistent; clause++) {
      if (starts[clause + 1] - starts[clause] > 1) continue;
      const unit = literals[starts[clause]];
      const value = this.prober.values[unit];
      this.consistent = value === UNSET ? this.prober.assume(unit) : value === TRUE;
    }
  }

  /** Goes on for about this many ticks. Says whether the formula is satisfiable, or null if that is still open. */
  search(effort: number): boolean | null {
    const { prober } = this;
    for (const end = prober.ticks + effort; prober.ticks < end; ) {
      const literal = this.consistent ? this.examine(this.proof) : REFUTED;
      if (literal === SATISFIED) return true;
      if (literal === REFUTED && !this.backtrack()) return false;
      if (literal > UNDECIDED) this.split(literal);
    }
    return null;
  }

  /**
   * Knuth's estimate of the ticks that the whole tree takes, from one random path: a node at depth `d` stands for
   * 2^d. Infinity as soon as that passes `most`. Call it before `search`.
   */
  sampleCost(random: Random, most: number): number {
    const { prober } = this;
    const { size } = prober;
    let cost = 0;
    for (let nodes = 1, alive = this.consistent; alive && cost <= most; ) {
      const { ticks } = prober;
      const literal = this.examine(null);
      cost += nodes * (prober.ticks - ticks);
      if (literal === UNDECIDED) continue;
      alive = literal > UNDECIDED && prober.assume(literal ^ random.below(2));
      nodes *= 2;
    }
    prober.undo(size);
    return cost <= most ? cost : Infinity;
  }

  isTrue(variable: number): boolean {
    return this.prober.values[2 * variable] === TRUE;
  }

  private split(literal: number): void {
    this.budget.explore();
    this.decisions++;
    this.proof?.decide(literal);
    this.branches.push({ literal, trailSize: this.prober.size, second: false });
    this.consistent = this.prober.assume(literal);
  }

  /** Turns to the deepest value that is still untried. False if there is none. */
  private backtrack(): boolean {
    const { branches, prober } = this;
    this.conflicts++;
    while (branches.at(-1)?.second) branches.pop();
    const branch = branches.at(-1);
    if (branch === undefined) return false;
    branch.second = true;
    this.proof?.refuteLast();
    prober.undo(branch.trailSize);
    this.consistent = prober.assume(branch.literal ^ 1);
    return true;
  }

  /** Probes the candidates in turn until a whole round forces nothing, and picks the one that shrinks both sides most. */
  private examine(proof: TreeProof | null): number {
    const { prober, candidates } = this;
    const count = this.chooseCandidates();
    if (count === 0) return SATISFIED;
    let best = UNDECIDED;
    let bestScore = 0;
    for (let at = 0, quiet = 0; quiet < count; quiet++, at = at + 1 === count ? 0 : at + 1) {
      const literal = 2 * candidates[at];
      if (prober.values[literal] !== UNSET) continue;
      const ifTrue = this.probe(literal);
      const ifFalse = ifTrue === REFUTED ? 0 : this.probe(literal ^ 1);
      if (ifTrue === REFUTED || ifFalse === REFUTED) {
        // A value that propagates to a conflict is in no model of this node, so the other value loses none.
        const failed = ifTrue === REFUTED ? literal : literal ^ 1;
        proof?.decide(failed);
        proof?.refuteLast();
        if (!prober.assume(failed ^ 1)) return REFUTED;
        best = UNDECIDED;
        quiet = 0;
      } else if (best === UNDECIDED || ifTrue * ifFalse > bestScore) {
        bestScore = ifTrue * ifFalse;
        best = ifTrue < ifFalse ? literal : literal ^ 1;
      }
    }
    return best;
  }

  private probe(literal: number): number {
    const { prober } = this;
    const { size, ticks } = prober;
    const consistent = prober.assume(literal);
    prober.undo(size);
    this.budget.work(1 + ((prober.ticks - ticks) >> 5));
    return consistent ? prober.shrinkage + SHRINKAGE_FLOOR : REFUTED;
  }

  /** Sorts the open variables with the most pressure on both literals into `candidates`, and counts them. */
  private chooseCandidates(): number {
    const { prober, open, candidates, ranks } = this;
    const openCount = this.listOpen();
    prober.weigh(open, openCount);
    this.budget.work(openCount);
    const { pressures } = prober;
    const wanted = Math.max(MIN_CANDIDATES, Math.floor(openCount / CANDIDATE_SHARE));
    let count = 0;
    for (let at = 0; at < openCount; at++) {
      const rank = pressures[2 * open[at]] * pressures[2 * open[at] + 1];
      let place = count;
      for (; place > 0 && ranks[place - 1] < rank; place--) {
        ranks[place] = ranks[place - 1];
        candidates[place] = candidates[place - 1];
      }
      ranks[place] = rank;
      candidates[place] = open[at];
      if (count < wanted) count++;
    }
    return count;
  }

  private listOpen(): number {
    const { variables, firsts } = this.formula;
    const { values } = this.prober;
    let count = 0;
    for (let variable = 1; variable <= variables; variable++) {
      if (values[2 * variable] === UNSET && firsts[2 * variable] < firsts[2 * variable + 2])
        this.open[count++] = variable;
    }
    this.prober.ticks += variables >> 2;
    return count;
  }
}
