// Removes the idle pushes from the plan in a model.
import type { Budget } from "@solveyard/solver";
import { type Board, FREE, HAS_BOX } from "../search/board.ts";
import { Reach } from "../search/reach.ts";

/**
 * A model may fill spare steps with pushes that lead nowhere. Cuts the plan where it is first solved, and drops each
 * stretch that ends with the boxes and the player's region as they were.
 */
export function withoutLoops(board: Board, pushes: number[], budget: Budget): number[] {
  const occupied = board.occupancy();
  const boxes = [...board.boxes];
  const reach = new Reach(board);
  const position = (player: number): string => `${reach.fill(occupied, player)} ${boxes.toSorted()}`;
  const positions = [position(board.player)];
  const kept: number[] = [];
  for (const push of pushes) {
    budget.work(board.size >> 4);
    occupied[push >> 2] = FREE;
    occupied[board.next[push]] = HAS_BOX;
    boxes[boxes.indexOf(push >> 2)] = board.next[push];
    kept.push(push);
    if (boxes.every((square) => board.isGoal[square])) break;
    const reached = position(push >> 2);
    const earlier = positions.indexOf(reached);
    if (earlier >= 0) kept.length = earlier;
    positions.length = kept.length;
    positions.push(reached);
  }
  return kept;
}
