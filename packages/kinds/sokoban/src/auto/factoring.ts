// The strategy `factoring`, for a board whose boxes fall into sections that never meet. It solves each section as a level of its
// own, and then weaves the solutions together. The idea is from Andrew Healey's soksolv, which has it from Sokolution.
//
// It proves nothing, and drops nothing from the other strategies' searches.
import { BOX, GOAL, WALL } from "../level.ts";
import { Board } from "../search/board.ts";
import type { Distances } from "../search/distances.ts";
import { advance, EFFORT_PER_MS } from "../search/effort.ts";
import type { Decision, Slices } from "../search/scheduler.ts";
import { type Run, type RunResult, UNSOLVABLE } from "./search-space.ts";
import { SharedTables } from "./shared-tables.ts";
import { pushesOfSolution } from "./solution.ts";
import { Weave } from "./weave.ts";

/** Solutions that can be woven together at all mostly can at the first try, and soon. */
const MOST_WEAVES = 4;
/** A weave gets this much effort, and more for each push and square, which pays for playing all the lines a few times. */
const WEAVE_EFFORT = 20 * EFFORT_PER_MS;
const EFFORT_PER_PUSH_AND_SQUARE = 2;
const SEEDS = 2 ** 30;

/** Runs the other strategies on a section. */
type SectionSolver = (section: SharedTables) => Slices<Decision<RunResult>>;

/** Whether a lone box could be pushed this way, as `square * 4 + direction`, and still reach a goal. */
function isUseful({ board, dead }: Distances, push: number): boolean {
  return !dead[board.next[push]] && board.next[push ^ 2] !== board.wall;
}

/** The squares that the boxes can come to, in sets between which no box can pass. Sets with nothing to do are left out. */
export function sectionsOf(distances: Distances): Set<number>[] {
  const { next, boxes, isGoal } = distances.board;
  const spread = (squares: Set<number>, joins: (push: number) => boolean): Set<number> => {
    for (const square of squares) {
      for (let push = square * 4; push < square * 4 + 4; push++) if (joins(push)) squares.add(next[push]);
    }
    return squares;
  };
  const used = spread(new Set(boxes), (push) => isUseful(distances, push));
  const joins = (push: number): boolean =>
    used.has(next[push]) && (isUseful(distances, push) || isUseful(distances, next[push] * 4 + ((push & 3) ^ 2)));
  const sections: Set<number>[] = [];
  for (const box of boxes) {
    if (!isGoal[box] && !sections.some((section) => section.has(box))) sections.push(spread(new Set([box]), joins));
  }
  return sections;
}

/** The same floor, whose squares keep their numbers, with just the boxes and goals of a section. */
function boardOf({ level, squareOf }: Board, section: Set<number>): Board {
  const squares = level.squares.map((flags, cell) => flags & (section.has(squareOf[cell]) ? BOX | GOAL : WALL));
  return new Board({ ...level, squares });
}

/** The pushes of a solution, or null if there is none. */
function* solveAlone(board: Board, shared: SharedTables, solve: SectionSolver): Slices<number[]> {
  if (board.boxes.length > board.goals.length) return null;
  const tables = new SharedTables(board, shared.effort, shared.random.below(SEEDS), shared.without);
  const decision = yield* solve(tables);
  if (decision === null || decision.result === UNSOLVABLE) return null;
  return pushesOfSolution(decision.result, tables.position);
}

/** Where the weave sticks, one section gets another solution. */
export function* factoring(shared: SharedTables, solve: SectionSolver): Run {
  const { forward, effort, position, random } = shared;
  const boards = sectionsOf(forward.distances).map((section) => boardOf(shared.board, section));
  effort.add(shared.board.size * (4 + boards.length));
  if (boards.length < 2) return null;
  const lines: number[][] = [];
  for (let round = 0, unsolved = [...boards.keys()]; round < MOST_WEAVES; round++) {
    for (const section of unsolved) {
      const line = yield* solveAlone(boards[section], shared, solve);
      if (line === null) return null;
      lines[section] = line;
    }
    const weave = new Weave(forward, position, lines);
    const forLength = lines.flat().length * shared.board.size * EFFORT_PER_PUSH_AND_SQUARE;
    yield* advance(effort, weave, WEAVE_EFFORT + forLength);
    if (weave.finish !== null) return weave.finish;
    unsolved = [random.below(boards.length)];
  }
  return null;
}
