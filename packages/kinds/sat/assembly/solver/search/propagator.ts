// Unit propagation over two watched literals a clause. Most of a search's time goes here.
//
// After propagation with no conflict, a clause's watched literal is false only if another of its literals is true on
// the same level or a lower one. Backtracking keeps that so, and therefore never touches the watches.
import { spend } from "../base/effort";
import { FALSE, Literal, NO_LITERAL, not, TRUE } from "../base/literals";
import { Clause, NO_CLAUSE } from "./clause";
import * as trail from "./trail";
import { watches } from "./watches";

export let propagations: i64 = 0;
/** Watches met so far: the measure of effort by which the search divides its work. */
export let ticks: i64 = 0;

/** The literal whose full list has stopped `visitWatches`, if any. */
let crowded: Literal = NO_LITERAL;

/** Assigns all that the trail forces. Returns a clause that has become false, or `NO_CLAUSE`. */
export function propagate(): Clause {
  const before = trail.propagated;
  const ticksBefore = ticks;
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
  let conflict = NO_CLAUSE;
  while (trail.propagated < trail.size && conflict === NO_CLAUSE) {
    const falsified = not(trail.literals[trail.propagated]);
    const list = watches.byLiteral[falsified];
    const end = list.end;
    ticks += 1 + list.size;
    // The watches that stay are copied from `read` down to `write`, over those that have moved away.
    let read = list.first;
    let write = read;
    while (read !== end) {
      const watch = write;
      let other = read.blocker;
      watch.copyFrom(read);
      read = read.next;
      write = write.next;
      let value = values[other];
      if (value === TRUE) continue;
      const clause = read.previous.clause;
      if (!read.previous.isBinary) {
        other = clause.partnerOf(falsified);
        value = values[other];
        watch.blocker = other;
        if (value === TRUE) continue;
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
            break;
          }
          clause[0] = other;
          clause[1] = replacement;
          clause.unwatched[place] = falsified;
          target.append().set(other, clause, false);
          write = watch;
          continue;
        }
      }
      // Every literal of the clause but `other` is false.
      if (value === FALSE) {
        conflict = clause;
        break;
      }
      trail.assign(other, clause);
    }
    for (; read !== end; read = read.next, write = write.next) write.copyFrom(read);
    list.end = write;
    if (crowded !== NO_LITERAL) break;
    trail.notePropagated(trail.propagated + 1);
  }
  return conflict;
}
