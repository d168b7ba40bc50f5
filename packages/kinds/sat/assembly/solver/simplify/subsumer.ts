// Subsumption and self-subsuming resolution. A clause that has all the literals of another follows from that one. If it
// has just one of them negated, the resolvent of the two is that clause without the negated literal.
import { Literal, NO_LITERAL, not } from "../base/literals";
import { Clause, DELETED } from "../search/clause";
import { mark, marks, unmark } from "../search/marks";
import * as trail from "../search/trail";
import * as formula from "./occurrences";

/** Subsumption is not tried through a variable that is in more clauses than this. */
const MAX_CANDIDATES = 500;

/** What `compare` finds, if not a literal to drop. */
const UNRELATED = -1;
const SUBSUMED = NO_LITERAL;

/** Lets each new or shortened clause remove those that it subsumes, and shorten others by resolution. */
export function subsume(tickLimit: i64): void {
  while (formula.unchecked.size > 0 && !trail.isRefuted && formula.ticks < tickLimit) {
    const clause = formula.unchecked.pop();
    if (clause.is(DELETED)) continue;
    const literal = rarestLiteral(clause);
    const candidates = clausesOfVariable(literal);
    if (clause.size > 1 && candidates > MAX_CANDIDATES) continue;
    mark(clause);
    subsumeAmong(clause, literal);
    subsumeAmong(clause, not(literal));
    unmark(clause);
    formula.tick(candidates);
  }
}

function clausesOfVariable(literal: Literal): i32 {
  return formula.counts[literal] + formula.counts[not(literal)];
}

function rarestLiteral(clause: Clause): Literal {
  let rarest = clause[0];
  for (let at = 1; at < clause.size; at++) {
    if (clausesOfVariable(clause[at]) < clausesOfVariable(rarest)) rarest = clause[at];
  }
  return rarest;
}

/** Compares the marked clause with those that hold `literal`. */
function subsumeAmong(clause: Clause, literal: Literal): void {
  const signature = formula.signatureOf(clause);
  const others = formula.clausesWith(literal);
  for (let entry = others.first; entry !== others.end; ) {
    const other = entry.clause;
    const isCandidate = (signature & ~entry.signature) === 0 && other !== clause && other.size >= clause.size;
    const finding = isCandidate ? compare(clause.size, other) : UNRELATED;
    if (finding === SUBSUMED) formula.remove(other);
    else if (finding !== UNRELATED) formula.strengthen(other, finding);
    // A clause that loses this very literal leaves the list, and another takes its place.
    if (finding !== literal) entry = entry.next;
  }
}

function compare(markedCount: i32, other: Clause): Literal {
  let shared = 0;
  let negated = SUBSUMED;
  for (let at = 0; at < other.size; at++) {
    shared += marks[other[at]];
    if (marks[not(other[at])] === 1) negated = other[at];
  }
  return shared === (negated === SUBSUMED ? markedCount : markedCount - 1) ? negated : UNRELATED;
}
