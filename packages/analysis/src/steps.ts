/** Long work that pauses now and then, so that whoever drives it can let other work in. */
export type Steps<Value> = Generator<void, Value>;

/** A few milliseconds' worth. */
export const PUZZLES_PER_STEP = 8192;
