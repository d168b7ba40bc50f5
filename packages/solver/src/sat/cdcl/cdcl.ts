import type { Budget } from "../../core/budget.ts";
import { type Engine, FALSE, packLiteral, TRUE, UNSET } from "../engine.ts";
import type { Formula } from "../formula.ts";
import type { ProofWriter } from "../proof.ts";
import { Analyzer } from "./analyzer.ts";
import { Clauses, FIRST_CLAUSE, ORIGINAL } from "./clauses.ts";
import { VariableOrder } from "./order.ts";
import { Pacer } from "./pacer.ts";
import { Propagator } from "./propagator.ts";
import { Reducer } from "./reducer.ts";
import { NO_CLAUSE, Trail } from "./trail.ts";
import { Vivifier } from "./vivifier.ts";

/** Shortening learnt clauses may take this part of the search's effort. */
const VIVIFY_SHARE = 0.3;

export type Counters = Record<"decisions" | "propagations" | "conflicts" | "restarts", number>;

/** Conflict-driven clause learning. What it learns in one call of `solve` serves in the next. */
export class Cdcl implements Engine {
  private readonly trail: Trail;
  private readonly clauses: Clauses;
  private readonly propagator: Propagator;
  private readonly order: VariableOrder;
  private readonly reducer: Reducer;
  private readonly vivifier: Vivifier;
  private readonly analyzer: Analyzer;
  private readonly pacer: Pacer;
  /** By variable: 1 if it was last true. */
  private phases = new Uint8Array(0);
  /** By variable: its literal in the longest trail without a conflict, or 0. The stable mode steers back to it. */
  private targets = new Int32Array(0);
  private targetSize = 0;
  private inClause = new Uint8Array(0);
  private variables = 0;
  private capacity = 0;
  /** The ticks at the last reduction, and the arena's end after it. */
  private reducedAt = 0;
  private firstUnvivified = FIRST_CLAUSE;
  private refuted = false;
  private decisions = 0;
  private conflicts = 0;

  /** `modelsOnly` tunes the search for a caller that has little use for refutations. It stays complete. */
  constructor(
    private readonly budget: Budget,
    modelsOnly = false,
    private readonly proof: ProofWriter | null = null,
  ) {
    this.pacer = new Pacer(modelsOnly);
    this.trail = new Trail(budget);
    this.clauses = new Clauses(budget, this.trail, proof);
    this.propagator = new Propagator(this.trail, this.clauses);
    this.order = new VariableOrder(budget);
    this.reducer = new Reducer(this.clauses);
    this.vivifier = new Vivifier(budget, this.trail, this.clauses, this.propagator, this.order);
    this.analyzer = new Analyzer(budget, this.trail, this.clauses, this.order, this.reducer);
  }

  addVariables(count: number): number {
    const first = this.variables + 1;
    this.variables += count;
    if (this.variables >= this.capacity) {
      this.capacity = Math.max(this.variables + 1, 2 * this.capacity);
      for (const part of [this.trail, this.clauses.watches, this.order, this.analyzer, this.vivifier])
        part.reserve(this.capacity);
      this.phases = this.budget.grow(this.phases, this.capacity);
      this.targets = this.budget.grow(this.targets, this.capacity);
      this.inClause = this.budget.grow(this.inClause, 2 * this.capacity);
    }
    return first;
  }

  addClause(literals: ArrayLike<number>): void {
    this.budget.work(literals.length);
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
    if (size === 0) this.refuted = true;
    else if (size === 1) trail.assign(clause[0], NO_CLAUSE);
    else this.clauses.add(clause, size, ORIGINAL);
    // A variable that is in no clause needs no decision: unset, it counts as false.
    for (let at = 0; at < size; at++) this.order.insert(clause[at] >> 1);
  }

  solve(assumptions: readonly number[] = []): boolean {
    return this.search(assumptions, Infinity) === true;
  }

