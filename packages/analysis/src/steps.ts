// Analysis does no I/O and has no timers, so it shares a server's thread by pausing as a generator does.

/** Long work that pauses now and then, so that whoever drives it can let other work in. */
export type Steps<Value> = Generator<void, Value>;

/** Does the work without a pause. */
export function finish<Value>(steps: Steps<Value>): Value {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** A few milliseconds' worth. */
export const PUZZLES_PER_STEP = 8192;
