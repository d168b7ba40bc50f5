// Finds the clauses that define a variable as the output of a gate, and flags them.
import { Literal, negative, not, positive, Variable } from "../base/literals";
import { Clause, GATE, NO_CLAUSE } from "../search/clause";
import { mark, marks, unmark } from "../search/marks";
import { clausesWith } from "./occurrences";

/** Looking for a choice takes time with the cube of a literal's clauses, so one with more than this is passed over. */
const MAX_CHOICE_CLAUSES = 24;

/** Says whether there is a gate. */
export function flagGate(variable: Variable): bool {
  return flagAndGate(positive(variable)) || flagAndGate(negative(variable)) || flagChoice(positive(variable));
}

export function unflagGate(variable: Variable): void {
  unflagAll(positive(variable));
  unflagAll(negative(variable));
}

function unflagAll(literal: Literal): void {
  const list = clausesWith(literal);
  for (let entry = list.first; entry !== list.end; entry = entry.next) entry.clause.unflag(GATE);
}

/** Looks for clauses that say that `output` is the AND of some literals: (¬o ∨ a), (¬o ∨ b) … and (o ∨ ¬a ∨ ¬b …). */
function flagAndGate(output: Literal): bool {
  markImplied(output, 1);
  const base = findBase(output);
  markImplied(output, 0);
  if (base === NO_CLAUSE) return false;
  base.flag(GATE);
  mark(base);
  const list = clausesWith(not(output));
  for (let entry = list.first; entry !== list.end; entry = entry.next) {
    const clause = entry.clause;
    if (clause.size === 2 && marks[not(clause.partnerOf(not(output)))] === 1) clause.flag(GATE);
  }
  unmark(base);
  return true;
}

/**
 * Looks for four clauses that say that `output` is `a` if `c` holds, and `b` otherwise: (o ∨ ¬c ∨ ¬a), (¬o ∨ ¬c ∨ a) and
 * the like for `b`. An exclusive or is the choice between a literal and its negation.
 */
function flagChoice(output: Literal): bool {
  const list = clausesWith(output);
  if (list.size > MAX_CHOICE_CLAUSES || clausesWith(not(output)).size > MAX_CHOICE_CLAUSES) return false;
  for (let first = list.first; first !== list.end; first = first.next) {
    if (first.clause.size !== 3) continue;
    for (let second = first.next; second !== list.end; second = second.next) {
      if (second.clause.size === 3 && flagBranches(output, first.clause, second.clause)) return true;
    }
  }
  return false;
}

/** Takes two clauses of three literals, which hold `output`, for the two branches of a choice. */
function flagBranches(output: Literal, first: Clause, second: Clause): bool {
  for (let at = 0; at < 3; at++) {
    const condition = first[at];
    if (!holds(second, not(condition))) continue;
    const firstMirror = findMirror(first, output, condition);
    const secondMirror = firstMirror === NO_CLAUSE ? NO_CLAUSE : findMirror(second, output, not(condition));
    if (secondMirror === NO_CLAUSE) continue;
    first.flag(GATE);
    second.flag(GATE);
    firstMirror.flag(GATE);
    secondMirror.flag(GATE);
    return true;
  }
  return false;
}

/** The clause that keeps this one's `condition`, and negates `output` and its third literal. */
function findMirror(clause: Clause, output: Literal, condition: Literal): Clause {
  const third = clause[0] ^ clause[1] ^ clause[2] ^ output ^ condition;
  const list = clausesWith(not(output));
  for (let entry = list.first; entry !== list.end; entry = entry.next) {
    if (entry.clause.size === 3 && holds(entry.clause, condition) && holds(entry.clause, not(third)))
      return entry.clause;
  }
  return NO_CLAUSE;
}

/** The clause must have three literals. */
function holds(clause: Clause, literal: Literal): bool {
  return clause[0] === literal || clause[1] === literal || clause[2] === literal;
}

/** Sets the mark of each literal that a binary clause lets `output` imply. */
function markImplied(output: Literal, value: u8): void {
  const list = clausesWith(not(output));
  for (let entry = list.first; entry !== list.end; entry = entry.next) {
    if (entry.clause.size === 2) marks[entry.clause.partnerOf(not(output))] = value;
  }
}

/** A clause of `output` whose other literals are all negations of marked ones. */
function findBase(output: Literal): Clause {
  const list = clausesWith(output);
  for (let entry = list.first; entry !== list.end; entry = entry.next) {
    const clause = entry.clause;
    let at = 0;
    while (at < clause.size && (clause[at] === output || marks[not(clause[at])] === 1)) at++;
    if (at === clause.size) return clause;
  }
  return NO_CLAUSE;
}
