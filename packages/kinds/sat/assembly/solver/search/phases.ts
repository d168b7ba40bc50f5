// Chooses the value of each decision: the one that its variable had last or, in the stable mode, the one that it has in
// the longest trail without a conflict, the target (Biere and Fleury).
import { spend } from "../base/effort";
import { isNegative, Literal, negative, positive, Variable, variableOf } from "../base/literals";
import * as random from "../base/random";
import { Table } from "../base/tables";
import * as trail from "./trail";

enum Phase {
  None = 0,
  True = 1,
  False = 2,
}

/** What the saved phases become at a rephasing. Every second time it is the best ones, and otherwise these in turn. */
enum Rephasing {
  False = 0,
  True = 1,
  Random = 2,
}
const REPHASINGS = 3;
/** The nth rephasing is followed by n times this many conflicts with none. */
const REPHASE_INTERVAL = 1000;

/** Each by variable. `best` is as `targets`, but only a rephasing lowers its mark. */
let saved = Table.empty<u8>();
let targets = Table.empty<u8>();
let best = Table.empty<u8>();
let targetSize = 0;
let bestSize = 0;
let rephasings = 0;
let rephaseAt: i64 = REPHASE_INTERVAL;

export function reserve(capacity: i32): void {
  saved = saved.resized(capacity);
  targets = targets.resized(capacity);
  best = best.resized(capacity);
}

/** Gives each variable a random phase. */
export function scatter(): void {
  for (let variable = 1; variable <= trail.variables; variable++) save(positive(variable) + random.below(2));
}

function phaseOf(literal: Literal): u8 {
  return u8(Phase.True) + u8(isNegative(literal));
}

export function save(literal: Literal): void {
  saved[variableOf(literal)] = phaseOf(literal);
}

export function literalOf(variable: Variable, followsTarget: bool): Literal {
  const phase = followsTarget && targets[variable] !== Phase.None ? targets[variable] : saved[variable];
  return phase === Phase.True ? positive(variable) : negative(variable);
}

/** Call at a conflict. The levels below it become the target if they hold more than it does. */
export function noteTarget(): void {
  const size = trail.levelEnds[trail.level - 1];
  if (size <= targetSize) return;
  targetSize = size;
  copyTrail(targets, size);
  if (size <= bestSize) return;
  bestSize = size;
  copyTrail(best, size);
}

/** Lets the next conflict set a target, however short its trail. */
export function lowerTarget(): void {
  targetSize = 0;
}

/** Call at level 0. Now and then it replaces the saved phases, to move the search elsewhere. */
export function rephaseIfDue(conflicts: i64): void {
  if (conflicts < rephaseAt) return;
  for (let variable = 1; variable <= trail.variables; variable++) saved[variable] = newPhaseOf(variable);
  spend(trail.variables);
  targets.clear(trail.variables + 1);
  targetSize = 0;
  bestSize = 0;
  rephaseAt = conflicts + REPHASE_INTERVAL * ++rephasings;
}

function newPhaseOf(variable: Variable): u8 {
  if (rephasings % 2 === 0) return best[variable] === Phase.None ? saved[variable] : best[variable];
  const rephasing = (rephasings / 2) % REPHASINGS;
  const isTrue = rephasing === Rephasing.Random ? random.below(2) === 1 : rephasing === Rephasing.True;
  return u8(isTrue ? Phase.True : Phase.False);
}

function copyTrail(phases: Table<u8>, size: i32): void {
  for (let at = 0; at < size; at++) phases[variableOf(trail.literals[at])] = phaseOf(trail.literals[at]);
}
