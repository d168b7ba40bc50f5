// VSIDS, from Chaff and MiniSat: each conflict raises the scores of its variables, and all scores fade over time.
// The variables are in a binary heap, in which no child ranks higher than its parent.
import { NO_VARIABLE, Variable } from "../base/literals";
import { itemOf, Keyed, keyed } from "../base/sort";
import { Table } from "../base/tables";

const RESCALE_ABOVE = 1e100;

/** By variable. */
let scores = Table.empty<f64>();
/** The ranks, from place 1, so that the children of place `p` are `2p` and `2p + 1`. */
let heap = Table.empty<Keyed>();
/** By variable; 0 for one that is not in the heap. */
let places = Table.empty<i32>();
let size = 0;
let capacity = 0;
let increment = 1.0;

export function reserve(variables: i32): void {
  capacity = variables;
  scores = scores.resized(capacity);
  heap = heap.resized(capacity + 1);
  places = places.resized(capacity);
}

/**
 * The upper bits of a positive float are in the order of its value, so ranks compare as scores do, with no look-up.
 * Among equals the lowest variable leads, since encoders tend to number their main variables first.
 */
export function rankOf(variable: Variable): Keyed {
  return keyed<i32>(u32(reinterpret<u64>(scores[variable]) >> 32), ~variable);
}

function variableIn(rank: Keyed): Variable {
  return ~itemOf<i32>(rank);
}

export function insert(variable: Variable): void {
  if (places[variable] === 0) siftUp(rankOf(variable), ++size);
}

/** The variable with the highest score, if there is any. */
export function peek(): Variable {
  return size === 0 ? NO_VARIABLE : variableIn(heap[1]);
}

/** The gap at the top sinks to the bottom, with no test on the way, and the last variable rises from there. */
export function pop(): void {
  const ranks = heap;
  const last = size--;
  places[variableIn(ranks[1])] = 0;
  if (last === 1) return;
  let place = 1;
  for (let child = 2; child < last; child = 2 * place) {
    child += i32(ranks[child + 1] > ranks[child]) & i32(child + 1 < last);
    ranks[place] = ranks[child];
    places[variableIn(ranks[child])] = place;
    place = child;
  }
  siftUp(ranks[last], place);
}

export function bump(variable: Variable): void {
  scores[variable] += increment;
  if (places[variable] !== 0) siftUp(rankOf(variable), places[variable]);
}

/** Raising later bumps has the effect of lowering every score. */
export function decay(factor: f64): void {
  increment /= factor;
  if (increment < RESCALE_ABOVE) return;
  increment /= RESCALE_ABOVE;
  for (let variable = 1; variable < capacity; variable++) scores[variable] /= RESCALE_ABOVE;
  // Rounding makes and breaks ties, so each variable finds its place anew.
  for (let place = 1; place <= size; place++) siftUp(rankOf(variableIn(heap[place])), place);
}

function siftUp(rank: Keyed, from: i32): void {
  const ranks = heap;
  let place = from;
  for (; place > 1 && ranks[place >> 1] < rank; place >>= 1) {
    ranks[place] = ranks[place >> 1];
    places[variableIn(ranks[place])] = place;
  }
  ranks[place] = rank;
  places[variableIn(rank)] = place;
}
