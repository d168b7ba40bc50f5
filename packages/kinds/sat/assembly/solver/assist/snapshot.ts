// The formula as local search and lookahead need it: a fixed copy of the search's units and given clauses, indexed by
// literal. No clause repeats a variable.
import { spend } from "../base/effort";
import { Literal, negative, positive, Variable } from "../base/literals";
import { Table } from "../base/tables";
import * as clauses from "../search/clauses";
import { applyUnits, collect } from "../search/collector";
import * as trail from "../search/trail";

export let variables = 0;
export let clauseCount = 0;
export let literalCount = 0;
/** Clause `c` is `literals` from `starts[c]` up to `starts[c + 1]`. */
export let literals = Table.empty<Literal>();
export let starts = Table.empty<i32>();
/** Literal `l` is in the clauses that `occurrences` lists from `firsts[l]` up to `firsts[l + 1]`. */
export let occurrences = Table.empty<i32>();
export let firsts = Table.empty<i32>();

/** Call once. It needs a propagated trail at level 0. */
export function takeSnapshot(): void {
  applyUnits();
  collect();
  const all = clauses.all;
  let mostLiterals = trail.size;
  for (let at = 0; at < all.size; at++) if (!all[at].isLearnt) mostLiterals += all[at].size;
  variables = trail.variables;
  literals = Table.zeroed<Literal>(mostLiterals);
  starts = Table.zeroed<i32>(trail.size + all.size + 1);
  for (let at = 0; at < trail.size; at++) append(trail.literals.from(at), 1);
  for (let at = 0; at < all.size; at++) if (!all[at].isLearnt) append(all[at].literals, all[at].size);
  index();
  spend(literalCount);
}

export function sizeOf(clause: i32): i32 {
  return starts[clause + 1] - starts[clause];
}

/** How many clauses hold the variable. */
export function degreeOf(variable: Variable): i32 {
  return firsts[negative(variable) + 1] - firsts[positive(variable)];
}

function append(clause: Table<Literal>, size: i32): void {
  for (let at = 0; at < size; at++) literals[literalCount++] = clause[at];
  starts[++clauseCount] = literalCount;
}

function index(): void {
  const last = positive(variables + 1);
  occurrences = Table.zeroed<i32>(literalCount);
  firsts = Table.zeroed<i32>(last + 1);
  for (let at = 0; at < literalCount; at++) firsts[literals[at]] += 1;
  for (let literal = 1; literal <= last; literal++) firsts[literal] += firsts[literal - 1];
  for (let clause = clauseCount - 1; clause >= 0; clause--) {
    for (let at = starts[clause]; at < starts[clause + 1]; at++) {
      firsts[literals[at]] -= 1;
      occurrences[firsts[literals[at]]] = clause;
    }
  }
}
