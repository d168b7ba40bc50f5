// The proof checker's own unit propagation. It prefers clauses that the refutation needs already, the core, so that few
// others join them and have to be checked in their turn (Heule, Hunt and Wetzler, "Trimming while checking clausal
// proofs").
//
// The trail starts with the literals that the present clauses force by themselves. A check puts assumptions and their
// consequences on top, and takes them off again. A present clause of two or more literals is watched by its first two.
import { Bags, NO_BAGS } from "./bags";
import { work } from "./host";
import { noRow } from "./space";
import { Clause, NONE } from "./store";

const WATCHES_PER_WORK = 32;

/** By literal: 1 if it is true, -1 if it is false, and 0 if it has no value. */
export let values = noRow<i8>();
export let trailSize = 0;
let trail = noRow<i32>();
/** By variable: the clause that forced its value, or `NONE` for an assumption, and its place in the trail. */
let reasons = noRow<Clause>();
let places = noRow<i32>();
/** By variable: whether every clause behind its present value is in the core. */
let isTraced = noRow<bool>();
let pending = noRow<i32>();
/** The watches of the clauses in the core, and of the others. */
let inside = NO_BAGS;
let outside = NO_BAGS;
/** How much of the trail has been propagated through the core, and how much through the other clauses. */
let insideDone = 0;
let outsideDone = 0;
/** Where the last `visit` stopped within its bag, or -1 if it reached the end. */
let stoppedAt = -1;
/** The watches that have come up for a visit, and that the budget has not heard of. */
let unpaid: i64 = 0;

/** Makes room for more literals. */
export function extendPropagation(literals: i32, more: i32): void {
  values = values.extended(literals, more);
  trail = trail.extended(literals / 2, more / 2);
  reasons = reasons.extended(literals / 2, more / 2);
  places = places.extended(literals / 2, more / 2);
  isTraced = isTraced.extended(literals / 2, more / 2);
  pending = pending.extended(0, more / 2);
  inside = inside.extended(literals, more);
  outside = outside.extended(literals, more);
}

export function assign(literal: i32, reason: Clause): void {
  values[literal] = 1;
  values[literal ^ 1] = -1;
  reasons[literal >> 1] = reason;
  places[literal >> 1] = trailSize;
  isTraced[literal >> 1] = false;
  trail[trailSize++] = literal;
}

/** Goes back to an earlier size of the trail, at which it was fully propagated. */
export function undo(size: i32): void {
  for (let at = size; at < trailSize; at++) {
    values[trail[at]] = 0;
    values[trail[at] ^ 1] = 0;
  }
  trailSize = size;
  insideDone = size;
  outsideDone = size;
}

/** Makes a clause present. Its first two literals are then those that stay clear of falsity longest as `undo` goes back. */
export function insert(clause: Clause): void {
  clause.isPresent = true;
  if (clause.size < 2) return;
  moveBestTo(0, clause);
  moveBestTo(1, clause);
  watch(clause);
}

export function remove(clause: Clause): void {
  clause.isPresent = false;
  if (clause.size >= 2) unwatch(clause);
}

/** Whether a literal on the trail rests on this clause, which is not empty. Such a literal is the clause's first. */
export function isReason(clause: Clause): bool {
  const first = clause.literals[0];
  return values[first] > 0 && reasons[first >> 1] === clause;
}

/** Assigns all that the trail forces. Returns a clause that has become false, or `NONE`. */
export function propagate(): Clause {
  work(1 + i32(unpaid / WATCHES_PER_WORK));
  unpaid = 0;
  let resumeAt = 0;
  while (outsideDone < trailSize) {
    while (insideDone < trailSize) {
      const conflict = visit(trail[insideDone++] ^ 1, inside, 0);
      if (conflict !== NONE) return conflict;
    }
    const conflict = visit(trail[outsideDone] ^ 1, outside, resumeAt);
    if (conflict !== NONE) return conflict;
    if (stoppedAt < 0) outsideDone++;
    resumeAt = max(stoppedAt, 0);
  }
  return NONE;
}

/** Adds a false clause to the core, with all the clauses that made it false. */
export function traceConflict(clause: Clause): void {
  addToCore(clause);
  for (let at = 0; at < clause.size; at++) traceValue(clause.literals[at] >> 1);
}

/** Adds to the core all the clauses that led to a variable's value. */
export function traceValue(variable: i32): void {
  if (isTraced[variable]) return;
  isTraced[variable] = true;
  pending[0] = variable;
  for (let count = 1; count > 0; ) {
    const reason = reasons[pending[--count]];
    if (reason === NONE) continue;
    addToCore(reason);
    for (let at = 0; at < reason.size; at++) {
      const cause = reason.literals[at] >> 1;
      if (isTraced[cause]) continue;
      isTraced[cause] = true;
      pending[count++] = cause;
    }
  }
}

/**
 * Looks at the clauses of one side that watch a false literal, from an offset in their bag, and returns one that is
 * false, or `NONE`. Outside the core it stops at the first literal that it forces, to give the core its turn again.
 */
function visit(falsified: i32, side: Bags, offset: i32): Clause {
  const signs = values;
  const bag = side.of(falsified);
  let end = bag.start.plus(bag.count);
  stoppedAt = -1;
  unpaid += 1 + bag.count - offset;
  for (let member = bag.start.plus(offset); member !== end; member = member.plus(1)) {
    if (signs[member.witness] > 0) continue;
    const clause = member.clause;
    const literals = clause.literals;
    const partner = literals[0] ^ literals[1] ^ falsified;
    member.witness = partner;
    if (signs[partner] > 0) continue;
    const size = clause.size;
    let open = 2;
    while (open < size && signs[literals[open]] < 0) open++;
    literals[0] = partner;
    if (open < size) {
      literals[1] = literals[open];
      literals[open] = falsified;
      end = end.plus(-1);
      bag.count--;
      member.clause = end.clause;
      member.witness = end.witness;
      member = member.plus(-1);
      side.of(literals[1]).add(clause, partner);
      continue;
    }
    literals[1] = falsified;
    if (signs[partner] < 0) return clause;
    assign(partner, clause);
    if (side === inside) continue;
    stoppedAt = bag.indexOf(member) + 1;
    break;
  }
  return NONE;
}

function addToCore(clause: Clause): void {
  if (clause.isCore) return;
  if (clause.size >= 2) unwatch(clause);
  clause.isCore = true;
  if (clause.size >= 2) watch(clause);
}

function watch(clause: Clause): void {
  const side = clause.isCore ? inside : outside;
  side.of(clause.literals[0]).add(clause, clause.literals[1]);
  side.of(clause.literals[1]).add(clause, clause.literals[0]);
}

function unwatch(clause: Clause): void {
  const side = clause.isCore ? inside : outside;
  side.of(clause.literals[0]).remove(clause);
  side.of(clause.literals[1]).remove(clause);
}

/** Brings to `place` a later literal that is not false or, if there is none, the one that became false last. */
function moveBestTo(place: i32, clause: Clause): void {
  const literals = clause.literals;
  for (let at = place + 1; at < clause.size && values[literals[place]] < 0; at++) {
    const literal = literals[at];
    if (values[literal] < 0 && places[literal >> 1] < places[literals[place] >> 1]) continue;
    literals[at] = literals[place];
    literals[place] = literal;
  }
}
