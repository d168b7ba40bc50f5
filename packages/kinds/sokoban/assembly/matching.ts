// The searches of a matching. They offer a box to four targets at once with SIMD. src/search/matching.ts explains the method
// and the tables.
import {
  EFFORT,
  get,
  HIGHEST_PRICE,
  MOST_SQUARES,
  REPORT,
  rowOf,
  SEARCH_TABLES,
  set,
  TABLE_BYTES,
  VECTOR_BYTES,
  wholeVectors,
} from "./scratch";

const NO_MATCHING: i32 = 1 << 29;
const TOO_LONG: i32 = NO_MATCHING / 2;
const NOBODY: i32 = -1;

const LANES: i32 = 4;

/** Dijkstra's search: the length of the best path so far, and the target before this one on that path. */
export const LENGTHS: usize = SEARCH_TABLES;
const VIA: usize = LENGTHS + TABLE_BYTES;
/** The targets, with the settled ones first. */
export const ORDER: usize = VIA + TABLE_BYTES;
/** Of equally near targets, the one with the lowest rank is settled first. */
const RANKS: usize = ORDER + TABLE_BYTES;

/** A matching starts with the addresses of its tables, which src/search/matching.ts reads in this order. */
@unmanaged
class Matching {
  prices: usize = 0;
  holders: usize = 0;
  othersCosts: usize = 0;
  targetOf: usize = 0;
  costs: usize = 0;
  /** By row, a byte that is 1 while `solve` has a box there. */
  isPresent: usize = 0;
  /** The rows that the last `solve` was given, as 16-bit numbers. */
  solved: usize = 0;
  size: i32 = 0;
  /** The sum of the costs of the pairs. */
  cost: i32 = 0;
  /** Whether each row of `solved` holds a target. */
  isComplete: bool = false;
}
const HEADER_BYTES: i32 = 3 * VECTOR_BYTES;

/** The rank of a settled target, and of the lanes past the last target. Without a sign, it is the highest number. */
const CLOSED: i32 = -1;

function lowestLane(lanes: v128): i32 {
  const halves = i32x4.min_u(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.min_u(halves, i32x4.shuffle(halves, halves, 1, 0, 3, 2)), 0);
}

/** The room that `setUp` takes. The last vector of a row of costs may reach past the row, so there is one to spare. */
export function bytesFor(targets: i32, rows: i32): f64 {
  const others = HEADER_BYTES + 4 * wholeVectors(targets * 4) + wholeVectors(rows * 4) + wholeVectors(rows);
  return (others as f64) + Math.ceil(((targets as f64) * rows) / LANES + 1) * VECTOR_BYTES;
}

export function setUp(matching: Matching, targets: i32, rows: i32): void {
  matching.size = targets;
  matching.prices = changetype<usize>(matching) + HEADER_BYTES;
  matching.holders = matching.prices + wholeVectors(targets * 4);
  matching.othersCosts = matching.holders + wholeVectors(targets * 4);
  matching.solved = matching.othersCosts + wholeVectors(targets * 4);
  matching.targetOf = matching.solved + wholeVectors(targets * 4);
  matching.isPresent = matching.targetOf + wholeVectors(rows * 4);
  matching.costs = matching.isPresent + wholeVectors(rows);
}

/** Free targets rank first, from the end of `ORDER`, and then the held ones from its start. */
function rankOf(holder: i32, place: i32): i32 {
  return select<i32>(MOST_SQUARES - 1 - place, MOST_SQUARES + place, holder === NOBODY);
}

function placeOf(rank: i32): i32 {
  return select<i32>(MOST_SQUARES - 1 - rank, rank - MOST_SQUARES, rank < MOST_SQUARES);
}

function startSearch(matching: Matching): void {
  const size = matching.size;
  const holders = matching.holders;
  const end = (size as usize) << 2;
  let places = i32x4(0, 1, 2, 3);
  for (let at: usize = 0; at < end; at += VECTOR_BYTES) {
    // This is `rankOf`, since flipping every bit of a number negates it and takes one away.
    const isFree = i32x4.shr_s(v128.load(holders + at), 31);
    const ranks = i32x4.add(v128.xor(places, isFree), i32x4.splat(MOST_SQUARES));
    v128.store(at, v128.or(ranks, i32x4.ge_s(places, i32x4.splat(size))), RANKS);
    v128.store(at, i32x4.splat(NO_MATCHING), LENGTHS);
    v128.store(at, places, ORDER);
    places = i32x4.add(places, i32x4.splat(LANES));
  }
}

/**
 * Offers every target to the box that has lost `source`, and gives the length of the path to the nearest open one. No
 * offer improves on a settled target, so those need not be left out.
 */
function offerTargets(matching: Matching, row: i32, base: i32, source: i32): i32 {
  const end = (matching.size as usize) << 2;
  const prices = matching.prices;
  const costsOfRow = matching.costs + (row as usize) * end;
  let nearest = i32x4.splat(CLOSED);
  for (let at: usize = 0; at < end; at += VECTOR_BYTES) {
    const offers = i32x4.add(i32x4.add(v128.load(costsOfRow + at), v128.load(prices + at)), i32x4.splat(base));
    const before = v128.load(at, LENGTHS);
    const lengths = i32x4.min_s(offers, before);
    v128.store(at, lengths, LENGTHS);
    v128.store(at, v128.bitselect(v128.load(at, VIA), i32x4.splat(source), i32x4.eq(lengths, before)), VIA);
    nearest = i32x4.min_u(nearest, v128.or(lengths, i32x4.shr_s(v128.load(at, RANKS), 31)));
  }
  return lowestLane(nearest);
}

