// Takes in the formula's variables and clauses, at any time between two searches.
import { FALSE, fromSigned, Literal, not, TRUE, variableOf } from "../base/literals";
import * as proof from "../base/proof";
import { create, Stack, Table } from "../base/tables";
import * as analyzer from "./analyzer";
import { NO_CLAUSE, ORIGINAL } from "./clause";
import * as clauses from "./clauses";
import * as decider from "./decider";
import { marks, reserveMarks } from "./marks";
import * as reducer from "./reducer";
import * as trail from "./trail";
import * as vivifier from "./vivifier";
import { watch, watches, watchOnly } from "./watches";

let capacity = 0;
/** The clause that is being read, without its false and repeated literals. They are marked. */
const draft = create<Stack<Literal>>();
let isSatisfied = false;
let isShortened = false;
/** How many of the last clauses have no watches yet. */
let unwatched = 0;

export function setVariables(highest: i32): void {
  if (highest >= capacity) reserve(max(highest + 1, 2 * capacity));
  trail.setVariables(highest);
}

function reserve(variables: i32): void {
  capacity = variables;
  trail.reserve(capacity);
  watches.reserve(2 * capacity);
  reserveMarks(capacity);
  decider.reserve(capacity);
  analyzer.reserve(capacity);
  reducer.reserve(capacity);
  vivifier.reserve(capacity);
}

/** Reads signed literals, with a 0 after each clause. A clause may go on in the next call. */
export function read(signed: Table<i32>, count: i32): void {
  decider.backtrack(0);
  for (let at = 0; at < count; at++) {
    if (signed[at] === 0) endClause();
    else addLiteral(fromSigned(signed[at]));
  }
}

/** Call before a search. The first clauses are watched all at once, which gives each list the room that it needs. */
export function watchNewClauses(): void {
  const all = clauses.all;
  if (unwatched === all.size) watchOnly(all);
  else for (let at = all.size - unwatched; at < all.size; at++) watch(all[at]);
  unwatched = 0;
}

function addLiteral(literal: Literal): void {
  if (trail.values[literal] === TRUE || marks[not(literal)] === 1) {
    isSatisfied = true;
  } else if (trail.values[literal] === FALSE || marks[literal] === 1) {
    isShortened = true;
  } else {
    marks[literal] = 1;
    draft.push(literal);
  }
}

function endClause(): void {
  for (let at = 0; at < draft.size; at++) marks[draft[at]] = 0;
  if (!isSatisfied) keepDraft();
  draft.size = 0;
  isSatisfied = false;
  isShortened = false;
}

function keepDraft(): void {
  if (isShortened) proof.add(draft.items, draft.size);
  for (let at = 0; at < draft.size; at++) decider.include(variableOf(draft[at]));
  if (draft.size === 0) {
    trail.refute();
  } else if (draft.size === 1) {
    trail.assign(draft[0], NO_CLAUSE);
  } else {
    clauses.add(draft.items, draft.size, ORIGINAL);
    unwatched++;
  }
}
