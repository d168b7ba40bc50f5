// Joins two runs' tables, puzzle by puzzle.
import type { RunTable } from "../runs/run-table.ts";
import type { PuzzleScore } from "../runs/score.ts";
import { PUZZLES_PER_STEP, type Steps } from "../steps.ts";

/** Every distinct puzzle of two runs, in the head's input order and then the base's. 0 is a missing side. */
export interface Pairs {
  base: RunTable;
  head: RunTable;
  basePositions: Int32Array;
  headPositions: Int32Array;
}

/** `partners` gives each head position the base position with the same hash, or 0. Null means one collection. */
export function pairUp(base: RunTable, head: RunTable, partners: Int32Array | null): Pairs {
  const most = partners ? base.size + head.size : head.size;
  const basePositions = new Int32Array(most);
  const headPositions = new Int32Array(most);
  const paired = new Uint8Array(base.size + 1);
  let count = 0;
  for (let position = 1; position <= head.size; position++) {
    if (!head.has(position)) continue;
    const partner = partners ? partners[position] : position;
    paired[partner] = 1;
    basePositions[count] = base.has(partner) ? partner : 0;
    headPositions[count++] = position;
  }
  for (let position = 1; position <= base.size; position++) {
    if (base.has(position) && !paired[position]) basePositions[count++] = position;
  }
  return {
    base,
    head,
    basePositions: basePositions.subarray(0, count),
    headPositions: headPositions.subarray(0, count),
  };
}

export function scoresAt(pairs: Pairs, pair: number): [base: PuzzleScore | null, head: PuzzleScore | null] {
  return [pairs.base.get(pairs.basePositions[pair]), pairs.head.get(pairs.headPositions[pair])];
}

/** Visits every pair in order, and pauses now and then. */
export function* eachPair(
  pairs: Pairs,
  visit: (base: PuzzleScore | null, head: PuzzleScore | null, pair: number) => void,
): Steps<void> {
  for (let pair = 0; pair < pairs.headPositions.length; pair++) {
    visit(...scoresAt(pairs, pair), pair);
    if ((pair + 1) % PUZZLES_PER_STEP === 0) yield;
  }
}
