// Work on a whole collection or run goes a range of positions at a time. The embedded database has a single session, so
// one long statement would keep every other request waiting.
import type { PositionRange } from "@solveyard/contracts";

/** About as many rows as a statement can read in some tens of milliseconds. */
const ROWS_PER_RANGE = 10_000;

/** Ranges that cover the positions from `first` to `last`, in order. */
export function* rangesBetween(first: number, last: number, rowsPerPosition = 1): Iterable<PositionRange> {
  const span = Math.ceil(ROWS_PER_RANGE / rowsPerPosition);
  for (let from = first; from <= last; from += span) yield [from, Math.min(last, from + span - 1)];
}
