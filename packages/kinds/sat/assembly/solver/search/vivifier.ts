// Vivification (Piette, Hamadi and Saïs; Luo, Li, Xiao, Manyà and Lü) shortens learnt clauses. It makes a clause's literals
// false in turn, until propagation meets a conflict or makes one of them true. The literals that led there form a clause
// by themselves.
import { spend } from "../base/effort";
import { FALSE, Literal, NO_LITERAL, not, positive, TRUE } from "../base/literals";
import * as proof from "../base/proof";
import { itemOf, Keyed, keyed, sortByKey } from "../base/sort";
import { create, Stack, Table } from "../base/tables";
import { Clause, DELETED, NO_CLAUSE, VIVIFIED } from "./clause";
import * as clauses from "./clauses";
import { marks } from "./marks";
import * as propagator from "./propagator";
import * as sharing from "./sharing";
import * as trail from "./trail";
import { watch } from "./watches";

/** The clauses up to the first glue have their turn first. Those past the second are soon forgotten anyway. */
const BEST_GLUE = 3;
const MAX_GLUE = 6;
/** One call takes no more clauses than one for each so many ticks of its effort. */
const TICKS_PER_CANDIDATE = 100;
/** Candidates are sorted by this many of their first literals. None is shorter. */
const SORTED_LITERALS = 3;

const candidates = create<Stack<Keyed>>();
/** One candidate's literals, in the order in which to make them false. */
const ordered = create<Stack<Keyed>>();
/** A part of that candidate that holds by itself. */
const shorter = create<Stack<Literal>>();
/** By literal: how many of the candidates hold it. */
let counts = Table.empty<i32>();

export function reserve(capacity: i32): void {
  counts = counts.resized(2 * capacity);
}

/** Starts and ends with a propagated trail at level 0, unless it refutes the formula. */
export function vivify(effort: i64): void {
  const end = propagator.ticks + effort;
  vivifyGlues(1, BEST_GLUE, end);
  vivifyGlues(BEST_GLUE + 1, MAX_GLUE, end);
}

/** Tries the untried clauses whose glue is in this range, until the propagator's ticks reach `end`. */
function vivifyGlues(lowest: i32, highest: i32, end: i64): void {
  chooseCandidates(lowest, highest, (end - propagator.ticks) / TICKS_PER_CANDIDATE);
  arrangeCandidates();
  for (let at = 0; at < candidates.size && propagator.ticks < end && !trail.isRefuted; at++) {
    const clause = itemOf<Clause>(candidates[at]);
    clause.flag(VIVIFIED);
    orderLiterals(clause);
    if (probe() && shorter.size < clause.size) replace(clause);
  }
  trail.backtrack(0);
}

/** The newest clauses are taken first. */
function chooseCandidates(lowest: i32, highest: i32, most: i64): void {
  candidates.size = 0;
  counts.clear(positive(trail.variables + 1));
  for (let index = clauses.all.size - 1; index >= 0 && candidates.size < most; index--) {
    const clause = clauses.all[index];
    const glue = i32(clause.glue);
    if (glue < lowest || glue > highest || clause.size === 2 || clause.is(VIVIFIED | DELETED)) continue;
    candidates.push(keyed<Clause>(0, clause));
    for (let at = 0; at < clause.size; at++) counts[clause[at]] += 1;
  }
}

/** Puts clauses that start alike side by side, so that they can share decisions. */
function arrangeCandidates(): void {
  for (let place = SORTED_LITERALS - 1; place >= 0; place--) {
    for (let at = 0; at < candidates.size; at++) {
      const clause = itemOf<Clause>(candidates[at]);
      orderLiterals(clause);
      candidates[at] = keyed<Clause>(itemOf<Literal>(ordered[place]), clause);
    }
    sortByKey(candidates);
    spend(8 * candidates.size);
  }
}

/** Frequent literals come first. Ties go by the literals' lowest bits, so that most clauses break them alike. */
function orderLiterals(clause: Clause): void {
  ordered.size = 0;
  for (let at = 0; at < clause.size; at++) {
    const literal = clause[at];
    ordered.push(keyed<Literal>(~((counts[literal] << 16) | u16(literal)), literal));
  }
  sortByKey(ordered);
}

/** Whether some of the `ordered` literals hold by themselves. It writes those to `shorter`. */
function probe(): bool {
  shorter.size = 0;
  // The levels up to this one are those that the previous clause has left, and that this one would make too.
  let level = 0;
  for (let at = 0; at < ordered.size; at++) {
    const literal = itemOf<Literal>(ordered[at]);
    if (level < trail.level && trail.decisionAfter(level) === not(literal)) {
      level++;
      continue;
    }
    if (trail.values[literal] === FALSE && trail.levelOf(literal) <= level) continue;
    trail.backtrack(level);
    if (trail.values[literal] === TRUE) {
      if (trail.levelOf(literal) === 0) return false;
      shorter.push(literal);
      addCauses(trail.reasonOf(literal), literal);
      return true;
    }
    trail.decide(not(literal));
    level++;
    const conflict = propagator.propagate();
    if (conflict === NO_CLAUSE) continue;
    addCauses(conflict, NO_LITERAL);
    trail.backtrack(level - 1);
    return true;
  }
  return false;
}

/** Adds to `shorter` the negations of the decisions that made the clause's literals false, all but `implied`. */
function addCauses(clause: Clause, implied: Literal): void {
  for (let at = trail.size - 1, open = markCauses(clause, implied); open > 0; at--) {
    const literal = trail.literals[at];
    if (marks[not(literal)] === 0) continue;
    marks[not(literal)] = 0;
    open--;
    if (trail.reasonOf(literal) === NO_CLAUSE) shorter.push(not(literal));
    else open += markCauses(trail.reasonOf(literal), literal);
  }
}

/** Marks the clause's literals above level 0, all but `implied`, and counts those that are new. */
function markCauses(clause: Clause, implied: Literal): i32 {
  let count = 0;
  for (let at = 0; at < clause.size; at++) {
    const literal = clause[at];
    if (literal === implied || marks[literal] === 1 || trail.levelOf(literal) === 0) continue;
    marks[literal] = 1;
    count++;
  }
  return count;
}

/** Puts `shorter` in the clause's place. */
function replace(clause: Clause): void {
  trail.backtrack(0);
  proof.add(shorter.items, shorter.size);
  clauses.remove(clause);
  if (shorter.size === 1) {
    trail.assign(shorter[0], NO_CLAUSE);
    if (propagator.propagate() !== NO_CLAUSE) trail.refute();
    return;
  }
  const added = clauses.add(shorter.items, shorter.size, min(i32(clause.glue), shorter.size - 1));
  added.flags = clause.flags & ~DELETED;
  watch(added);
  sharing.offer(added.literals, added.size, added.glue);
}
