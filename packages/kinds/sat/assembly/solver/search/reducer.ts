// Decides which learnt clauses to forget. They all follow from the formula, so no choice here changes the answer.
// A clause is judged by its glue, which is the number of decision levels among its literals (Audemard and Simon).
import { Literal, TRUE } from "../base/literals";
import { itemOf, Keyed, keyed, sortByKey } from "../base/sort";
import { create, Stack, Table } from "../base/tables";
import { Clause, DELETED, USED } from "./clause";
import * as clauses from "./clauses";
import { applyUnits, collect } from "./collector";
import { mark, marks, unmark } from "./marks";
import * as policy from "./restarts";
import * as trail from "./trail";
import { unwatch } from "./watches";

/** Clauses with no more glue than this are kept for good. */
const CORE_GLUE = 2;
/** Those with no more than this are kept while conflicts use them: the middle one of Chanseok Oh's three tiers. */
const MIDDLE_GLUE = 6;
/** A clause with more glue than this is not counted again, since it would hardly become a good one. */
const MAX_RECOUNTED_GLUE = 30;
/** Of the clauses that neither tier keeps, this part goes at each reduction. */
const FORGOTTEN_PART = 0.75;
/** The conflicts between two reductions grow with the square root of all the conflicts so far. */
const FIRST_INTERVAL = 500;
const BASE_INTERVAL = 1500;
const INTERVAL_PER_ROOT = 15;
/**
 * Poor clauses slow propagation down and seldom serve again. So the interval is whole only if this part of the recent
 * clauses is good, and shrinks in step with that part, down to the shortest.
 */
const AMPLE_GOOD_PART = 0.2;
const SHORTEST_PART = 0.3;
/** A collection takes time in step with the formula, so large formulas have fewer. */
const CLAUSES_PER_CONFLICT = 50;
const CONFLICTS_PER_ADOPTED = 2;
/** Each new clause is compared with this many of those before it. */
const RECENT_CLAUSES = 20;
/** The bits that a clause's size has in the key by which clauses are sorted, below its glue. */
const SIZE_BITS = 16;

let dueAt: i64 = FIRST_INTERVAL;
/** By level: the last count of glue that met it. */
let levelStamps = Table.empty<i32>();
let stamp = 0;
const candidates = create<Stack<Keyed>>();

export function reserve(capacity: i32): void {
  levelStamps = levelStamps.resized(capacity);
}

/** Call when a learnt clause takes part in a conflict. Its glue is counted again, and may fall. */
export function noteUse(clause: Clause): void {
  const old = i32(clause.glue);
  clause.flag(USED);
  if (old <= CORE_GLUE || old > MAX_RECOUNTED_GLUE) return;
  const stamps = levelStamps;
  const now = ++stamp;
  let glue = 0;
  for (let at = 0, end = clause.size; at < end && glue < old; at++) {
    const level = trail.levelOf(clause[at]);
    glue += i32(stamps[level] !== now);
    stamps[level] = now;
  }
  clause.glue = u8(max(glue, 1));
}

/**
 * Call for the newest clause after the backjump, and before its first literal is assigned. It deletes the recent learnt
 * clauses that hold all its literals, as CaDiCaL does. None of them is a reason, because they hold that unassigned literal.
 */
export function noteLearnt(clause: Clause): void {
  const newest = clauses.all.size - 1;
  clause.flag(USED);
  mark(clause);
  for (let at = max(0, newest - RECENT_CLAUSES); at < newest; at++) {
    const recent = clauses.all[at];
    if (!recent.isLearnt || recent.is(DELETED) || !holdsMarked(recent, clause.size)) continue;
    unwatch(recent);
    clauses.remove(recent);
  }
  unmark(clause);
}

/** Call for a clause from another thread. It fills the lists as a learnt one does, but comes with no conflict. */
export function noteAdopted(): void {
  dueAt -= CONFLICTS_PER_ADOPTED;
}

export function isDue(conflicts: i64): bool {
  return conflicts >= dueAt;
}

/** Forgets the candidates with the most glue and, among equals, the longest. It needs a propagated trail. */
export function reduce(conflicts: i64): void {
  if (trail.level === 0) applyUnits();
  listCandidates();
  sortByKey(candidates);
  const kept = candidates.size - i32(FORGOTTEN_PART * candidates.size);
  for (let at = kept; at < candidates.size; at++) clauses.remove(itemOf<Clause>(candidates[at]));
  collect();
  const interval = BASE_INTERVAL + INTERVAL_PER_ROOT * sqrt(f64(conflicts));
  const part = min(1, SHORTEST_PART + ((1 - SHORTEST_PART) * policy.goodPart) / AMPLE_GOOD_PART);
  dueAt = conflicts + i64(part * interval) + clauses.all.size / CLAUSES_PER_CONFLICT;
}

/** Lists the clauses that may go, the newest first, and marks all as not used for the next time. */
function listCandidates(): void {
  candidates.size = 0;
  for (let at = clauses.all.size - 1; at >= 0; at--) {
    const clause = clauses.all[at];
    if (i32(clause.glue) <= CORE_GLUE || clause.is(DELETED)) continue;
    const isInUse = clause.is(USED) && i32(clause.glue) <= MIDDLE_GLUE;
    if (!isInUse && !forces(clause, clause[0]) && !forces(clause, clause[1])) {
      candidates.push(keyed<Clause>((u32(clause.glue) << SIZE_BITS) | min(clause.size, (1 << SIZE_BITS) - 1), clause));
    }
    clause.unflag(USED);
  }
}

function forces(clause: Clause, literal: Literal): bool {
  return trail.values[literal] === TRUE && trail.reasonOf(literal) === clause;
}

/** Whether the clause holds all `count` marked literals, and more. */
function holdsMarked(clause: Clause, count: i32): bool {
  const table = marks;
  let spare = clause.size - count;
  if (spare <= 0) return false;
  for (let at = 0, end = clause.size; at < end && spare >= 0; at++) spare -= 1 - i32(table[clause[at]]);
  return spare >= 0;
}
