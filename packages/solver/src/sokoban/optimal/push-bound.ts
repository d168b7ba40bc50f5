import type { Budget } from "../../core/budget.ts";
import type { Board } from "../search/board.ts";
import { NO_PAIRING } from "./pairing.ts";
import { NO_STANCE, type Stances } from "./stances.ts";

/** Each stance's successors under one push of a lone box, or one pull: four places a stance, `NO_STANCE` where unused. */
function linksOf({ size, next, wall }: Board, stances: Stances, pull: boolean): Int16Array {
  const links = new Int16Array(stances.count * 4).fill(NO_STANCE);
  for (let push = 0; push < size * 4; push++) {
    const before = stances.bySide[push ^ 2];
    if (before === NO_STANCE || next[push] === wall) continue;
    const after = stances.bySide[next[push] * 4 + ((push & 3) ^ 2)];
    if (pull) links[after * 4 + (push & 3)] = before;
    else links[before * 4 + (push & 3)] = after;
  }
  return links;
}

/**
 * A lower bound on the pushes between a position and one end of the level: the cheapest matching of its boxes to the
 * goals, or to the starting boxes, where a pair costs what it would take with no other box on the board. A push changes
 * the stance of one box only, so it lowers the bound by one at most: the bound is consistent.
 */
export class PushBound {
  readonly targetCount: number;
  /** At `stance * targetCount + target`, as `Pairing` wants them. */
  readonly costs: Int32Array;
  /** 1 for a square on which no box is matched in any stance, and for `board.wall`. */
  readonly dead: Uint8Array;

  constructor(board: Board, stances: Stances, end: "goals" | "start", budget: Budget) {
    const targets = end === "goals" ? board.goals : board.boxes;
    const links = linksOf(board, stances, end === "goals");
    const table = budget.allocate(Int32Array, (stances.count + 1) * targets.length);
    table.fill(NO_PAIRING, 0, stances.count * targets.length);
    const queue = new Int16Array(stances.count);
    const live = new Uint8Array(stances.count);
    for (let target = 0; target < targets.length; target++) {
      const square = targets[target];
      let count = 0;
      for (let stance = stances.first[square]; stance < stances.first[square + 1]; stance++) {
        if (end === "start" && stance !== stances.of(square, board.player)) continue;
        table[stance * targets.length + target] = 0;
        queue[count++] = stance;
      }
      for (let head = 0; head < count; head++) {
        const stance = queue[head];
        live[stance] = 1;
        for (let link = stance * 4; link < stance * 4 + 4; link++) {
          const other = links[link];
          if (other === NO_STANCE || table[other * targets.length + target] !== NO_PAIRING) continue;
          table[other * targets.length + target] = table[stance * targets.length + target] + 1;
          queue[count++] = other;
        }
      }
      budget.work(count >> 2);
    }
    this.targetCount = targets.length;
    this.costs = table;
    this.dead = new Uint8Array(board.size + 1).fill(1);
    for (let square = 0; square < board.size; square++) {
      for (let stance = stances.first[square]; stance < stances.first[square + 1]; stance++) {
        if (live[stance]) this.dead[square] = 0;
      }
    }
  }
}
