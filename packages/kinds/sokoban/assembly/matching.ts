// `Matching.solve` in AssemblyScript, which the build compiles to WebAssembly. It offers a box to four targets at once with
// SIMD. src/sokoban/search/matching.ts explains the method and the tables. This version makes the same choices, even
// among ties, so a search is the same with either. One instance holds one matching.

const NO_MATCHING: i32 = 1 << 29;
const TOO_LONG: i32 = NO_MATCHING / 2;
const NOBODY: i32 = -1;

const MOST_TARGETS: i32 = 1024;
const LANES: i32 = 4;
const VECTOR_BYTES: i32 = 16;

/** The tables by target lie first. A cache line between them keeps their entries from competing for one place in the cache. */
const TABLE_BYTES: usize = MOST_TARGETS * 4 + 64;
export const PRICES: usize = 0;
export const HOLDERS: usize = PRICES + TABLE_BYTES;
const LENGTHS: usize = HOLDERS + TABLE_BYTES;
const VIA: usize = LENGTHS + TABLE_BYTES;
const ORDER: usize = VIA + TABLE_BYTES;
/** Of equally near targets, the one with the lowest rank is settled first. */
const RANKS: usize = ORDER + TABLE_BYTES;
/** The rows of the position to solve, as 16-bit numbers. */
export const ROWS: usize = RANKS + TABLE_BYTES;
/** The tables by row follow. Only the first has a fixed place. */
export const TARGET_OF: usize = ROWS + TABLE_BYTES;
let isPresent: usize = 0;
let costs: usize = 0;
let size: i32 = 0;

/** The rank of a settled target, and of the lanes past the last target. Without a sign, it is the highest number. */
const CLOSED: i32 = -1;

/** What `solve` has spent, and the highest price that it has set. */
let effort: i32 = 0;
let highestPrice: i32 = 0;

function get(table: usize, index: i32): i32 {
  return load<i32>(table + ((index as usize) << 2));
}

function set(table: usize, index: i32, value: i32): void {
  store<i32>(table + ((index as usize) << 2), value);
}

function rowOf(box: i32): i32 {
  return load<i16>(ROWS + ((box as usize) << 1)) as i32;
}

function lowestLane(lanes: v128): i32 {
  const halves = i32x4.min_u(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.min_u(halves, i32x4.shuffle(halves, halves, 1, 0, 3, 2)), 0);
}

/** Gives the address of the costs, which come last. The memory must reach a vector past their end. */
export function setUp(targets: i32, rows: i32): usize {
  size = targets;
  isPresent = TARGET_OF + rows * 4;
  costs = (isPresent + rows + VECTOR_BYTES) & -VECTOR_BYTES;
  // The last row is that of the imaginary boxes, which never leave.
  store<u8>(isPresent + rows - 1, 1);
  return costs;
}

/** Free targets rank first, from the end of `ORDER`, and then the held ones from its start. */
function rankOf(target: i32, place: i32): i32 {
  return select<i32>(MOST_TARGETS - 1 - place, MOST_TARGETS + place, get(HOLDERS, target) === NOBODY);
}

function placeOf(rank: i32): i32 {
  return select<i32>(MOST_TARGETS - 1 - rank, rank - MOST_TARGETS, rank < MOST_TARGETS);
}

