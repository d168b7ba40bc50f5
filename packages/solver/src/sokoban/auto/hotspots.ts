// The hotspots feature of FESS. A hotspot is a box that blocks the way of another box to a target.
import { ALL_SIDES, BoxWalk } from "../search/box-walk.ts";
import type { Effort } from "../search/effort.ts";
import { Layout } from "../search/layout.ts";
import type { Position } from "../search/position.ts";
import type { SearchSpace } from "./search-space.ts";

/** The table takes one walk for each square and each group of targets, so large boards get fewer groups, or none. */
const MOST_STOPS = 1_500_000;
const MOST_GROUPS = 8;

/** Counts the boxes that stand between another box and some target. */
export class Hotspots {
  /** Of the position last given to `update`. */
  count = 0;
  /** At `victim * size + blocker`: whether a wall on the blocker costs a box on the victim a target. */
  private readonly blocks: Uint8Array;
  private readonly size: number;
  private readonly effort: Effort;
  /** By square: the squares that block it, how many of the counted boxes it blocks, and whether it holds one. */
  private readonly blockers: number[][];
  private readonly victims: Int16Array;
  private readonly counted: Uint8Array;
  private readonly mayBlock: Uint8Array;
  /** With one box lifted: the boxes that block none but could, and the number that do block one. */
  private readonly cold: Int16Array;
  private coldCount = 0;
  private hotCount = 0;
  private liftedRow = 0;

  constructor(space: SearchSpace) {
    const { board } = space.distances;
    const groups = Math.min(Math.floor(MOST_STOPS / board.size ** 2), MOST_GROUPS, space.distances.targets.length);
    this.effort = space.effort;
    this.size = groups === 0 ? 0 : board.size;
    this.blocks = this.effort.budget.allocate(Uint8Array, Math.max(this.size ** 2, board.size));
    this.blockers = Array.from({ length: board.size }, () => []);
    this.victims = new Int16Array(board.size);
    this.counted = new Uint8Array(board.size);
    this.mayBlock = new Uint8Array(board.size);
    this.cold = new Int16Array(board.boxes.length);
    const walk = new BoxWalk(new Layout(board));
    const { targets } = space.distances;
    for (let group = 0; group < groups; group++) {
      const [first, end] = [group, group + 1].map((edge) => Math.floor((edge * targets.length) / groups));
      this.findBlockers(space, walk, targets.subarray(first, end));
    }
  }

  update({ boxes, count, occupied }: Position): void {
    const { victims, counted } = this;
    for (let square = 0; square < this.size; square++) {
      if (counted[square] === occupied[square]) continue;
      counted[square] = occupied[square];
      for (const blocker of this.blockers[square]) victims[blocker] += counted[square] * 2 - 1;
    }
    this.count = 0;
    for (let box = 0; box < count; box++) if (victims[boxes[box]] > 0) this.count++;
  }

  /** Prepares `countAt` for the box on this square. */
  lift({ boxes, count }: Position, from: number): void {
    this.liftedRow = from * this.size;
    this.hotCount = 0;
    this.coldCount = 0;
    for (let box = 0; box < count; box++) {
      const square = boxes[box];
      if (square === from || !this.mayBlock[square]) continue;
      if (this.victims[square] > this.blocks[this.liftedRow + square]) this.hotCount++;
      else this.cold[this.coldCount++] = square;
    }
  }

  countAt(to: number): number {
    const { blocks, cold } = this;
    const row = to * this.size;
    let count = this.hotCount + (this.victims[to] > blocks[this.liftedRow + to] ? 1 : 0);
    for (let box = 0; box < this.coldCount; box++) count += blocks[row + cold[box]];
    return count;
  }

  private findBlockers({ pull, distances }: SearchSpace, walk: BoxWalk, targets: Int16Array): void {
    const { size, blocks } = this;
    const spread = (): void => {
      walk.clear();
      for (const target of targets) walk.start(target, ALL_SIDES);
      walk.spread(!pull, null);
      this.effort.add(walk.count * 3);
    };
    spread();
    const before = walk.seen.slice();
    for (let blocker = 0; blocker < size; blocker++) {
      if (distances.dead[blocker] || distances.nearest[blocker] === 0) continue;
      walk.layout.add(blocker);
      spread();
      walk.layout.remove(blocker);
      for (let victim = 0; victim < size; victim++) {
        if (!before[victim] || walk.seen[victim] || victim === blocker || distances.nearest[victim] === 0) continue;
        if (!blocks[victim * size + blocker]) this.blockers[victim].push(blocker);
        blocks[victim * size + blocker] = 1;
        this.mayBlock[blocker] = 1;
      }
    }
  }
}
