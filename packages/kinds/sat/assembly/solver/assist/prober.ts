// Lookahead's unit propagation over full occurrence lists, and the weights by which it measures how far an assignment
// shrinks the formula.
import { FALSE, Literal, NO_LITERAL, not, positive, TRUE, UNSET, Variable } from "../base/literals";
import { Records, Table } from "../base/tables";
import * as formula from "./snapshot";

/** A clause counts this much less for each further open literal. */
const LENGTH_DISCOUNT = 0.2;
/** The pressure on a literal from a clause with one other open literal, where a clause with two gives about 1. */
const BINARY_PRESSURE = 3.3;
const BASE_PRESSURE = 0.1;

/** The rest of a clause, as seen from one of its literals. `NO_LITERAL` is held false, and pads a short clause. */
@unmanaged
class Rest {
  first: Literal;
  second: Literal;

  /** A clause of more than three literals has only its number here. */
  @inline get isLong(): bool {
    return this.first < 0;
  }

  @inline get clause(): i32 {
    return ~this.first;
  }

  @inline set clause(clause: i32) {
    this.first = ~clause;
  }
}

/** By literal. */
export let values = Table.empty<i8>();
/** By literal: how much its clauses would tighten if it were false. The mean is about 1. */
export let pressures = Table.empty<f64>();
export let size = 0;
/** The weight of the clauses that the last `assume` shortened but left open. */
export let shrinkage = 0.0;
export let ticks: i64 = 0;
export let propagations: i64 = 0;

let trail = Table.empty<Literal>();
let nextPressures = Table.empty<f64>();
/** By literal, while `weigh` runs: the factor that it gives the pressure of its clauses. */
let factors = Table.empty<f64>();
/** In the order of the snapshot's `occurrences`. */
let rests = Records.empty<Rest>();

export function start(): void {
  const literalCount = positive(formula.variables + 1);
  values = values.resized(literalCount);
  pressures = pressures.resized(literalCount);
  nextPressures = nextPressures.resized(literalCount);
  factors = factors.resized(literalCount);
  trail = trail.resized(formula.variables + 1);
  rests = rests.resized(formula.literalCount);
  values[NO_LITERAL] = FALSE;
  for (let literal = positive(1); literal < literalCount; literal++) {
    pressures[literal] = 1;
    nextPressures[literal] = 1;
    listRests(literal);
  }
}

export function tick(count: i32): void {
  ticks += count;
}

/** Makes an unset literal true, with all that it forces. False at a conflict. */
export function assume(literal: Literal): bool {
  const table = values;
  const weights = pressures;
  const all = rests;
  let sum = 0.0;
  let head = size;
  assign(literal);
  while (head < size) {
    const falsified = not(trail[head++]);
    const end = formula.firsts[falsified + 1];
    ticks += end - formula.firsts[falsified];
    propagations++;
    for (let at = formula.firsts[falsified]; at < end; at++) {
      const rest = all[at];
      if (rest.isLong) {
        const weight = visitLong(rest.clause);
        if (weight < 0) return false;
        sum += weight;
        continue;
      }
      const first = rest.first;
      const second = rest.second;
      const firstValue = i32(table[first]);
      const secondValue = i32(table[second]);
      // No processor can foretell whether a clause is open or true, so a true one is multiplied by 0 and not skipped.
      sum += weights[not(first)] * weights[not(second)] * f64((firstValue | secondValue) === UNSET);
      if (firstValue + secondValue >= 0) continue;
      if (firstValue === secondValue) return false;
      assign(select(first, second, firstValue === UNSET));
    }
  }
  shrinkage = sum;
  return true;
}

export function undo(kept: i32): void {
  for (let at = kept; at < size; at++) {
    values[trail[at]] = UNSET;
    values[not(trail[at])] = UNSET;
  }
  size = kept;
}

/** One round of Mijnders, de Wilde and Heule's recursive weights, over the first `count` of these variables. */
export function weigh(variables: Table<Variable>, count: i32): void {
  for (let literal = 0; literal < positive(formula.variables + 1); literal++) {
    const value = values[literal];
    factors[literal] = pressures[not(literal)] * f64(value === UNSET) + BINARY_PRESSURE * f64(value === FALSE);
  }
  const next = nextPressures;
  let total = 0.0;
  for (let at = 0; at < count; at++) {
    const literal = positive(variables[at]);
    next[literal] = pressureOn(literal);
    next[not(literal)] = pressureOn(not(literal));
    total += next[literal] + next[not(literal)];
  }
  const scale = (2.0 * count) / total;
  for (let at = 0; at < count; at++) {
    next[positive(variables[at])] *= scale;
    next[not(positive(variables[at]))] *= scale;
  }
  nextPressures = pressures;
  pressures = next;
}

function pressureOn(literal: Literal): f64 {
  const table = factors;
  const end = formula.firsts[literal + 1];
  let pressure = BASE_PRESSURE;
  for (let at = formula.firsts[literal]; at < end; at++) {
    const rest = rests[at];
    if (rest.isLong) pressure += visitLong(rest.clause) / (LENGTH_DISCOUNT * pressures[not(literal)]);
    else pressure += table[rest.first] * table[rest.second];
  }
  ticks += end - formula.firsts[literal];
  return pressure;
}

/** Assigns the clause's last open literal, if it has just one. Gives its weight, which is negative if it is false. */
function visitLong(clause: i32): f64 {
  let open = 0;
  let last = NO_LITERAL;
  let weight = 1 / (LENGTH_DISCOUNT * LENGTH_DISCOUNT);
  ticks += formula.sizeOf(clause) >> 2;
  for (let at = formula.starts[clause], end = formula.starts[clause + 1]; at < end; at++) {
    const literal = formula.literals[at];
    if (values[literal] === TRUE) return 0;
    if (values[literal] === FALSE) continue;
    open++;
    last = literal;
    weight *= LENGTH_DISCOUNT * pressures[not(literal)];
  }
  if (open > 1) return weight;
  if (open === 1) assign(last);
  return open - 1;
}

function assign(literal: Literal): void {
  values[literal] = TRUE;
  values[not(literal)] = FALSE;
  trail[size++] = literal;
}

function listRests(literal: Literal): void {
  for (let place = formula.firsts[literal]; place < formula.firsts[literal + 1]; place++) {
    const clause = formula.occurrences[place];
    const rest = rests[place];
    if (formula.sizeOf(clause) > 3) {
      rest.clause = clause;
      continue;
    }
    for (let at = formula.starts[clause]; at < formula.starts[clause + 1]; at++) {
      if (formula.literals[at] === literal) continue;
      rest.second = rest.first;
      rest.first = formula.literals[at];
    }
  }
}