/** Settles the open target of the lowest rank among those at this length, as the next after `settled` others. */
function settle(matching: Matching, length: i32, settled: i32): i32 {
  const end = (matching.size as usize) << 2;
  let lowest = i32x4.splat(CLOSED);
  for (let at: usize = 0; at < end; at += VECTOR_BYTES) {
    const isFarther = i32x4.ne(v128.load(at, LENGTHS), i32x4.splat(length));
    lowest = i32x4.min_u(lowest, v128.or(v128.load(at, RANKS), isFarther));
  }
  const place = placeOf(lowestLane(lowest));
  const nearest = get(ORDER, place);
  const displaced = get(ORDER, settled);
  set(ORDER, place, displaced);
  set(RANKS, displaced, rankOf(get(matching.holders, displaced), place));
  set(ORDER, settled, nearest);
  set(RANKS, nearest, CLOSED);
  return nearest;
}

function costOf(matching: Matching, row: i32, target: i32): i32 {
  return get(matching.costs, row * matching.size + target);
}

/** What the box that holds a target pays for it. */
function paidFor(matching: Matching, target: i32): i32 {
  return costOf(matching, get(matching.holders, target), target) + get(matching.prices, target);
}

/** Gives an unmatched box a target, and shifts others along the cheapest chain that ends at a free one. */
function augment(matching: Matching, start: i32): bool {
  const holders = matching.holders;
  const prices = matching.prices;
  startSearch(matching);
  let last = NOBODY;
  let length = 0;
  let settled = 0;
  for (let row = start, base = 0; row !== NOBODY; ) {
    length = offerTargets(matching, row, base, last);
    if (length >= TOO_LONG) return false;
    last = settle(matching, length, settled++);
    row = get(holders, last);
    if (row !== NOBODY) base = length - paidFor(matching, last);
  }
  for (let at = 0; at < settled; at++) {
    const target = get(ORDER, at);
    const price = get(prices, target) + length - get(LENGTHS, target);
    set(prices, target, price);
    set(REPORT, HIGHEST_PRICE, max(get(REPORT, HIGHEST_PRICE), price));
  }
  for (let target = last; target !== NOBODY; target = get(VIA, target)) {
    const holder = get(VIA, target) === NOBODY ? start : get(holders, get(VIA, target));
    if (target !== last) matching.cost -= costOf(matching, get(holders, target), target);
    matching.cost += costOf(matching, holder, target);
    set(holders, target, holder);
    set(matching.targetOf, holder, target);
  }
  set(REPORT, EFFORT, get(REPORT, EFFORT) + ((settled * matching.size) >> 2));
  return true;
}

/** Frees all targets but the spare ones, which go to the imaginary boxes, and sets the prices to zero. */
export function reset(matching: Matching, boxes: i32, imaginary: i32): void {
  for (let target = 0; target < matching.size; target++) {
    set(matching.holders, target, target < boxes ? NOBODY : imaginary);
    set(matching.prices, target, 0);
  }
  matching.cost = 0;
  matching.isComplete = false;
}

function solvedRow(matching: Matching, box: i32): i32 {
  return load<i16>(matching.solved + ((box as usize) << 1)) as i32;
}

/** Takes the targets from the boxes of `solved` that are not in `ROWS`. The two lists differ only from `first` up to `end`. */
function freeTargets(matching: Matching, first: i32, end: i32): void {
  const isPresent = matching.isPresent;
  for (let box = first; box < end; box++) store<u8>(isPresent + rowOf(box), 1);
  for (let box = first; box < end; box++) {
    const row = solvedRow(matching, box);
    const target = get(matching.targetOf, row);
    if (load<u8>(isPresent + row) || get(matching.holders, target) !== row) continue;
    set(matching.holders, target, NOBODY);
    matching.cost -= costOf(matching, row, target);
  }
  for (let box = first; box < end; box++) {
    store<u8>(isPresent + rowOf(box), 0);
    store<i16>(matching.solved + ((box as usize) << 1), rowOf(box));
  }
}

/** Matches the first `count` of `ROWS`, and returns the cost or `NO_MATCHING`. */
export function solve(matching: Matching, count: i32): i32 {
  let first = 0;
  let end = count;
  if (matching.isComplete) {
    while (first < end && rowOf(first) === solvedRow(matching, first)) first++;
    while (first < end && rowOf(end - 1) === solvedRow(matching, end - 1)) end--;
  }
  set(REPORT, EFFORT, matching.size >> 2);
  set(REPORT, HIGHEST_PRICE, 0);
  freeTargets(matching, first, end);
  matching.isComplete = false;
  for (let box = first; box < end; box++) {
    const row = rowOf(box);
    if (get(matching.holders, get(matching.targetOf, row)) !== row && !augment(matching, row)) return NO_MATCHING;
  }
  matching.isComplete = true;
  return matching.cost;
}

/**
 * The length of the shortest path from a box in row `start` to the target `freed` of a complete matching. No path is
 * shorter than `floor`, and lengths differ by whole steps.
 */
export function pathLength(matching: Matching, start: i32, freed: i32, floor: i32, step: i32): i32 {
  startSearch(matching);
  let settled = 0;
  let nearest = offerTargets(matching, start, 0, NOBODY);
  // Any path still to be found is no shorter than the path to the nearest open target.
  while (get(LENGTHS, freed) > floor && nearest + step <= get(LENGTHS, freed) && nearest < TOO_LONG) {
    const last = settle(matching, nearest, settled++);
    nearest = offerTargets(matching, get(matching.holders, last), nearest - paidFor(matching, last), last);
  }
  set(REPORT, EFFORT, ((settled + 1) * matching.size) >> 2);
  return get(LENGTHS, freed);
}
