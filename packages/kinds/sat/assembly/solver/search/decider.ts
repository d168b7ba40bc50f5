// Chooses the variable of each decision, by the order of the current mode: the heap in the stable mode, and the queue in
// the focused one. Only that order is kept up to date. It holds every variable that is in a clause and has no value.
import { NO_VARIABLE, positive, UNSET, Variable, variableOf } from "../base/literals";
import { Table } from "../base/tables";
import * as heap from "./heap";
import * as phases from "./phases";
import * as queue from "./queue";
import * as trail from "./trail";

const SCORE_DECAY = 0.95;

let isStable = true;

export function reserve(capacity: i32): void {
  heap.reserve(capacity);
  queue.reserve(capacity);
  phases.reserve(capacity);
}

/** Call at level 0 for the variables of each clause. One that is in none needs no decision: unset, it counts as false. */
export function include(variable: Variable): void {
  if (queue.has(variable)) return;
  heap.insert(variable);
  queue.insert(variable);
}

/** Call for a variable that has left the formula. */
export function exclude(variable: Variable): void {
  queue.remove(variable);
}

/** Call at level 0. */
export function setMode(stable: bool): void {
  isStable = stable;
  queue.rewind();
  if (!stable) return;
  for (let variable = 1; variable <= trail.variables; variable++) if (queue.has(variable)) heap.insert(variable);
}

/** The higher it is, the sooner the variable is decided. */
export function priorityOf(variable: Variable): u64 {
  return isStable ? heap.rankOf(variable) : u64(queue.stamps[variable]);
}

/** The next variable to decide, or `NO_VARIABLE` if all have values. */
export function nextVariable(): Variable {
  if (!isStable) return queue.next();
  for (let variable = heap.peek(); variable !== NO_VARIABLE; variable = heap.peek()) {
    if (trail.values[positive(variable)] === UNSET && queue.has(variable)) return variable;
    heap.pop();
  }
  return NO_VARIABLE;
}

/** Favours the first `count` of these variables, which took part in a conflict. */
export function bump(variables: Table<Variable>, count: i32): void {
  if (isStable) {
    for (let at = 0; at < count; at++) heap.bump(variables[at]);
    heap.decay(SCORE_DECAY);
  } else {
    queue.bump(variables, count);
  }
}

/** Undoes the levels above this one, saves their phases, and lets their variables be chosen again. */
export function backtrack(level: i32): void {
  if (trail.level <= level) return;
  for (let at = trail.levelEnds[level], end = trail.size; at < end; at++) {
    const literal = trail.literals[at];
    phases.save(literal);
    if (isStable) heap.insert(variableOf(literal));
    else queue.noteUnset(variableOf(literal));
  }
  trail.backtrack(level);
}
