// A set of literals, for comparing one clause with others. Whoever marks literals unmarks them again.
import { Table } from "../base/tables";
import { Clause } from "./clause";

/** By literal: 1 if it is marked. */
export let marks = Table.empty<u8>();

export function reserveMarks(capacity: i32): void {
  marks = marks.resized(2 * capacity);
}

export function mark(clause: Clause): void {
  for (let at = 0, end = clause.size; at < end; at++) marks[clause[at]] = 1;
}

export function unmark(clause: Clause): void {
  for (let at = 0, end = clause.size; at < end; at++) marks[clause[at]] = 0;
}
