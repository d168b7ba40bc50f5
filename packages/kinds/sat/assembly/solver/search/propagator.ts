// Unit propagation over two watched literals a clause. Most of a search's time goes here.
//
// After propagation with no conflict, a clause's watched literal is false only if another of its literals is true on
// the same level or a lower one. Backtracking keeps that so, and therefore never touches the watches.
import { spend } from "../base/effort";
import { List } from "../base/lists";
import { FALSE, Literal, NO_LITERAL, not, TRUE, UNSET } from "../base/literals";
import { create, Stack, Table } from "../base/tables";
import { Clause, NO_CLAUSE } from "./clause";
import * as clauses from "./clauses";
import * as trail from "./trail";
import { Watch, watches } from "./watches";

export let propagations: i64 = 0;
/** Watches met so far: the measure of effort by which the search divides its work. */
export let ticks: i64 = 0;

/** The literal whose full list has stopped `visitWatches`, if any. */
let crowded: Literal = NO_LITERAL;
/** Room for the watches of one list that need a visit. */
const unblocked = create<Stack<Watch>>();

/** Assigns all that the trail forces. Returns a clause that has become false, or `NO_CLAUSE`. */
export function propagate(): Clause {
  const before = trail.propagated;
  const ticksBefore = ticks;
  unblocked.reserve(clauses.all.capacity);
  let conflict = visitWatches();
  while (crowded !== NO_LITERAL) {
    watches.enlarge(watches.byLiteral[crowded]);
    crowded = NO_LITERAL;
    conflict = visitWatches();
  }
  propagations += trail.propagated - before;
  spend(i32(ticks - ticksBefore));
  return conflict;
}

/**
 * As `propagate`, but it stops if a watch has to move to a list that is full. So it calls nothing once the small
 * functions are inlined, and its variables stay in registers.
 */
function visitWatches(): Clause {
  const values = trail.values;
  const pending = unblocked.items;
  for (; trail.propagated < trail.size; trail.notePropagated(trail.propagated + 1)) {
    const falsified = not(trail.literals[trail.propagated]);
    const list = watches.byLiteral[falsified];
    ticks += 1 + list.size;
    for (let at = 0, count = listUnblocked(list, values, pending); at < count; at++) {
      const watch = pending[at];
      const clause = watch.clause;
      let other = watch.blocker;
      if (!watch.isBinary) {
        other = clause.partnerOf(falsified);
        watch.blocker = other;
        if (values[other] === TRUE) continue;
        const place = clause.findUnwatched(values);
        if (place >= 0) {
          const replacement = clause.unwatched[place];
          if (values[replacement] === TRUE) {
            watch.blocker = replacement;
            continue;
          }
          const target = watches.byLiteral[replacement];
          if (target.isFull) {
            crowded = replacement;
            return NO_CLAUSE;
          }
          clause[0] = other;
          clause[1] = replacement;
          clause.unwatched[place] = falsified;
          target.append().set(other, clause, false);
          list.remove(watch);
          // The list's last watch has filled the gap. If that one is pending, it has its turn next, in its new place.
          const isPending = i32(pending[count - 1] === list.end);
          count -= isPending;
          at -= isPending;
          continue;
        }
      }
      // Every literal of the clause but `other` is false.
      if (values[other] === FALSE) return clause;
      if (values[other] === UNSET) trail.assign(other, clause);
    }
  }
  return NO_CLAUSE;
}

/** Lists the watches whose blockers are not true, and counts them. It has no branch for a processor to mispredict. */
function listUnblocked(list: List<Watch>, values: Table<i8>, pending: Table<Watch>): i32 {
  let count = 0;
  for (let watch = list.first, end = list.end; watch !== end; watch = watch.next) {
    pending[count] = watch;
    count += i32(values[watch.blocker] !== TRUE);
  }
  return count;
}
