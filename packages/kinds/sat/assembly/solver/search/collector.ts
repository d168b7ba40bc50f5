// Garbage collection. It drops the deleted clauses, and lays out the others so that propagation finds those that it
// visits together side by side.
import { spend } from "../base/effort";
import { FALSE, Literal, NO_VARIABLE, negative, positive, TRUE } from "../base/literals";
import * as proof from "../base/proof";
import { Clause, DELETED } from "./clause";
import * as clauses from "./clauses";
import * as queue from "./queue";
import * as trail from "./trail";
import { watches, watchOnly } from "./watches";

/** How many units `applyUnits` has dealt with. */
let appliedUnits = 0;

export function collect(): void {
  clauses.startMoving();
  for (let variable = queue.front(); variable !== NO_VARIABLE; variable = queue.behind(variable)) {
    moveWatchers(positive(variable));
    moveWatchers(negative(variable));
  }
  clauses.finishMoving();
  spend(8 * clauses.all.size);
  watchOnly(clauses.all);
}

/** Deletes true clauses and false literals. It needs a propagated trail at level 0, and `collect` must follow. */
export function applyUnits(): void {
  if (appliedUnits === trail.size) return;
  // A checker may forget a unit when the clause that forced it is deleted, so the proof states each one.
  for (; appliedUnits < trail.size; appliedUnits++) proof.add(trail.literals.from(appliedUnits), 1);
  for (let at = 0; at < clauses.all.size; at++) {
    if (!clauses.all[at].is(DELETED)) applyUnitsTo(clauses.all[at]);
  }
}

function applyUnitsTo(clause: Clause): void {
  let kept = 0;
  for (let at = 0; at < clause.size; at++) {
    const literal = clause[at];
    if (trail.values[literal] === TRUE) {
      clauses.remove(clause);
      return;
    }
    if (trail.values[literal] === FALSE) continue;
    clause[at] = clause[kept];
    clause[kept++] = literal;
  }
  if (kept < clause.size) clauses.shorten(clause, kept);
}

/** Propagation never looks at a binary clause, so those are left to the end. */
function moveWatchers(literal: Literal): void {
  const list = watches.byLiteral[literal];
  for (let watch = list.first; watch !== list.end; watch = watch.next) if (!watch.isBinary) clauses.move(watch.clause);
}
