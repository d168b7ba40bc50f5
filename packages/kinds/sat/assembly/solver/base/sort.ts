// Sorting by a number. An item and its key are packed into one word, so that no comparison has to look anything up.
import { create, Stack, Table } from "./tables";

/** An item of 32 bits below its key. Words compare as their keys do, and then as their items. */
export type Keyed = u64;

const MAX_INSERTION_SORT = 40;
const DIGIT_BITS = 8;
const DIGITS = 1 << DIGIT_BITS;

const spare = create<Stack<Keyed>>();
const starts = Table.zeroed<i32>(DIGITS);

export function keyed<Item>(key: u32, item: Item): Keyed {
  return (u64(key) << 32) | changetype<u32>(item);
}

export function itemOf<Item>(word: Keyed): Item {
  return changetype<Item>(u32(word));
}

function keyOf(word: Keyed): u32 {
  return u32(word >> 32);
}

/** Sorts by rising key. Items with equal keys keep their order. */
export function sortByKey(words: Stack<Keyed>): void {
  if (words.size <= MAX_INSERTION_SORT) insertionSort(words.items, words.size);
  else radixSort(words.items, words.size);
}

function insertionSort(words: Table<Keyed>, size: i32): void {
  for (let next = 1; next < size; next++) {
    const word = words[next];
    let at = next;
    for (; at > 0 && keyOf(words[at - 1]) > keyOf(word); at--) words[at] = words[at - 1];
    words[at] = word;
  }
}

function radixSort(words: Table<Keyed>, size: i32): void {
  let lowest = u32.MAX_VALUE;
  let highest: u32 = 0;
  for (let at = 0; at < size; at++) {
    lowest = min(lowest, keyOf(words[at]));
    highest = max(highest, keyOf(words[at]));
  }
  spare.reserve(size);
  let from = words;
  let to = spare.items;
  for (let shift: u32 = 0; shift < 32 - clz(highest - lowest); shift += DIGIT_BITS) {
    distribute(from, to, size, lowest, shift);
    const sorted = to;
    to = from;
    from = sorted;
  }
  if (from !== words) memory.copy(changetype<usize>(words), changetype<usize>(from), usize(size) * sizeof<Keyed>());
}

/** Copies the words in the order of one digit of how far their keys lie above the lowest. */
function distribute(from: Table<Keyed>, to: Table<Keyed>, size: i32, lowest: u32, shift: u32): void {
  const places = starts;
  places.clear(DIGITS);
  for (let at = 0; at < size; at++) places[digitOf(from[at], lowest, shift)] += 1;
  for (let digit = 0, place = 0; digit < DIGITS; digit++) {
    const count = places[digit];
    places[digit] = place;
    place += count;
  }
  for (let at = 0; at < size; at++) {
    const digit = digitOf(from[at], lowest, shift);
    to[places[digit]] = from[at];
    places[digit] += 1;
  }
}

function digitOf(word: Keyed, lowest: u32, shift: u32): i32 {
  return ((keyOf(word) - lowest) >> shift) & (DIGITS - 1);
}
