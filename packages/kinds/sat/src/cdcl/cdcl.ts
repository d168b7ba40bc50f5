// Conflict-driven clause learning. The search decides, propagates, and at each conflict learns a clause and jumps back.
// This file is that loop. Each technique that it calls on has a file of its own beside it.
import { type Budget, Random } from "@solveyard/solver";
import { type Engine, FALSE, packLiteral, TRUE } from "../engine.ts";
import { clausesOf, type Formula } from "../formula.ts";
import type { ProofWriter } from "../proof.ts";
import { Analyzer } from "./analyzer.ts";
import { Clauses, ORIGINAL } from "./clauses.ts";
import { Decider } from "./decider.ts";
import { Propagator } from "./propagator.ts";
import { Reducer } from "./reducer.ts";
import { RestartPolicy } from "./restarts.ts";
import { NO_CLAUSE, Trail } from "./trail.ts";
import { Vivifier } from "./vivifier.ts";

/** Shortening learnt clauses may take this part of the search's effort. */
const VIVIFY_SHARE = 0.1;
/**
 * Bumping the reasons of a learnt clause pays only while a conflict takes few decisions: on average over about the
 * last `RATE_WINDOW` conflicts, no more than this many.
 */
const MAX_DECISION_RATE = 10;
const RATE_WINDOW = 1000;

type Counters = Record<"decisions" | "propagations" | "conflicts" | "restarts", number>;

/** What it learns in one call of `solve` serves in the next. */
export class Cdcl implements Engine {
  private readonly trail: Trail;
  private readonly clauses: Clauses;
  private readonly propagator: Propagator;
  private readonly decider: Decider;
  private readonly reducer: Reducer;
  private readonly vivifier: Vivifier;
  private readonly analyzer: Analyzer;
  private readonly policy: RestartPolicy;
  /** The moving average of the decisions between two conflicts, and the decisions before the last conflict. */
  private decisionRate = 0;
  private decisionsBefore = 0;
  /** By literal: 1 while it is in the clause that `addClause` reads. */
  private inClause = new Uint8Array(0);
  private variables = 0;
  private capacity = 0;
  /** The ticks at the last reduction. */
  private reducedAt = 0;
  private refuted = false;
  private decisions = 0;
  private conflicts = 0;

  /** `modelsOnly` tunes the search for a caller that has little use for refutations. It stays complete. */
  constructor(
    private readonly budget: Budget,
    modelsOnly = false,
    private readonly proof: ProofWriter | null = null,
    random = new Random(1),
  ) {
    this.policy = new RestartPolicy(modelsOnly);
    this.trail = new Trail(budget);
    this.clauses = new Clauses(budget, this.trail, proof);
    this.propagator = new Propagator(this.trail, this.clauses);
    this.decider = new Decider(budget, this.trail, random);
    this.reducer = new Reducer(budget, this.trail, this.clauses);
    this.vivifier = new Vivifier(budget, this.trail, this.clauses, this.propagator);
    this.analyzer = new Analyzer(budget, this.trail, this.clauses, this.reducer);
  }

  addVariables(count: number): number {
    const first = this.variables + 1;
    this.variables += count;
    if (this.variables >= this.capacity) {
      this.capacity = Math.max(this.variables + 1, 2 * this.capacity);
      for (const part of [this.trail, this.clauses.watches, this.decider, this.analyzer, this.reducer, this.vivifier])
        part.reserve(this.capacity);
      this.inClause = this.budget.grow(this.inClause, 2 * this.capacity);
    }
    return first;
  }

  addClause(literals: ArrayLike<number>): void {
    this.budget.work(1 + literals.length);
    this.backtrack(0);
    const { trail, inClause } = this;
    const clause = this.analyzer.learnt;
    let size = 0;
    let satisfied = false;
    for (let at = 0; at < literals.length && !satisfied; at++) {
      const literal = packLiteral(literals[at]);
      satisfied = trail.values[literal] === TRUE || inClause[literal ^ 1] === 1;
      if (satisfied || trail.values[literal] === FALSE || inClause[literal] === 1) continue;
      inClause[literal] = 1;
      clause[size++] = literal;
    }
    for (let at = 0; at < size; at++) inClause[clause[at]] = 0;
    if (satisfied) return;
    if (size < literals.length) this.proof?.add(clause, 0, size);
    if (size === 0) this.refuted = true;
    else if (size === 1) trail.assign(clause[0], NO_CLAUSE);
    else this.clauses.add(clause, size, ORIGINAL);
    // A variable that is in no clause needs no decision: unset, it counts as false.
    for (let at = 0; at < size; at++) this.decider.include(clause[at] >> 1);
  }

  solve(assumptions: readonly number[] = []): boolean {
    return this.search(assumptions, Infinity) === true;
  }

