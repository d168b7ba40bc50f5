// The cost tables behind the matching bound: the pushes between each box state and each target on the empty board.
import type { Budget } from "@solveyard/solver";
import type { Board } from "../../search/board.ts";
import { NO_MATCHING } from "../../search/matching.ts";
import { type BoxStates, NO_BOX_STATE } from "./box-states.ts";

/** What follows each box state by one push, or one pull: four entries for each, `NO_BOX_STATE` where unused. */
function linksOf({ size, next, wall }: Board, boxStates: BoxStates, pull: boolean): Int16Array {
  const links = new Int16Array(boxStates.count * 4).fill(NO_BOX_STATE);
  for (let push = 0; push < size * 4; push++) {
    const before = boxStates.bySide[push ^ 2];
    if (before === NO_BOX_STATE || next[push] === wall) continue;
    const after = boxStates.bySide[next[push] * 4 + ((push & 3) ^ 2)];
    if (pull) links[after * 4 + (push & 3)] = before;
    else links[before * 4 + (push & 3)] = after;
  }
  return links;
}

/**
 * A lower bound on the pushes between a position and one end of the level: the cheapest matching of its boxes to the
 * goals, or to the starting boxes, where a pair costs what it would take with no other box on the board. A push changes
 * the box state of one box only, so it lowers the bound by one at most: the bound is consistent.
 */
export class PushBound {
  readonly targetCount: number;
  /** At `boxState * targetCount + target`, as `Matching` wants them. */
  readonly costs: Int32Array;
  /** 1 for a square on which no box is matched in any box state, and for `board.wall`. */
  readonly dead: Uint8Array;

  constructor(board: Board, boxStates: BoxStates, end: "goals" | "start", budget: Budget) {
    const targets = end === "goals" ? board.goals : board.boxes;
    const links = linksOf(board, boxStates, end === "goals");
    const table = budget.allocate(Int32Array, (boxStates.count + 1) * targets.length);
    table.fill(NO_MATCHING, 0, boxStates.count * targets.length);
    const queue = new Int16Array(boxStates.count);
    const live = new Uint8Array(boxStates.count);
    for (let target = 0; target < targets.length; target++) {
      const square = targets[target];
      let count = 0;
      for (let boxState = boxStates.first[square]; boxState < boxStates.first[square + 1]; boxState++) {
        if (end === "start" && boxState !== boxStates.of(square, board.player)) continue;
        table[boxState * targets.length + target] = 0;
        queue[count++] = boxState;
      }
      for (let head = 0; head < count; head++) {
        const boxState = queue[head];
        live[boxState] = 1;
        for (let link = boxState * 4; link < boxState * 4 + 4; link++) {
          const other = links[link];
          if (other === NO_BOX_STATE || table[other * targets.length + target] !== NO_MATCHING) continue;
          table[other * targets.length + target] = table[boxState * targets.length + target] + 1;
          queue[count++] = other;
        }
      }
      budget.work(count >> 2);
    }
    this.targetCount = targets.length;
    this.costs = table;
    this.dead = new Uint8Array(board.size + 1).fill(1);
    for (let square = 0; square < board.size; square++) {
      for (let boxState = boxStates.first[square]; boxState < boxStates.first[square + 1]; boxState++) {
        if (live[boxState]) this.dead[square] = 0;
      }
    }
  }
}
