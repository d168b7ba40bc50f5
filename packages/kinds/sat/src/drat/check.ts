// Checks a DRAT proof that a formula has no model. This folder shares no code with the solvers.
//
// A proof adds and deletes clauses until unit propagation alone finds a conflict. An added clause, a lemma, must have
// one of two properties, each of which keeps a satisfiable formula satisfiable:
// - RUP, reverse unit propagation: making all its literals false propagates to a conflict.
// - RAT, resolution asymmetric tautology: each of its resolvents on its first literal is RUP.
//
// The forward pass takes the steps on trust until the conflict. The backward pass undoes them one by one, and checks
// each lemma that the conflict or a later check has used. The others could be left out of the proof.
import type { Budget, ProofCheck } from "@solveyard/solver";
import type { Formula } from "../formula.ts";
import { PairLists } from "./lists.ts";
import { checkLrat } from "./lrat.ts";
import { Propagation } from "./propagation.ts";
import { judgeProof, ProofFault, readSteps, type StepListener } from "./steps.ts";
import { ClauseStore, CORE, FIRST, LITERALS, NONE, PIVOT, PRESENT, STATE, withRoom } from "./store.ts";

/**
 * A step is three words in `steps`: its clause, which is negated for a deletion and `NONE` for one that had no effect;
 * the size of the trail before it; and its line.
 */
const STEP_WORDS = 3;
const TRAIL_SIZE = 1;
const LINE = 2;

const SHOWN_LITERALS = 12;

class Checker implements StepListener {
  private readonly store = new ClauseStore();
  private readonly propagation: Propagation;
  private steps = new Int32Array(0);
  private stepCount = 0;
  /** The clause that the forward pass has found false. */
  private conflict = NONE;
  /** The highest variable in the formula's clauses. Those that a proof brings in get the next numbers, in turn. */
  private readonly highest: number;
  private readonly newVariables = new Map<number, number>();
  /** By literal, the clauses that hold it, present or not. Only RAT checks need it, so the first of them makes it. */
  private occurrences: PairLists | null = null;

  constructor({ literals }: Formula, budget?: Budget) {
    this.propagation = new Propagation(this.store, budget);
    this.highest = literals.reduce((highest, literal) => Math.max(highest, Math.abs(literal)), 0);
    this.propagation.reserve(this.highest);
    for (let at = 0; at < literals.length && this.conflict === NONE; at++) {
      if (literals[at] === 0) this.add(this.store.keepDraft());
      else this.literal(literals[at]);
    }
  }

  /** Throws a `ProofFault` unless the proof refutes the formula. */
  check(proof: Iterable<Uint8Array>): void {
    if (this.conflict === NONE) readSteps(proof, this);
    if (this.conflict === NONE) {
      throw new ProofFault(
        this.stepCount === 0 ? "the proof is empty" : `the proof ends after step ${this.stepCount} with no conflict`,
      );
    }
    this.propagation.traceConflict(this.conflict);
    for (let step = this.stepCount - 1; step >= 0; step--) this.undoStep(step);
  }

  literal(signed: number): void {
    const name = Math.abs(signed);
    this.store.draft(2 * (name <= this.highest ? name : this.numberOf(name)) + (signed < 0 ? 1 : 0));
  }

  endStep(deletes: boolean, line: number): boolean {
    const at = STEP_WORDS * this.stepCount++;
    this.steps = withRoom(this.steps, at + STEP_WORDS);
    this.steps[at + TRAIL_SIZE] = this.propagation.size;
    this.steps[at + LINE] = line;
    this.steps[at] = deletes ? -this.delete(this.store.takeMatch()) : this.add(this.store.keepDraft());
    return this.conflict === NONE;
  }

  private numberOf(name: number): number {
    const variable = this.newVariables.get(name) ?? this.highest + this.newVariables.size + 1;
    this.newVariables.set(name, variable);
    this.propagation.reserve(variable);
    return variable;
  }

  private add(clause: number): number {
    const { propagation } = this;
    const { values } = propagation;
    const { words } = this.store;
    propagation.insert(clause);
    const first = words[clause + LITERALS];
    if (words[clause] === 0 || values[first] < 0) {
      this.conflict = clause;
    } else if (values[first] === 0 && (words[clause] === 1 || values[words[clause + LITERALS + 1]] < 0)) {
      propagation.assign(first, clause);
      this.conflict = propagation.propagate();
    }
    return clause;
  }