function startSearch(): void {
  const end = (size as usize) << 2;
  let places = i32x4(0, 1, 2, 3);
  for (let at: usize = 0; at < end; at += VECTOR_BYTES) {
    // This is `rankOf`, since flipping every bit of a number negates it and takes one away.
    const isFree = i32x4.shr_s(v128.load(at, HOLDERS), 31);
    const ranks = i32x4.add(v128.xor(places, isFree), i32x4.splat(MOST_TARGETS));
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
function offerTargets(row: i32, base: i32, source: i32): i32 {
  const end = (size as usize) << 2;
  const costsOfRow = costs + (row as usize) * end;
  let nearest = i32x4.splat(CLOSED);
  for (let at: usize = 0; at < end; at += VECTOR_BYTES) {
    const offers = i32x4.add(i32x4.add(v128.load(costsOfRow + at), v128.load(at, PRICES)), i32x4.splat(base));
    const before = v128.load(at, LENGTHS);
    const lengths = i32x4.min_s(offers, before);
    v128.store(at, lengths, LENGTHS);
    v128.store(at, v128.bitselect(v128.load(at, VIA), i32x4.splat(source), i32x4.eq(lengths, before)), VIA);
    nearest = i32x4.min_u(nearest, v128.or(lengths, i32x4.shr_s(v128.load(at, RANKS), 31)));
  }
  return lowestLane(nearest);
}

/** Settles the open target of the lowest rank among those at this length, as the next after `settled` others. */
function settle(length: i32, settled: i32): i32 {
  const end = (size as usize) << 2;
  let lowest = i32x4.splat(CLOSED);
  for (let at: usize = 0; at < end; at += VECTOR_BYTES) {
    const isFarther = i32x4.ne(v128.load(at, LENGTHS), i32x4.splat(length));
    lowest = i32x4.min_u(lowest, v128.or(v128.load(at, RANKS), isFarther));
  }
  const place = placeOf(lowestLane(lowest));
  const nearest = get(ORDER, place);
  const displaced = get(ORDER, settled);
  set(ORDER, place, displaced);
  set(RANKS, displaced, rankOf(displaced, place));
  set(ORDER, settled, nearest);
  set(RANKS, nearest, CLOSED);
  return nearest;
}

function augment(start: i32): bool {
  startSearch();
  let last = NOBODY;
  let length = 0;
  let settled = 0;
  for (let row = start, base = 0; row !== NOBODY; ) {
    length = offerTargets(row, base, last);
    if (length >= TOO_LONG) return false;
    last = settle(length, settled++);
    row = get(HOLDERS, last);
    if (row !== NOBODY) base = length - get(costs, row * size + last) - get(PRICES, last);
  }
  for (let at = 0; at < settled; at++) {
    const target = get(ORDER, at);
    const price = get(PRICES, target) + length - get(LENGTHS, target);
    set(PRICES, target, price);
    highestPrice = max(highestPrice, price);
  }
  for (let target = last; target !== NOBODY; target = get(VIA, target)) {
    const holder = get(VIA, target) === NOBODY ? start : get(HOLDERS, get(VIA, target));
    set(HOLDERS, target, holder);
    set(TARGET_OF, holder, target);
  }
  effort += (settled * size) >> 2;
  return true;
}

/** Takes the targets from the boxes that are not among the first `count` of `ROWS`. */
function freeTargets(count: i32): void {
  const present = isPresent;
  for (let box = 0; box < count; box++) store<u8>(present + rowOf(box), 1);
  for (let target = 0, end = size; target < end; target++) {
    const holder = get(HOLDERS, target);
    if (holder !== NOBODY && !load<u8>(present + holder)) set(HOLDERS, target, NOBODY);
  }
  for (let box = 0; box < count; box++) store<u8>(present + rowOf(box), 0);
}

/** Matches the first `count` of `ROWS`, and returns the cost or `NO_MATCHING`. */
export function solve(count: i32): i32 {
  effort = 0;
  highestPrice = 0;
  freeTargets(count);
  for (let box = 0; box < count; box++) {
    const row = rowOf(box);
    if (get(HOLDERS, get(TARGET_OF, row)) !== row && !augment(row)) return NO_MATCHING;
  }
  let cost = 0;
  for (let target = 0, end = size; target < end; target++) cost += get(costs, get(HOLDERS, target) * end + target);
  effort += size >> 1;
  return cost;
}

/** Reading an exported variable takes JavaScript several times as long as calling a function does. */
export function effortSpent(): i32 {
  return effort;
}

export function priceReached(): i32 {
  return highestPrice;
}
