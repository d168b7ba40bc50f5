// Seeded random numbers, from the upper half of Knuth's linear congruential generator for MMIX.

const MULTIPLIER: u64 = 0x5851_f42d_4c95_7f2d;
const INCREMENT: u64 = 0x1405_7b7e_f767_814f;

let state: u64 = 0;

export function seed(value: u32): void {
  state = value;
  next();
}

/** A whole number from 0 up to, but not including, `bound`. */
export function below(bound: i32): i32 {
  return i32((next() * u64(bound)) >> 32);
}

/** From 0 up to, but not including, 1. */
export function fraction(): f64 {
  return f64(u32(next())) / (f64(u32.MAX_VALUE) + 1);
}

function next(): u64 {
  state = state * MULTIPLIER + INCREMENT;
  return state >> 32;
}
