// Works out the clauses that would replace a variable's own if it were eliminated.
//
// They come from pairs of a positive and a negative clause. If some of its clauses define the variable as a gate, the
// pairs of one gate clause and one other clause are enough: two gate clauses resolve to a tautology, and the resolvent
// of two others follows from the rest (Eén and Biere).
import { Literal, NO_LITERAL, negative, not, positive, Variable, variableOf } from "../base/literals";
import { create, Stack } from "../base/tables";
import { Clause, GATE } from "../search/clause";
import { mark, marks, unmark } from "../search/marks";
import { flagGate, unflagGate } from "./gates";
import * as formula from "./occurrences";

const MAX_RESOLVENT_SIZE = 20;
/** A variable is not tried if it takes more resolutions than this. */
const MAX_RESOLUTIONS = 2000;

/** The resolvents that `resolveAll` has found, with `NO_LITERAL` after each. */
const resolvents = create<Stack<Literal>>();
/** How many more of them there may be. It turns negative once there are too many, or one is too long. */
let room = 0;

/** Whether the variable's resolvents are short, and outnumber its clauses by no more than `growth`. */
export function isWorthwhile(variable: Variable, growth: i32): bool {
  const positives = formula.counts[positive(variable)];
  const negatives = formula.counts[negative(variable)];
  if (positives + negatives === 0 || i64(positives) * negatives > MAX_RESOLUTIONS) return false;
  // A unit stays, because the search can use it on the learnt clauses.
  const only = positives === 1 ? positive(variable) : negative(variable);
  if (positives + negatives === 1 && formula.clausesWith(only).first.clause.size === 1) return false;
  room = positives + negatives + growth;
  const hasGate = flagGate(variable);
  resolveAll(variable, hasGate);
  if (hasGate) unflagGate(variable);
  return room >= 0;
}

/** Call right after `isWorthwhile` has said yes. */
export function addResolvents(): void {
  for (let start = 0, end = 0; end < resolvents.size; end++) {
    if (resolvents[end] !== NO_LITERAL) continue;
    formula.derive(resolvents.items.from(start), end - start);
    start = end + 1;
  }
}

function resolveAll(variable: Variable, hasGate: bool): void {
  const positives = formula.clausesWith(positive(variable));
  const negatives = formula.clausesWith(negative(variable));
  resolvents.size = 0;
  for (let first = positives.first; first !== positives.end && room >= 0; first = first.next) {
    mark(first.clause);
    for (let second = negatives.first; second !== negatives.end && room >= 0; second = second.next) {
      if (!hasGate || first.clause.is(GATE) !== second.clause.is(GATE)) resolve(first.clause, second.clause, variable);
    }
    unmark(first.clause);
    formula.tick(negatives.size);
  }
}

/** Adds the resolvent, unless it is a tautology. */
function resolve(marked: Clause, other: Clause, variable: Variable): void {
  const start = resolvents.size;
  for (let at = 0; at < other.size; at++) {
    const literal = other[at];
    if (variableOf(literal) === variable || marks[literal] === 1) continue;
    if (marks[not(literal)] === 1) {
      resolvents.size = start;
      return;
    }
    resolvents.push(literal);
  }
  for (let at = 0; at < marked.size; at++) if (variableOf(marked[at]) !== variable) resolvents.push(marked[at]);
  room = resolvents.size - start > MAX_RESOLVENT_SIZE ? -1 : room - 1;
  resolvents.push(NO_LITERAL);
}
