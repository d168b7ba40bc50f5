// The memory that all calls share, and that any of them may overwrite. It lies first.

/** Every square of the largest board. */
export const MOST_SQUARES: i32 = 128 * 128;
export const VECTOR_BYTES: i32 = 16;

/** A call leaves two figures here, since JavaScript reads memory sooner than it makes another call. */
export const REPORT: usize = 0;
export const EFFORT: i32 = 0;
export const HIGHEST_PRICE: i32 = 1;

/** Each table has 32 bits a square. A gap between them keeps them from competing for one place in the cache. */
export const TABLE_BYTES: usize = MOST_SQUARES * 4 + 320;
/** The squares or rows that a call takes, as 16-bit numbers. */
export const ROWS: usize = REPORT + VECTOR_BYTES;
/** The first of the four tables of a matching's search. */
export const SEARCH_TABLES: usize = ROWS + TABLE_BYTES;
/** The matchings and surveys follow. */
export const FIRST_FREE: usize = SEARCH_TABLES + 4 * TABLE_BYTES;

export function get(table: usize, index: i32): i32 {
  return load<i32>(table + ((index as usize) << 2));
}

export function set(table: usize, index: i32, value: i32): void {
  store<i32>(table + ((index as usize) << 2), value);
}

export function rowOf(index: i32): i32 {
  return load<i16>(ROWS + ((index as usize) << 1)) as i32;
}

export function wholeVectors(bytes: i32): i32 {
  return (bytes + VECTOR_BYTES - 1) & -VECTOR_BYTES;
}
