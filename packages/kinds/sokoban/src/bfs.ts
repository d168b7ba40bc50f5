// The solver `bfs`: a plain breadth-first search over pushes. It is the baseline that the other solvers are measured
// against, so it stays simple on purpose.
import { type Budget, type Solver, type SolverClaim, StateTable } from "@solveyard/solver";
import type { Level } from "./level.ts";
import { CIRCULAR } from "./options.ts";
import { Board, FREE, HAS_BOX } from "./search/board.ts";
import { toLurd } from "./search/lurd.ts";
import { keyOf, keyWords, readBoxes, toggleBox } from "./search/position-key.ts";
import { Reach } from "./search/reach.ts";

const ROOT = 0;

/** A box in a corner can never move again, so it must be on a goal. Between two opposite walls, it still can. */
function isDeadCorner({ next, wall, isGoal }: Board, square: number): boolean {
  const at = square * 4;
  return (
    !isGoal[square] && (next[at] === wall || next[at + 2] === wall) && (next[at + 1] === wall || next[at + 3] === wall)
  );
}

/** `trail` holds each state's parent and the push that led from it. */
function pushesTo(trail: Int32Array, state: number): number[] {
  const pushes: number[] = [];
  for (let at = state; at !== ROOT; at = trail[at * 2]) pushes.push(trail[at * 2 + 1]);
  return pushes.reverse();
}

/** States are numbered in the order in which they are found, so the table is the queue too. */
function breadthFirst(board: Board, budget: Budget): number[] | null {
  const { next, isGoal } = board;
  const table = new StateTable(budget, keyWords(board));
  const reach = new Reach(board);
  const childReach = new Reach(board);
  const boxes = board.boxes.slice();
  const occupied = board.occupancy();
  const key = keyOf(board, boxes, reach.fill(occupied, board.player));
  let trail = budget.allocate(Int32Array, table.capacity * 2);
  const shift = (from: number, to: number): void => {
    occupied[from] = FREE;
    occupied[to] = HAS_BOX;
    toggleBox(key, from);
    toggleBox(key, to);
  };
  for (let state = table.add(key); state < table.count; state++) {
    budget.explore();
    for (const square of boxes) occupied[square] = FREE;
    table.read(state, key);
    readBoxes(key, boxes);
    let offGoals = 0;
    for (const square of boxes) {
      occupied[square] = HAS_BOX;
      offGoals += 1 - isGoal[square];
    }
    reach.fill(occupied, key[0]);
    for (let choice = 0; choice < boxes.length * 4; choice++) {
      const from = boxes[choice >> 2];
      const push = from * 4 + (choice & 3);
      const to = next[push];
      if (occupied[to] !== FREE || !reach.has(next[push ^ 2]) || isDeadCorner(board, to)) continue;
      if (offGoals + isGoal[from] === isGoal[to]) return [...pushesTo(trail, state), push];
      shift(from, to);
      key[0] = childReach.fill(occupied, from);
      budget.work(1 + (childReach.count >> 4));
      const known = table.count;
      if (table.add(key) === known) {
        if (known * 2 === trail.length) trail = budget.grow(trail, known * 4);
        trail[known * 2] = state;
        trail[known * 2 + 1] = push;
      }
      shift(to, from);
    }
  }
  return null;
}

export const bfs: Solver<Level> = {
  name: "bfs",
  description: "The plain baseline: breadth-first over pushes, pruning only dead corners",
  options: [CIRCULAR],
  solve(level, { budget, options }): SolverClaim {
    const board = new Board(level);
    const startsSolved = !options.circular && board.boxes.every((square) => board.isGoal[square]);
    const pushes = startsSolved ? [] : breadthFirst(board, budget);
    if (pushes === null) return { status: "unsolvable" };
    return { status: "solved", solution: toLurd(board, pushes), optimal: "pushes" };
  },
};
