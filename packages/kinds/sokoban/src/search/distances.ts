// How many pushes a box needs with no other box on the board, and the dead squares that follow from that.
import type { Budget } from "@solveyard/solver";
import type { Board } from "./board.ts";
import { ALL_SIDES, BoxWalk } from "./box-walk.ts";
import { Layout } from "./layout.ts";

export const UNREACHABLE = 0xffff;

/**
 * The fewest pushes that take a lone box from a square to a target, with the player starting on the best side. Other
 * boxes only get in the way, so each distance is a lower bound, and a box on a dead square can never reach a target.
 */
export class Distances {
  /** By square, the distance to the nearest target. */
  readonly nearest: Uint16Array;
  /** 1 for a square from which no target can be reached, and for `board.wall`. */
  readonly dead: Uint8Array;
  private pairs: Uint16Array | null = null;

  /** With `pull`, boxes are pulled to the targets. `walk` must be over an empty layout. */
  constructor(
    readonly board: Board,
    private readonly budget: Budget,
    readonly targets: Int16Array = board.goals,
    private readonly pull = false,
    private readonly walk = new BoxWalk(new Layout(board)),
  ) {
    this.nearest = new Uint16Array(board.size + 1).fill(UNREACHABLE);
    this.dead = new Uint8Array(board.size + 1);
    this.measure(0, targets.length, this.nearest, 1, 0);
    for (let square = 0; square <= board.size; square++) this.dead[square] = +(this.nearest[square] === UNREACHABLE);
  }

  get liveCount(): number {
    return this.dead.reduce((count, dead) => count + 1 - dead, 0);
  }

  /** The distance to each target, at `square * targets.length + target`. It is worked out on first use. */
  get table(): Uint16Array {
    if (this.pairs === null) {
      const count = this.targets.length;
      this.pairs = this.budget.allocate(Uint16Array, this.board.size * count).fill(UNREACHABLE);
      for (let target = 0; target < count; target++) this.measure(target, target + 1, this.pairs, count, target);
    }
    return this.pairs;
  }

  /** Gives the memory of `table` back to the budget. */
  release(): void {
    this.budget.release(this.pairs?.byteLength ?? 0);
    this.pairs = null;
  }

  private measure(first: number, end: number, into: Uint16Array, stride: number, offset: number): void {
    const { walk, targets } = this;
    walk.clear();
    for (let target = first; target < end; target++) {
      walk.start(targets[target], ALL_SIDES);
      into[targets[target] * stride + offset] = 0;
    }
    walk.spread(!this.pull, null);
    for (let stop = walk.count - 1; stop >= 0; stop--) into[walk.squares[stop] * stride + offset] = walk.pushes[stop];
    this.budget.work(walk.count >> 2);
  }
}
