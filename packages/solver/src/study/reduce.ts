// Delta debugging (Zeller and Hildebrandt, 2002): takes parts out of a puzzle, many at once and then fewer, for as long as
// what is left still shows a fault.
import type { Edit } from "../core/edits.ts";

type Test<Puzzle> = (candidate: Puzzle) => Promise<boolean>;

async function reduceBy<Puzzle>(edit: Edit<Puzzle>, start: Puzzle, stillFails: Test<Puzzle>): Promise<Puzzle> {
  let puzzle = start;
  let parts = edit.parts(puzzle);
  for (let size = parts.length; size > 0; size = size === 1 ? 0 : Math.ceil(Math.min(size, parts.length) / 2)) {
    for (let at = 0; at < parts.length; ) {
      const candidate = edit.without(puzzle, parts.slice(at, at + size));
      if (candidate !== null && (await stillFails(candidate))) [puzzle, parts] = [candidate, edit.parts(candidate)];
      else at += size;
    }
  }
  return puzzle;
}

/** A puzzle that still fails, and from which no edit can take a single part without ending that. */
export async function reduce<Puzzle>(
  edits: readonly Edit<Puzzle>[],
  start: Puzzle,
  stillFails: Test<Puzzle>,
): Promise<Puzzle> {
  let puzzle = start;
  for (let before: Puzzle | undefined; puzzle !== before; ) {
    before = puzzle;
    for (const edit of edits) puzzle = await reduceBy(edit, puzzle, stillFails);
  }
  return puzzle;
}
