// The engine of `cdcl`: clause learning with two assistants, local search and lookahead. They take turns by counted effort,
// and an assistant that makes no headway gets next to none. Each of the three is sound alone, so the first answer stands.
import { type Budget, Random, type Stats } from "@solveyard/solver";
import type { OneShotEngine } from "../engine.ts";
import { type ProofWriter, TreeProof } from "../proof.ts";
import { SimplifyingCdcl } from "../simplify/simplifying-cdcl.ts";
import { Lookahead } from "./lookahead.ts";
import { Occurrences } from "./occurrences.ts";
import { isStructured } from "./structure.ts";
import { Walker } from "./walker.ts";

/** Effort is counted in ticks: clauses visited. Clause learning has the first of them to itself. */
const HEAD_START = 500_000;
const HEAD_START_PER_LITERAL = 40;
/** A structured formula is simplified each time that the effort has grown by this factor. A pass may take as much again. */
const SIMPLIFY_GROWTH = 3;
/** Each round gives clause learning this part of all the effort so far. */
const ROUND_GROWTH = 0.25;

/** The walk's effort in a round, as a part of clause learning's: at first, after a near miss, and otherwise. */
const FIRST_WALK_SHARE = 1;
const NEAR_WALK_SHARE = 1;
const IDLE_WALK_SHARE = 0.03;

/** Lookahead's tree is sized up by this many paths, which may take this part of the effort. */
const SAMPLES = 8;
const SAMPLING_SHARE = 1;
/** A tree that takes more ticks than this would take hours. */
const HOPELESS_COST = 1e12;
/** Lookahead starts once its whole tree should take no more than this many times the effort so far. */
const MAX_COST_RATIO = 200;
const LOOKAHEAD_SHARE = 16;
/** Beyond this many times its estimate, lookahead is no longer favoured. */
const OVERRUN = 16;
const OVERRUN_SHARE = 1;
const MAX_LOOKAHEAD_VARIABLES = 2000;

/**
 * The assistants work on the formula as it is after the head start. A formula gets either simplification or lookahead,
 * so the proof never deletes a clause that lookahead relies on, except for a stronger one.
 */
export class Portfolio implements OneShotEngine {
  private readonly learner: SimplifyingCdcl;
  private winner: SimplifyingCdcl | Walker | Lookahead;
  private walker: Walker | null = null;
  private lookahead: Lookahead | null = null;
  private readonly random: Random;
  /** The estimate of lookahead's whole tree in ticks, once all the samples are in. */
  private cost = 0;
  private structured = false;
  private samples = 0;
  private spent = HEAD_START;

  constructor(
    private readonly budget: Budget,
    seed: number,
    private readonly proof: ProofWriter | null,
  ) {
    this.random = new Random(seed);
    this.learner = new SimplifyingCdcl(budget, proof, new Random(seed));
    this.winner = this.learner;
  }

  addVariables(count: number): number {
    return this.learner.engine.addVariables(count);
  }

  addClause(literals: ArrayLike<number>): void {
    this.spent += HEAD_START_PER_LITERAL * literals.length;
    this.learner.engine.addClause(literals);
  }

  solve(): boolean {
    const early = this.learner.search(this.spent);
    if (early !== null) return early;
    const formula = new Occurrences(this.learner.engine.residue(), this.budget);
    this.structured = isStructured(formula);
    this.walker = new Walker(formula, this.budget, this.random);
    if (!this.structured && formula.variables <= MAX_LOOKAHEAD_VARIABLES) {
      this.lookahead = new Lookahead(formula, this.budget, this.proof && new TreeProof(this.proof));
    }
    let answer: boolean | null = null;
    for (let simplifyAt = 0; answer === null; ) {
      if (this.structured && this.spent >= simplifyAt) {
        this.learner.simplify(this.spent);
        simplifyAt = SIMPLIFY_GROWTH * this.spent;
      }
      const effort = ROUND_GROWTH * this.spent;
      answer = this.walk(this.walker, effort) ?? this.lookAhead(effort) ?? this.learn(effort);
    }
    return answer;
  }

  isTrue(variable: number): boolean {
    return this.winner.isTrue(variable);
  }

  counters(): Stats {
    const { lookahead } = this;
    const own = this.learner.engine.counters();
    return {
      ...own,
      decisions: own.decisions + (lookahead?.decisions ?? 0),
      propagations: own.propagations + (lookahead?.prober.propagations ?? 0),
      conflicts: own.conflicts + (lookahead?.conflicts ?? 0),
      eliminated: this.learner.eliminated,
      splits: lookahead?.decisions ?? 0,
      flips: this.walker?.flips ?? 0,
    };
  }

  private learn(effort: number): boolean | null {
    this.winner = this.learner;
    this.spent += effort;
    return this.learner.search(effort);
  }

  private walk(walker: Walker, effort: number): boolean | null {
    const share = !this.structured && walker.hasComeNear ? NEAR_WALK_SHARE : IDLE_WALK_SHARE;
    this.winner = walker;
    return walker.search(effort * (walker.flips === 0 && !this.structured ? FIRST_WALK_SHARE : share));
  }

  private lookAhead(effort: number): boolean | null {
    const { lookahead } = this;
    if (lookahead === null) return null;
    const { prober } = lookahead;
    while (this.samples < SAMPLES && this.cost < Infinity && prober.ticks < SAMPLING_SHARE * this.spent) {
      this.cost += lookahead.sampleCost(this.random, HOPELESS_COST) / SAMPLES;
      this.samples++;
    }
    if (this.samples < SAMPLES || this.cost > MAX_COST_RATIO * this.spent) return null;
    this.winner = lookahead;
    return lookahead.search(effort * (prober.ticks < OVERRUN * this.cost ? LOOKAHEAD_SHARE : OVERRUN_SHARE));
  }
}
