import { setImmediate } from "node:timers/promises";
import type { Steps } from "@solveyard/analysis";

/** One statement reads about this many rows, so that it never holds the embedded database for long. */
export const ROWS_PER_STATEMENT = 5000;

/** Ranges that cover the positions from 1 to `size`, each with as many as one statement may read. */
export function* positionRanges(size: number, rowsPerPosition = 1): Iterable<[first: number, last: number]> {
  const span = Math.ceil(ROWS_PER_STATEMENT / rowsPerPosition);
  for (let first = 1; first <= size; first += span) yield [first, Math.min(size, first + span - 1)];
}

/** Lets other requests in at each pause. */
export async function drive<Value>(steps: Steps<Value>): Promise<Value> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await setImmediate();
  }
}
