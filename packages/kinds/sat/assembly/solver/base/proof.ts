// Reports the clauses that the engine adds and deletes, if a proof is wanted. Each one that it adds follows from those
// before by unit propagation.
import { forgetClause, proveClause } from "./host";
import { Literal } from "./literals";
import { Table } from "./tables";

export let isWanted = false;

/** Whether other threads write to the proof too. They all rely on its one copy of each clause of the formula. */
export let isShared = false;

export function share(): void {
  isShared = true;
}

export function want(wanted: bool): void {
  isWanted = wanted;
}

export function add(literals: Table<Literal>, size: i32): void {
  if (isWanted) proveClause(changetype<usize>(literals), size);
}

/** A unit stays in the proof, as it does on the trail. */
export function remove(literals: Table<Literal>, size: i32): void {
  if (isWanted && size > 1) forgetClause(changetype<usize>(literals), size);
}