  /**
   * A clause that forces a literal stays, as it does in drat-trim, for which solvers write their proofs. That is sound:
   * every later check then counts the clause as present, so the proof is checked as if it had no such step.
   */
  private delete(clause: number): number {
    if (clause === NONE || this.propagation.isReason(clause)) return NONE;
    this.propagation.remove(clause);
    return clause;
  }

  private undoStep(step: number): void {
    const { propagation } = this;
    const clause = this.steps[STEP_WORDS * step];
    if (clause < 0) propagation.insert(-clause);
    if (clause <= 0) return;
    const size = this.steps[STEP_WORDS * step + TRAIL_SIZE];
    propagation.remove(clause);
    propagation.undo(size);
    if ((this.store.words[clause + STATE] & CORE) === 0) return;
    if (!this.refutesNegation(clause, NONE) && !this.isRat(clause)) throw this.faultOf(step, clause);
    propagation.undo(size);
  }

  /**
   * Assumes that the clause's literals, all but `except`, are false, and leaves them so. If that leads to a conflict,
   * its causes join the core and the answer is true.
   */
  private refutesNegation(clause: number, except: number): boolean {
    const { propagation } = this;
    const { values } = propagation;
    const { words } = this.store;
    for (let at = clause + LITERALS, end = this.store.after(clause); at < end; at++) {
      const literal = words[at];
      if (literal === except) continue;
      if (values[literal] > 0) {
        propagation.traceValue(literal >> 1);
        return true;
      }
      if (values[literal] === 0) propagation.assign(literal ^ 1, NONE);
    }
    const conflict = propagation.propagate();
    if (conflict !== NONE) propagation.traceConflict(conflict);
    return conflict !== NONE;
  }

  /** Call with the lemma's literals assumed false, and propagated. */
  private isRat(lemma: number): boolean {
    const { words } = this.store;
    if (words[lemma] === 0) return false;
    const negatedPivot = words[lemma + PIVOT] ^ 1;
    const { size } = this.propagation;
    this.occurrences ??= this.listOccurrences(lemma);
    const { pairs, bounds } = this.occurrences;
    for (let at = bounds[2 * negatedPivot]; at < bounds[2 * negatedPivot + 1]; at += 2) {
      if ((words[pairs[at] + STATE] & PRESENT) === 0) continue;
      if (!this.refutesNegation(pairs[at], negatedPivot)) return false;
      this.propagation.undo(size);
    }
    return true;
  }

  /** Lists the clauses before `end`. The backward pass never makes a later one present again. */
  private listOccurrences(end: number): PairLists {
    const lists = new PairLists();
    lists.reserve(this.propagation.values.length);
    for (let clause = FIRST; clause < end; clause = this.store.after(clause)) {
      for (const literal of this.store.literalsOf(clause)) lists.push(literal, clause, 0);
    }
    return lists;
  }

  private faultOf(step: number, lemma: number): ProofFault {
    const line = this.steps[STEP_WORDS * step + LINE];
    const where = `step ${step + 1}${line > 0 ? ` (line ${line})` : ""}`;
    const literals = this.store.literalsOf(lemma);
    if (literals.length === 0) return new ProofFault(`${where}: the empty clause does not follow by unit propagation`);
    const names = [...this.newVariables.keys()];
    const show = (literal: number): string =>
      `${literal & 1 ? "-" : ""}${names[(literal >> 1) - this.highest - 1] ?? literal >> 1}`;
    const pivot = this.store.words[lemma + PIVOT];
    const others = literals.filter((literal) => literal !== pivot).sort();
    const shown = [pivot, ...others.subarray(0, SHOWN_LITERALS - 1)].map(show).join(" ");
    return new ProofFault(
      `${where}: the clause (${shown}${literals.length > SHOWN_LITERALS ? " …" : ""}) ` +
        `does not follow by unit propagation (RUP), and is not RAT on ${show(pivot)}`,
    );
  }
}

/** Takes LRAT too. Holds a whole DRAT proof in memory, at four bytes a literal. Errors of the source of `proof`, and of `budget`, pass through. */
export function checkDrat(formula: Formula, proof: Iterable<Uint8Array>, budget?: Budget): ProofCheck {
  return judgeProof(proof, formula.clauseCount, (whole, isLrat) =>
    isLrat ? checkLrat(formula, whole) : new Checker(formula, budget).check(whole),
  );
}