  search(assumptions: readonly number[], effort: number): boolean | null {
    const { trail, propagator, pacer } = this;
    const assumed = assumptions.map(packLiteral);
    const end = propagator.ticks + effort;
    this.backtrack(0);
    this.targetSize = 0;
    while (!this.refuted) {
      const { ticks } = propagator;
      const conflict = propagator.propagate();
      this.budget.work(1 + ((propagator.ticks - ticks) >> 5));
      if (conflict !== NO_CLAUSE) {
        this.learn(conflict);
      } else if (propagator.ticks >= end) {
        this.backtrack(0);
        return null;
      } else if (pacer.isRestartDue(propagator.ticks)) {
        this.restart(assumed.length);
      } else if (this.reducer.isDue(this.conflicts)) {
        this.reduce();
      } else {
        const literal = assumed.find((candidate) => trail.values[candidate] !== TRUE) ?? this.pickLiteral();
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
    return { decisions, propagations: this.propagator.propagations, conflicts, restarts: this.pacer.restarts };
  }

  /** After a `search` that gave null: a formula with the same models, in which no clause repeats a variable. */
  residue(): Formula {
    const formula = { variables: this.variables, ...this.clauses.originals() };
    this.firstUnvivified = this.clauses.end;
    return formula;
  }

  private reduce(): void {
    const { clauses, propagator, pacer } = this;
    if (pacer.isFruitful) {
      this.backtrack(0);
      const effort = VIVIFY_SHARE * (propagator.ticks - this.reducedAt);
      this.refuted = !this.vivifier.vivify(this.firstUnvivified, effort);
      if (this.refuted) return;
    }
    this.reducer.reduce(this.conflicts, pacer.isFruitful);
    this.reducedAt = propagator.ticks;
    this.firstUnvivified = clauses.end;
  }

  /** Keeps the levels whose decisions would only be made again. */
  private restart(assumedLevels: number): void {
    const { trail, order, pacer } = this;
    let level = 0;
    if (!pacer.stable) {
      const score = order.scores[this.pickLiteral() >> 1];
      level = Math.min(assumedLevels, trail.level);
      while (level < trail.level && order.scores[trail.literals[trail.levelEnds[level]] >> 1] > score) level++;
    }
    this.backtrack(level);
    this.targetSize = 0;
    pacer.noteRestart(this.propagator.ticks);
  }

  private noteTarget(): void {
    const { trail, targets } = this;
    const size = trail.levelEnds[trail.level - 1];
    if (size <= this.targetSize) return;
    this.targetSize = size;
    for (let at = 0; at < size; at++) targets[trail.literals[at] >> 1] = trail.literals[at];
  }

  private pickLiteral(): number {
    const { order } = this;
    for (let variable = order.peek(); variable !== 0; variable = order.peek()) {
      if (this.trail.values[2 * variable] === UNSET) {
        return (this.pacer.steers && this.targets[variable]) || 2 * variable + 1 - this.phases[variable];
      }
      order.pop();
    }
    return 0;
  }

  private learn(conflict: number): void {
    const { analyzer, trail } = this;
    this.conflicts++;
    if (trail.level === 0) {
      this.refuted = true;
      return;
    }
    if (this.pacer.steers) this.noteTarget();
    analyzer.analyze(conflict);
    this.proof?.add(analyzer.learnt, 0, analyzer.size);
    this.pacer.noteConflict(analyzer.glue);
    this.backtrack(analyzer.jumpLevel);
    const clause = analyzer.size === 1 ? NO_CLAUSE : this.clauses.add(analyzer.learnt, analyzer.size, analyzer.glue);
    if (clause !== NO_CLAUSE) this.reducer.bump(clause);
    trail.assign(analyzer.learnt[0], clause);
    this.order.decay(this.pacer.scoreDecay);
    this.reducer.decay();
  }

  private backtrack(level: number): void {
    const { trail, phases, order } = this;
    if (trail.level <= level) return;
    const { values, literals } = trail;
    const size = trail.levelEnds[level];
    for (let at = trail.size - 1; at >= size; at--) {
      const literal = literals[at];
      values[literal] = UNSET;
      values[literal ^ 1] = UNSET;
      phases[literal >> 1] = ~literal & 1;
      order.insert(literal >> 1);
    }
    trail.size = size;
    trail.propagated = size;
    trail.level = level;
  }
}
