// The checker's test for goals that cannot be filled in any order. The idea is from Andrew Healey's soksolv.
import type { Allowance } from "./allowance.ts";
import { blockedBoxes } from "./deadlocks.ts";
import type { Floor, Position } from "./floor.ts";

/**
 * Plays a solution backwards from the solved board, with the player on this square. A box that could be pulled is taken away,
 * which only makes room. Of those that are left, none can be the first to move, so they stand there all through the solution.
 */
function neverMoved(
  floor: Floor,
  player: number,
  frozen: ReadonlySet<number>,
  allowance: Allowance,
): readonly number[] {
  const canPull = (box: number): boolean =>
    !frozen.has(box) && floor.steps.some((step) => floor.isReached(box + step) && floor.isReached(box + 2 * step));
  for (let boxes = floor.goals; ; ) {
    floor.walk({ boxes, player }, allowance);
    const left = boxes.filter((box) => !canPull(box));
    if (left.length === boxes.length) return left;
    boxes = left;
  }
}

/** Whether every goal must be filled and, wherever the player ends, some goal that is empty now would need a box all along. */
export function hasUnfillableGoal(floor: Floor, { boxes }: Position, allowance: Allowance): boolean {
  if (boxes.length < floor.goals.length) return false;
  const frozen = blockedBoxes(floor, boxes, allowance);
  const hasBox = new Set(boxes);
  let endings = floor.squares.filter((square) => !floor.isGoal(square));
  while (endings.length > 0) {
    if (neverMoved(floor, endings[0], frozen, allowance).every((goal) => hasBox.has(goal))) return false;
    // An ending that these pulls have reached could clear no more than they did.
    allowance.spend(endings.length);
    endings = endings.filter((square) => !floor.isReached(square));
  }
  return true;
}
