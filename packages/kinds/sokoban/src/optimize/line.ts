// A solution as the optimiser holds it, and how two solutions are ranked.
import { type Board, FREE, HAS_BOX } from "../search/board.ts";
import type { Effort } from "../search/effort.ts";
import { CountedWalk } from "../search/walk.ts";

export type Objective = "pushes" | "moves";

/** The pushes of a solution, and its number of moves with a shortest walk before each push. */
export interface Line {
  pushes: number[];
  moves: number;
}

export function lineOf(board: Board, pushes: number[], effort: Effort): Line {
  const walk = new CountedWalk(board);
  const occupied = board.occupancy();
  let player = board.player;
  let moves = 0;
  for (const push of pushes) {
    walk.fill(occupied, player);
    moves += walk.costTo(board.next[push ^ 2]) + 1;
    effort.add(10 + (board.size >> 1));
    player = push >> 2;
    occupied[player] = FREE;
    occupied[board.next[push]] = HAS_BOX;
  }
  return { pushes, moves };
}

export function lengthOf(line: Line, objective: Objective): number {
  return objective === "pushes" ? line.pushes.length : line.moves;
}

export function otherThan(objective: Objective): Objective {
  return objective === "pushes" ? "moves" : "pushes";
}

/** Negative if the first line is the shorter by the objective, with the other measure breaking ties. */
export function compareLines(first: Line, second: Line, objective: Objective): number {
  const other = otherThan(objective);
  return lengthOf(first, objective) - lengthOf(second, objective) || lengthOf(first, other) - lengthOf(second, other);
}
