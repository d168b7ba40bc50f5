import type { Course } from "./course.ts";
import { advance, type Search } from "./effort.ts";
import { choose, nextChoice, SetTable } from "./set-table.ts";

/** A region's mask has four bits a box. */
const MOST_BOXES = 7;
const MOST_SETS = 6_000_000;
/** A table and its stack may take this many bytes a set, and this part of the memory limit. */
const BYTES_PER_SET = 24;
const MEMORY_SHARE = 0.2;
/** Roughly what a set costs for each of its boxes, besides one walk over the floor. */
const EFFORT_PER_BOX = 6;

/** A search that shows `visit` each choice of `size` of some squares, in the order of `SetTable.indexOf`. */
function eachSet(from: Int16Array, size: number, visit: (squares: Int16Array, number: number) => void): Search {
  const choice = Int16Array.from({ length: size }, (_, at) => at);
  const squares = new Int16Array(size);
  let number = 0;
  const search = {
    isLive: from.length >= size,
    step(): void {
      for (let box = 0; box < size; box++) squares[box] = from[choice[box]];
      visit(squares, number++);
      search.isLive = nextChoice(choice, from.length);
    },
  };
  return search;
}

/** The sides of a set's boxes from which it is dead even without one of its other boxes. */
function sidesDeadAlready(smaller: SetTable, squares: Int16Array): number {
  let sides = 0;
  for (let skipped = 0; skipped < squares.length; skipped++) {
    const alive = smaller.alive[smaller.indexOf(squares, skipped)];
    const below = (1 << (skipped * 4)) - 1;
    sides |= ~((alive & below) | (15 << (skipped * 4)) | ((alive & ~below) << 4));
  }
  return sides;
}

/** Files a set for each region from which it is dead, unless it holds a smaller dead set. */
function fileSet(course: Course, table: SetTable, smaller: SetTable | null, squares: Int16Array, index: number): void {
  course.effort.add(table.size * 2);
  let dead = table.freeSides(squares) & ~table.alive[index];
  if (dead === 0) return;
  const known = smaller === null ? 0 : sidesDeadAlready(smaller, squares);
  while (dead & ~known) {
    const region = table.regionOf(squares, table.squareAt(squares, dead & ~known));
    dead &= ~region;
    if (region & known) continue;
    for (let bit = 0; bit < table.size * 4; bit++)
      if (region & (1 << bit)) course.deadSets.add(squares, bit >> 2, bit & 3);
  }
}

/** Finds all the dead pairs of a course, then the triples, and so on while their table is affordable. */
export function* survey(course: Course): Generator<undefined | number, null> {
  const { effort, distances } = course;
  const live = distances.liveCount;
  const mostSets = Math.min(MOST_SETS, (effort.budget.limits.memoryBytes * MEMORY_SHARE) / BYTES_PER_SET);
  let smaller: SetTable | null = null;
  for (let size = 2; size <= Math.min(MOST_BOXES, course.origin.length - 1) && choose(live, size) <= mostSets; size++) {
    yield choose(live, size) * (EFFORT_PER_BOX * size + distances.board.size / 4);
    const table = new SetTable(course, size);
    const previous = smaller;
    yield* advance(
      effort,
      eachSet(distances.targets.toSorted(), size, (squares) => table.seed(squares)),
    );
    yield* advance(effort, table);
    yield* advance(
      effort,
      eachSet(table.live, size, (squares, at) => fileSet(course, table, previous, squares, at)),
    );
    course.deadSets.size = size;
    previous?.release();
    smaller = table;
  }
  smaller?.release();
  return null;
}
