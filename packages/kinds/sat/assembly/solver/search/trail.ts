// The search's partial assignment, with the level and the reason of each value. A level is one decision and all that it
// forces. Level 0 has no decision, so its values hold for good.
import { FALSE, Literal, not, TRUE, UNSET, Variable, variableOf } from "../base/literals";
import { Records, Table } from "../base/tables";
import { Clause, NO_CLAUSE } from "./clause";

/** What is known of a variable while it has a value. */
@unmanaged
export class Assignment {
  level: i32;
  /** The clause that forced the value. */
  reason: Clause;
}

/** The highest variable. */
export let variables = 0;
/** By literal. */
export let values = Table.empty<i8>();
/** By variable. */
export let assignments = Records.empty<Assignment>();
/** The true literals, in the order in which they were assigned. */
export let literals = Table.empty<Literal>();
export let size = 0;
/** How many of the literals have had their watches visited. */
export let propagated = 0;
export let level = 0;
/** By level: the size of the trail when the next level was opened. */
export let levelEnds = Table.empty<i32>();
/** Whether the clauses are known to have no model. */
export let isRefuted = false;

/** Makes room for the variables below `capacity`. */
export function reserve(capacity: i32): void {
  values = values.resized(2 * capacity);
  assignments = assignments.resized(capacity);
  literals = literals.resized(capacity);
  levelEnds = levelEnds.resized(capacity);
}

export function setVariables(highest: Variable): void {
  variables = highest;
}

export function assignmentOf(literal: Literal): Assignment {
  return assignments[variableOf(literal)];
}

export function levelOf(literal: Literal): i32 {
  return assignmentOf(literal).level;
}

export function reasonOf(literal: Literal): Clause {
  return assignmentOf(literal).reason;
}

/** How many literals hold for good. They come first. */
export function units(): i32 {
  return level === 0 ? size : levelEnds[0];
}

/** The decision that opened the level after this one. */
export function decisionAfter(lower: i32): Literal {
  return literals[levelEnds[lower]];
}

export function assign(literal: Literal, reason: Clause): void {
  const assignment = assignmentOf(literal);
  assignment.level = level;
  assignment.reason = reason;
  values[literal] = TRUE;
  values[not(literal)] = FALSE;
  literals[size++] = literal;
}

/** Opens a level with an unset literal. */
export function decide(literal: Literal): void {
  levelEnds[level++] = size;
  assign(literal, NO_CLAUSE);
}

export function notePropagated(count: i32): void {
  propagated = count;
}

export function refute(): void {
  isRefuted = true;
}

/** Undoes the levels above this one. */
export function backtrack(kept: i32): void {
  if (level <= kept) return;
  const end = levelEnds[kept];
  const table = values;
  for (let at = end; at < size; at++) {
    const literal = literals[at];
    table[literal] = UNSET;
    table[not(literal)] = UNSET;
  }
  size = end;
  propagated = end;
  level = kept;
}
