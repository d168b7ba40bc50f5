// VMTF, variable move-to-front (Ryan; Biere and Fröhlich): the variables of the latest conflict are decided first. It
// follows the conflicts more closely than VSIDS does, and costs less.
//
// The queue is a doubly linked list, whose stamps rise from its back to its front. `NO_VARIABLE` stands for both ends.
import { NO_VARIABLE, positive, UNSET, Variable } from "../base/literals";
import { itemOf, Keyed, keyed, sortByKey } from "../base/sort";
import { create, Records, Stack, Table } from "../base/tables";
import * as trail from "./trail";

const MAX_STAMP = 1 << 30;

@unmanaged
class Link {
  older: Variable;
  newer: Variable;
}

/** By variable; 0 for one that is not in the queue. */
export let stamps = Table.empty<i32>();
let links = Records.empty<Link>();
/** Every variable in front of this one has a value, so the search for the next decision starts here. */
let cursor = NO_VARIABLE;
let lastStamp = 0;
const bumped = create<Stack<Keyed>>();

export function reserve(capacity: i32): void {
  stamps = stamps.resized(capacity);
  links = links.resized(capacity);
}

export function has(variable: Variable): bool {
  return stamps[variable] !== 0;
}

export function front(): Variable {
  return links[NO_VARIABLE].older;
}

export function behind(variable: Variable): Variable {
  return links[variable].older;
}

/** Adds a variable that has no value. */
export function insert(variable: Variable): void {
  pushFront(variable);
  cursor = variable;
}

export function remove(variable: Variable): void {
  const link = links[variable];
  if (cursor === variable) cursor = link.older;
  links[link.older].newer = link.newer;
  links[link.newer].older = link.older;
  stamps[variable] = 0;
}

export function noteUnset(variable: Variable): void {
  if (stamps[variable] > stamps[cursor]) cursor = variable;
}

/** Call when variables may have lost their values unnoted. */
export function rewind(): void {
  cursor = front();
}

/** The foremost variable with no value, if there is any. */
export function next(): Variable {
  let variable = cursor;
  while (trail.values[positive(variable)] !== UNSET) variable = behind(variable);
  cursor = variable;
  return variable;
}

/** Moves the first `count` of these variables, which all have values, to the front. They keep their order. */
export function bump(variables: Table<Variable>, count: i32): void {
  if (lastStamp > MAX_STAMP) restamp();
  bumped.size = 0;
  for (let at = 0; at < count; at++) bumped.push(keyed<Variable>(stamps[variables[at]], variables[at]));
  sortByKey(bumped);
  for (let at = 0; at < count; at++) {
    const variable = itemOf<Variable>(bumped[at]);
    remove(variable);
    pushFront(variable);
  }
}

function pushFront(variable: Variable): void {
  const older = front();
  links[variable].older = older;
  links[variable].newer = NO_VARIABLE;
  links[older].newer = variable;
  links[NO_VARIABLE].older = variable;
  stamps[variable] = ++lastStamp;
}

function restamp(): void {
  lastStamp = 0;
  for (let variable = links[NO_VARIABLE].newer; variable !== NO_VARIABLE; variable = links[variable].newer) {
    stamps[variable] = ++lastStamp;
  }
}
