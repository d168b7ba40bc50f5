// The formula while it is simplified. Its clauses are the search's own, less the learnt ones, with a full list for each
// literal in place of the watches. They may shrink to one literal or none. Every change is written to the proof.
import { spend } from "../base/effort";
import { List, Lists } from "../base/lists";
import { Literal, positive, variableOf } from "../base/literals";
import * as proof from "../base/proof";
import { create, Stack, Table } from "../base/tables";
import { Clause, DELETED, ORIGINAL } from "../search/clause";
import * as clauses from "../search/clauses";
import * as trail from "../search/trail";

@unmanaged
export class Occurrence {
  /** The clause's signature when it was listed. It may have lost literals since. */
  signature: u32;
  clause: Clause;

  @inline get next(): Occurrence {
    return changetype<Occurrence>(changetype<usize>(this) + offsetof<Occurrence>());
  }
}

/** By literal: the number of its clauses. */
export let counts = Table.empty<i32>();
/** By variable: whether one of its clauses has changed since elimination last looked at it. */
export let touched = Table.empty<bool>();
/** The new and the shortened clauses, which subsumption has still to try. */
export const unchecked = create<Stack<Clause>>();
/** Clauses visited since `open`. */
export let ticks: i64 = 0;

/** Removed clauses may linger in a list. */
const lists = Lists.create<Occurrence>();

export function open(): void {
  const all = clauses.all;
  const literalCount = positive(trail.variables + 1);
  ticks = 0;
  lists.reserve(literalCount);
  counts = Table.zeroed<i32>(literalCount);
  touched = Table.zeroed<bool>(trail.variables + 1);
  for (let index = 0; index < all.size; index++) {
    if (isListed(all[index])) for (let at = 0; at < all[index].size; at++) lists.expect(all[index][at]);
  }
  lists.layOut();
  for (let index = 0; index < all.size; index++) if (isListed(all[index])) list(all[index]);
}

/** Frees the tables. */
export function close(): void {
  lists.clear();
  lists.reserve(0);
  counts.free();
  touched.free();
  unchecked.size = 0;
}

export function tick(count: i32): void {
  ticks += count;
  spend(count);
}

/** One bit for each of the clause's variables. A clause cannot hold all the variables of one that has a further bit. */
export function signatureOf(clause: Clause): u32 {
  let signature: u32 = 0;
  for (let at = 0; at < clause.size; at++) signature |= 1 << variableOf(clause[at]);
  return signature;
}

/** Removed clauses leave a list here, when it is next asked for. */
export function clausesWith(literal: Literal): List<Occurrence> {
  const found = lists.byLiteral[literal];
  for (let entry = found.first; found.size > counts[literal]; ) {
    if (entry.clause.is(DELETED)) found.remove(entry);
    else entry = entry.next;
  }
  return found;
}

/** Adds a clause that follows from two others by resolution. */
export function derive(literals: Table<Literal>, size: i32): void {
  proof.add(literals, size);
  list(clauses.add(literals, size, ORIGINAL));
}

export function remove(clause: Clause): void {
  for (let at = 0; at < clause.size; at++) counts[clause[at]] -= 1;
  touch(clause);
  clauses.remove(clause);
}

/** Takes a literal out of a clause, and the clause out of that literal's list. */
export function strengthen(clause: Clause, literal: Literal): void {
  const last = clause.size - 1;
  let at = 0;
  while (clause[at] !== literal) at++;
  clause[at] = clause[last];
  clause[last] = literal;
  touch(clause);
  clauses.shorten(clause, last);
  const found = lists.byLiteral[literal];
  let entry = found.first;
  while (entry.clause !== clause) entry = entry.next;
  found.remove(entry);
  counts[literal] -= 1;
  tick(found.size >> 3);
  noteNew(clause);
}

function isListed(clause: Clause): bool {
  return !clause.isLearnt && !clause.is(DELETED);
}

function list(clause: Clause): void {
  const signature = signatureOf(clause);
  for (let at = 0; at < clause.size; at++) {
    const entry = lists.append(clause[at]);
    entry.signature = signature;
    entry.clause = clause;
    counts[clause[at]] += 1;
  }
  touch(clause);
  noteNew(clause);
  spend(clause.size);
}

function touch(clause: Clause): void {
  for (let at = 0; at < clause.size; at++) touched[variableOf(clause[at])] = true;
}

function noteNew(clause: Clause): void {
  if (clause.size === 0) trail.refute();
  else unchecked.push(clause);
}