  search(assumptions: readonly number[], effort: number): boolean | null {
    const { trail, propagator, policy } = this;
    const assumed = assumptions.map(packLiteral);
    const end = propagator.ticks + effort;
    this.backtrack(0);
    this.decider.lowerTarget();
    while (!this.refuted) {
      const { ticks } = propagator;
      const conflict = propagator.propagate();
      this.budget.work(1 + ((propagator.ticks - ticks) >> 5));
      if (conflict !== NO_CLAUSE) {
        this.learn(conflict);
      } else if (propagator.ticks >= end) {
        this.backtrack(0);
        return null;
      } else if (policy.isRestartDue(propagator.ticks)) {
        this.restart(assumed.length);
      } else if (this.reducer.isDue(this.conflicts)) {
        this.reduce();
      } else {
        const literal = this.pickLiteral(assumed);
        if (literal === 0) return true;
        if (trail.values[literal] === FALSE) return false;
        this.budget.explore();
        this.decisions++;
        trail.decide(literal);
      }
    }
    return false;
  }

  isTrue(variable: number): boolean {
    return this.trail.values[2 * variable] === TRUE;
  }

  counters(): Counters {
    const { decisions, conflicts } = this;
    return { decisions, propagations: this.propagator.propagations, conflicts, restarts: this.policy.restarts };
  }

  /** After a `search` that gave null: a formula with the same models, in which no clause repeats a variable. */
  residue(): Formula {
    const formula = { variables: this.variables, ...this.clauses.originals() };
    this.reducer.forgetRecent();
    return formula;
  }

  /**
   * After `residue`: puts a simplified formula in its place. The learnt clauses follow from that one too, and stay,
   * unless they hold a variable that it has lost.
   */
  replaceFormula(formula: Formula, isEliminated: (variable: number) => boolean): void {
    this.clauses.keepLearnt(isEliminated);
    this.reducer.forgetRecent();
    for (let variable = 1; variable <= this.variables; variable++) {
      if (isEliminated(variable)) this.decider.exclude(variable);
    }
    for (const clause of clausesOf(formula)) this.addClause(clause);
  }

  private reduce(): void {
    const { propagator, policy } = this;
    if (policy.learnsWell) {
      this.backtrack(0);
      const effort = VIVIFY_SHARE * (propagator.ticks - this.reducedAt);
      this.refuted = !this.vivifier.vivify(effort);
      if (this.refuted) return;
    }
    this.reducer.reduce(this.conflicts);
    this.reducedAt = propagator.ticks;
  }

  /** Keeps the levels whose decisions would only be made again. */
  private restart(assumedLevels: number): void {
    const { trail, decider, policy } = this;
    const wasStable = policy.stable;
    policy.noteRestart(this.propagator.ticks);
    let level = 0;
    if (!wasStable && !policy.stable) {
      const next = decider.priority(decider.nextVariable());
      level = Math.min(assumedLevels, trail.level);
      while (level < trail.level && decider.priority(trail.literals[trail.levelEnds[level]] >> 1) > next) level++;
    }
    this.backtrack(level);
    if (policy.stable !== wasStable) decider.setMode(policy.stable);
    if (policy.followsTarget) decider.rephaseIfDue(this.conflicts);
  }

  /** The first assumption that is not true yet, or else a free choice. 0 if every variable has a value. */
  private pickLiteral(assumed: number[]): number {
    for (let at = 0; at < assumed.length; at++) if (this.trail.values[assumed[at]] !== TRUE) return assumed[at];
    const variable = this.decider.nextVariable();
    return variable === 0 ? 0 : this.decider.literalOf(variable, this.policy.followsTarget);
  }

  private learn(conflict: number): void {
    const { analyzer, trail } = this;
    this.conflicts++;
    if (trail.level === 0) {
      this.refuted = true;
      return;
    }
    if (this.policy.followsTarget) this.decider.noteTarget();
    this.decisionRate += (this.decisions - this.decisionsBefore - this.decisionRate) / RATE_WINDOW;
    this.decisionsBefore = this.decisions;
    analyzer.analyze(conflict, this.decisionRate < MAX_DECISION_RATE);
    this.decider.bump(analyzer.involved, analyzer.involvedCount);
    this.proof?.add(analyzer.learnt, 0, analyzer.size);
    this.policy.noteConflict(analyzer.glue);
    this.backtrack(analyzer.jumpLevel);
    const clause = analyzer.size === 1 ? NO_CLAUSE : this.clauses.add(analyzer.learnt, analyzer.size, analyzer.glue);
    if (clause !== NO_CLAUSE) this.reducer.noteLearnt(clause);
    trail.assign(analyzer.learnt[0], clause);
  }

  private backtrack(level: number): void {
    if (this.trail.level <= level) return;
    this.decider.release(level);
    this.trail.backtrack(level);
  }
}
