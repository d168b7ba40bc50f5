// Tells a waiting user of the position with the most boxes on goals that the search has pushed its way to.
import type { Stats } from "@solveyard/solver";
import { BOX, printLevel } from "../level.ts";
import type { Board } from "../search/board.ts";
import { keyOf, readBoxes } from "../search/position-key.ts";
import { DEAD, type SearchTree } from "../search/search-tree.ts";
import type { SearchSpace } from "./search-space.ts";

function countBits(word: number): number {
  let count = 0;
  for (let bits = word; bits !== 0; bits &= bits - 1) count++;
  return count;
}

/** It only reads the tree, and each state once, so the search pays nothing until it is asked. */
export class BestPosition {
  private readonly board: Board;
  private goals: Int32Array | null = null;
  private tree: SearchTree | null = null;
  private seen = 0;
  private best: Int32Array | null = null;
  private fewestLoose = Infinity;

  constructor(private readonly space: SearchSpace) {
    this.board = space.distances.board;
  }

  describe(): Stats {
    this.scan();
    if (this.best === null) return {};
    const { level, cellOf, boxes: start } = this.board;
    const squares = level.squares.map((flags) => flags & ~BOX);
    const boxes = new Int16Array(start.length);
    readBoxes(this.best, boxes);
    for (const box of boxes) squares[cellOf[box]] |= BOX;
    return {
      best: `${boxes.length - this.fewestLoose} of ${boxes.length} boxes on goals`,
      bestPosition: printLevel({ ...level, squares, player: cellOf[this.best[0]] }),
    };
  }

  private scan(): void {
    const { tree } = this.space;
    const { keys, words, count } = tree.table;
    if (tree !== this.tree) [this.tree, this.seen] = [tree, 0];
    this.goals ??= keyOf(this.board, this.board.goals, 0);
    for (; this.seen < count; this.seen++) {
      const start = this.seen * words;
      let loose = 0;
      for (let word = 1; word < words; word++) loose += countBits(keys[start + word] & ~this.goals[word]);
      if (loose >= this.fewestLoose || tree.statuses[this.seen] === DEAD) continue;
      this.fewestLoose = loose;
      this.best = keys.slice(start, start + words);
    }
  }
}
