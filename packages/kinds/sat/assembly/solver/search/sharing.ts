// Passes units and good clauses between the threads of one search, by way of src/cdcl/exchange.ts.
//
// Every clause that an engine derives follows from the formula. Simplification keeps just the models of the formula, less
// the eliminated variables, so a clause with none of those follows from the simplified formula too.
import { receiveClause, shareClause } from "../base/host";
import { FALSE, Literal, TRUE, UNSET, variableOf } from "../base/literals";
import * as proof from "../base/proof";
import { create, Stack, Table } from "../base/tables";
import { NO_CLAUSE, VIVIFIED } from "./clause";
import * as clauses from "./clauses";
import * as decider from "./decider";
import * as queue from "./queue";
import * as reducer from "./reducer";
import * as policy from "./restarts";
import * as trail from "./trail";
import { watch } from "./watches";

/** A clause is shared if it has no more than this glue, or no more than this part of the mean with two threads. */
const SHARED_GLUE = 3;
const SHARED_PART_OF_MEAN = 0.6;
const MAX_SHARED_SIZE = 100;
/** The conflicts between two trades. A trade makes no restart, since restarts this frequent would spoil the stable mode. */
const INTAKE_INTERVAL = 100;
/** Stands for the level at which a literal became false, if it is not false. */
const NEVER = i32.MAX_VALUE;

/** More threads are choosier, since each has to take in what all the others find. */
let partOfMean = 0.0;
let isOn = false;
let dueAt: i64 = i64.MAX_VALUE;
/** How much of the trail at level 0 the other threads know of. */
let sharedUnits = 0;
/** The glue, the size and the literals of a clause that has come in. */
let parcel = Table.empty<i32>();
const open = create<Stack<Literal>>();

export function start(threads: i32): void {
  isOn = true;
  partOfMean = SHARED_PART_OF_MEAN / sqrt(sqrt(f64(threads - 1)));
  dueAt = 0;
  parcel = Table.zeroed<i32>(2 + MAX_SHARED_SIZE);
  proof.share();
}

/** Call for a clause that is in the proof already. */
export function offer(literals: Table<Literal>, size: i32, glue: i32): void {
  if (!isOn || size > MAX_SHARED_SIZE) return;
  if (glue <= SHARED_GLUE || glue <= partOfMean * policy.slowGlue) shareClause(changetype<usize>(literals), size, glue);
}

export function isDue(conflicts: i64): bool {
  return conflicts >= dueAt;
}

/** Makes the next search begin with a trade. */
export function hasten(): void {
  if (isOn) dueAt = 0;
}

/** Sends the new units, and takes in what has come. Propagate afterwards. */
export function trade(conflicts: i64): void {
  dueAt = conflicts + INTAKE_INTERVAL;
  for (; sharedUnits < trail.units(); sharedUnits++) offer(trail.literals.from(sharedUnits), 1, 1);
  while (!trail.isRefuted && receiveClause(changetype<usize>(parcel))) adopt(parcel.from(2), parcel[1], parcel[0]);
  sharedUnits = trail.units();
}

/** Takes over a clause, and a copy of it that the proof holds for this thread. */
export function adopt(literals: Table<Literal>, size: i32, glue: i32): void {
  const isUseful = listOpen(literals, size);
  if (isUseful && open.size < size) proof.add(open.items, open.size);
  if (!isUseful || open.size < size) proof.remove(literals, size);
  if (!isUseful) return;
  if (open.size === 0) {
    trail.refute();
  } else if (open.size === 1) {
    decider.backtrack(0);
    trail.assign(open[0], NO_CLAUSE);
  } else {
    prepareWatches();
    const clause = clauses.add(open.items, open.size, glue);
    // The thread that has learnt it will shorten it, and share the result.
    clause.flag(VIVIFIED);
    watch(clause);
    reducer.noteAdopted();
  }
}

/**
 * Puts first two literals that are not false, or else those that became false last. If the clause would have forced a
 * literal earlier, the search goes back to before that level, so that propagation meets the clause in the usual way.
 */
function prepareWatches(): void {
  bringForward(0);
  bringForward(1);
  const level = falseAt(open[1]);
  if (level === NEVER || (trail.values[open[0]] === TRUE && trail.levelOf(open[0]) <= level)) return;
  decider.backtrack(level - 1);
}

/** Swaps into this place the literal, of those from it on, that became false last or never. */
function bringForward(place: i32): void {
  let best = place;
  for (let at = place + 1; at < open.size; at++) if (falseAt(open[at]) > falseAt(open[best])) best = at;
  const literal = open[best];
  open[best] = open[place];
  open[place] = literal;
}

function falseAt(literal: Literal): i32 {
  return trail.values[literal] === FALSE ? trail.levelOf(literal) : NEVER;
}

/** Lists the literals that have no value at level 0. False if the clause is true there, or holds an eliminated variable. */
function listOpen(literals: Table<Literal>, size: i32): bool {
  open.size = 0;
  for (let at = 0; at < size; at++) {
    const literal = literals[at];
    if (!queue.has(variableOf(literal))) return false;
    if (trail.values[literal] === UNSET || trail.levelOf(literal) > 0) open.push(literal);
    else if (trail.values[literal] === TRUE) return false;
  }
  return true;
}
