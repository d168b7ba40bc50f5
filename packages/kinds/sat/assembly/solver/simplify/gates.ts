// Finds the clauses that define a variable as the output of a gate, and flags them.
import { Literal, negative, not, positive, Variable } from "../base/literals";
import { Clause, GATE, NO_CLAUSE } from "../search/clause";
import { mark, marks, unmark } from "../search/marks";
import { clausesWith } from "./occurrences";

/** Says whether there is a gate. */
export function flagGate(variable: Variable): bool {
  return flagAndGate(positive(variable)) || flagAndGate(negative(variable));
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
