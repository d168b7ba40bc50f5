// The engine of `cdcl`: clause learning with two assistants, local search and lookahead. They take turns by counted effort,
// and an assistant that makes no headway gets next to none. Each of the three is sound alone, so the first answer stands.
import type { Stats } from "@solveyard/solver";
import { Cdcl, verdictOf } from "./cdcl.ts";
import { cubeOf } from "./cubes.ts";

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
export class Portfolio extends Cdcl {
  /** Reads the model of whichever has had the last turn. */
  private valueInModel = this.core.isTrue;
  private isStructured = false;
  private looksAhead = false;
  /** The estimate of lookahead's whole tree in ticks, once all the samples are in. */
  private cost = 0;
  private samples = 0;
  private spent = HEAD_START;
  /** The formula, until lookahead has entered this thread's cube. */
  private literals: Int32Array | null = null;

  override addClauses(literals: Int32Array): void {
    this.spent += HEAD_START_PER_LITERAL * literals.length;
    this.literals = literals;
    super.addClauses(literals);
  }

  /** Call once. */
  override solve(): boolean {
    let answer = this.search([], this.spent);
    if (answer === null) this.startAssistants();
    for (let simplifyAt = 0; answer === null; ) {
      if (this.isStructured && this.spent >= simplifyAt) {
        this.core.simplify(this.spent);
        simplifyAt = SIMPLIFY_GROWTH * this.spent;
      }
      const effort = ROUND_GROWTH * this.spent;
      answer = this.walk(effort) ?? this.lookAhead(effort) ?? this.learn(effort);
    }
    return answer;
  }

  override isTrue(variable: number): boolean {
    return this.valueInModel(variable) === 1;
  }

  override counters(): Stats {
    return { ...super.counters(), ...this.countsOf("eliminated", "splits", "flips") };
  }

  private startAssistants(): void {
    const { core } = this;
    core.takeSnapshot();
    core.startWalk();
    this.isStructured = core.isStructured() === 1;
    this.looksAhead = !this.isStructured && this.variables <= MAX_LOOKAHEAD_VARIABLES;
    if (this.looksAhead) core.startLookahead();
  }

  private learn(effort: number): boolean | null {
    this.valueInModel = this.core.isTrue;
    this.spent += effort;
    return this.search([], effort);
  }

  private walk(effort: number): boolean | null {
    this.valueInModel = this.core.isTrueInWalk;
    return verdictOf(this.core.walk(effort * this.walkShare()));
  }

  private walkShare(): number {
    if (this.isStructured) return IDLE_WALK_SHARE;
    if (this.count("flips") === 0) return FIRST_WALK_SHARE;
    return this.core.hasComeNear() === 1 ? NEAR_WALK_SHARE : IDLE_WALK_SHARE;
  }

  private lookAhead(effort: number): boolean | null {
    if (!this.looksAhead) return null;
    const ticks = (): number => this.count("lookaheadTicks");
    while (this.samples < SAMPLES && this.cost < Infinity && ticks() < SAMPLING_SHARE * this.spent) {
      this.cost += this.core.sampleCost(HOPELESS_COST) / SAMPLES;
      this.samples++;
    }
    if (this.samples < SAMPLES || this.cost > MAX_COST_RATIO * this.spent) return null;
    if (this.threads && this.literals) {
      for (const literal of cubeOf(this.literals, this.variables, this.threads)) this.core.branchOn(literal);
      this.literals = null;
    }
    this.valueInModel = this.core.isTrueInLookahead;
    return verdictOf(this.core.lookAhead(effort * (ticks() < OVERRUN * this.cost ? LOOKAHEAD_SHARE : OVERRUN_SHARE)));
  }
}
