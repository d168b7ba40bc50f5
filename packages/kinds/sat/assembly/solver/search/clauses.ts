// The search's clauses, given and learnt. They stay where they are until a collection moves them to a new arena.
import { Literal } from "../base/literals";
import * as proof from "../base/proof";
import { Arena, create, Stack, Table } from "../base/tables";
import { Clause, DELETED, MAX_GLUE, MOVED, NO_CLAUSE } from "./clause";
import * as trail from "./trail";

/** The oldest first. Deleted clauses linger until `finishMoving`. */
export const all = create<Stack<Clause>>();

let arena = create<Arena>();
/** Empty, except while clauses move out of it. */
let oldArena = create<Arena>();

/** Stores the first `size` literals, and leaves it to the caller to watch them. */
export function add(literals: Table<Literal>, size: i32, glue: i32): Clause {
  const clause = changetype<Clause>(arena.take(Clause.bytesFor(size)));
  clause.shrink(size);
  clause.glue = u8(min(glue, MAX_GLUE));
  clause.flags = 0;
  for (let at = 0; at < size; at++) clause[at] = literals[at];
  all.push(clause);
  return clause;
}

/** The clause still propagates until the next collection, unless it is unwatched. */
export function remove(clause: Clause): void {
  clause.flag(DELETED);
  forget(clause);
}

function forget(clause: Clause): void {
  if (clause.isLearnt || !proof.isShared) proof.remove(clause.literals, clause.size);
}

/** Keeps the first `size` literals, which must follow by unit propagation. */
export function shorten(clause: Clause, size: i32): void {
  proof.add(clause.literals, size);
  if (size > 0) forget(clause);
  clause.shrink(size);
}

export function startMoving(): void {
  const empty = oldArena;
  oldArena = arena;
  arena = empty;
}

/** Copies a clause to the new arena, unless it is there already or deleted. */
export function move(clause: Clause): void {
  if (clause.is(MOVED | DELETED)) return;
  const copy = changetype<Clause>(arena.take(Clause.bytesFor(clause.size)));
  copy.size = clause.size;
  copy.glue = clause.glue;
  copy.flags = clause.flags;
  copy.searched = clause.searched;
  for (let at = 0; at < clause.size; at++) copy[at] = clause[at];
  clause.forwardTo(copy);
}

/** Moves the rest, renews `all` and the trail's reasons, and frees the old arena. Any other reference is then void. */
export function finishMoving(): void {
  let kept = 0;
  for (let at = 0; at < all.size; at++) {
    const clause = all[at];
    move(clause);
    if (clause.is(MOVED)) all[kept++] = clause.copy;
  }
  all.size = kept;
  for (let at = 0; at < trail.size; at++) {
    const assignment = trail.assignmentOf(trail.literals[at]);
    const reason = assignment.reason;
    if (reason !== NO_CLAUSE) assignment.reason = reason.is(MOVED) ? reason.copy : NO_CLAUSE;
  }
  oldArena.clear();
}
