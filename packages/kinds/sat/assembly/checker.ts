// Checks a DRAT proof that a formula has no model. It shares no code with the solvers.
//
// A proof adds and deletes clauses until unit propagation alone finds a conflict. An added clause, a lemma, must have
// one of two properties, each of which keeps a satisfiable formula satisfiable:
// - RUP, reverse unit propagation: making all its literals false propagates to a conflict.
// - RAT, resolution asymmetric tautology: each of its resolvents on its first literal is RUP.
//
// The forward pass takes the steps on trust until the conflict. The backward pass undoes them one by one, and checks
// each lemma that the conflict or a later check has used. The others could be left out of the proof.
import { NO_BAGS } from "./checker/bags";
import * as propagation from "./checker/propagation";
import { claim } from "./checker/space";
import { Clause, extendStore, keepDraft, NONE, takeMatch } from "./checker/store";

export { draft } from "./checker/store";

const NO_LITERAL = 0;

@unmanaged
class Step {
  previous: Step;
  /** `NONE` for a deletion that had no effect. */
  clause: Clause;
  deletes: bool;
  /** The size of the trail before the step. */
  trailSize: i32;
  line: i32;
}

/** The steps that have been taken and not undone. */
let stepCount = 0;
let lastStep = changetype<Step>(0);
/** The clause that the forward pass has found false. */
let conflict = NONE;
/** There is room for the literals below this. */
let literalCount = 0;
/** By literal, the clauses that hold it, present or not. Only RAT checks need it, so the first of them makes it. */
let occurrences = NO_BAGS;

/** Makes room for the variables up to this one. */
export function reserve(variable: i32): void {
  if (2 * variable < literalCount) return;
  const more = 2 * max(variable + 1, literalCount);
  extendStore(literalCount, more);
  propagation.extendPropagation(literalCount, more);
  literalCount = more;
}

/** Takes the draft as a clause of the formula. Says whether there is a conflict now, after which nothing more is added. */
export function endClause(): bool {
  add(keepDraft());
  return conflict !== NONE;
}

/** As `endClause`, for a step of the proof. */
export function endStep(deletes: bool, line: i32): bool {
  const step = changetype<Step>(claim(offsetof<Step>()));
  step.previous = lastStep;
  step.deletes = deletes;
  step.trailSize = propagation.trailSize;
  step.line = line;
  step.clause = deletes ? remove(takeMatch()) : add(keepDraft());
  lastStep = step;
  stepCount++;
  return conflict !== NONE;
}

/** The backward pass, once there is a conflict. Gives the number, from 1, of a step that fails, or 0 if none does. */
export function findFailure(): i32 {
  propagation.traceConflict(conflict);
  for (; stepCount > 0 && undoStep(lastStep); stepCount--) lastStep = lastStep.previous;
  return stepCount;
}

/** These four describe the step that has failed. */
export function failedLine(): i32 {
  return lastStep.line;
}

export function failedSize(): i32 {
  return lastStep.clause.size;
}

export function failedPivot(): i32 {
  return lastStep.clause.pivot;
}

export function failedLiteral(at: i32): i32 {
  return lastStep.clause.literals[at];
}

function add(clause: Clause): Clause {
  const values = propagation.values;
  const literals = clause.literals;
  propagation.insert(clause);
  if (clause.size === 0 || values[literals[0]] < 0) {
    conflict = clause;
  } else if (values[literals[0]] === 0 && (clause.size === 1 || values[literals[1]] < 0)) {
    propagation.assign(literals[0], clause);
    conflict = propagation.propagate();
  }
  return clause;
}

/**
 * A clause that forces a literal stays, as it does in drat-trim, for which solvers write their proofs. That is sound:
 * every later check then counts the clause as present, so the proof is checked as if it had no such step.
 */
function remove(clause: Clause): Clause {
  if (clause === NONE || propagation.isReason(clause)) return NONE;
  propagation.remove(clause);
  return clause;
}

/** False if the step adds a clause of the core that does not follow. */
function undoStep(step: Step): bool {
  const clause = step.clause;
  if (step.deletes) {
    if (clause !== NONE) propagation.insert(clause);
    return true;
  }
  propagation.remove(clause);
  propagation.undo(step.trailSize);
  if (!clause.isCore) return true;
  const follows = refutesNegation(clause, NO_LITERAL) || isRat(clause);
  propagation.undo(step.trailSize);
  return follows;
}

/**
 * Assumes that the clause's literals, all but `except`, are false, and leaves them so. If that leads to a conflict,
 * its causes join the core and the answer is true.
 */
function refutesNegation(clause: Clause, except: i32): bool {
  for (let at = 0; at < clause.size; at++) {
    const literal = clause.literals[at];
    if (literal === except) continue;
    if (propagation.values[literal] > 0) {
      propagation.traceValue(literal >> 1);
      return true;
    }
    if (propagation.values[literal] === 0) propagation.assign(literal ^ 1, NONE);
  }
  const falsified = propagation.propagate();
  if (falsified !== NONE) propagation.traceConflict(falsified);
  return falsified !== NONE;
}

/** Call with the lemma's literals assumed false, and propagated. */
function isRat(lemma: Clause): bool {
  if (lemma.size === 0) return false;
  if (occurrences === NO_BAGS) listOccurrences(lemma);
  const negatedPivot = lemma.pivot ^ 1;
  const partners = occurrences.of(negatedPivot);
  const size = propagation.trailSize;
  for (let at = 0; at < partners.count; at++) {
    const partner = partners.start.plus(at).clause;
    if (!partner.isPresent) continue;
    if (!refutesNegation(partner, negatedPivot)) return false;
    propagation.undo(size);
  }
  return true;
}

/** Lists the clauses before this one. The backward pass never makes a later one present again. */
function listOccurrences(lemma: Clause): void {
  occurrences = occurrences.extended(0, literalCount);
  for (let clause = lemma.older; clause !== NONE; clause = clause.older) {
    for (let at = 0; at < clause.size; at++) occurrences.of(clause.literals[at]).add(clause, NO_LITERAL);
  }
}
