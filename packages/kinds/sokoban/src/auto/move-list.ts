// The macro move generator. A macro move takes one box any distance while the others stay still.
import { type Board, FREE, HAS_BOX } from "../search/board.ts";
import { BoxWalk } from "../search/box-walk.ts";
import type { Effort } from "../search/effort.ts";
import { groupCount, Layout } from "../search/layout.ts";
import { moveOf } from "../search/move.ts";
import type { Position } from "../search/position.ts";
import { keyWords } from "../search/position-key.ts";
import { NO_CORRAL } from "../search/survey.ts";
import type { SearchSpace } from "./search-space.ts";

/** The macro moves of one position, box by box. The first `count` entries of the arrays below describe one move each. */
export class MoveList {
  count = 0;
  moves: Int32Array;
  pushes: Uint16Array;
  /** The change in the number of regions of free floor. */
  regions: Int8Array;
  /** The change in the number of gaps between obstacles that boxes close, less the number of boxes that stand free. */
  closedGaps: Int8Array;
  /** A guide fills in these: the rank of the position reached, lower being better, and a bit for each advisor. */
  ranks: Float64Array;
  advice: Uint8Array;
  /** The moves of the nth box that has any run from `starts[n]` to `starts[n + 1]`. */
  readonly starts: Int32Array;
  movers = 0;
  /** The position's own count of closed gaps. */
  ownClosedGaps = 0;
  readonly walk: BoxWalk;
  private readonly layout: Layout;
  private readonly laidOut: Int32Array;
  private readonly pending: Uint8Array;

  constructor(
    private readonly board: Board,
    private readonly effort: Effort,
  ) {
    const { budget } = effort;
    const capacity = board.size * 8;
    this.moves = budget.allocate(Int32Array, capacity);
    this.pushes = budget.allocate(Uint16Array, capacity);
    this.regions = budget.allocate(Int8Array, capacity);
    this.closedGaps = budget.allocate(Int8Array, capacity);
    this.ranks = budget.allocate(Float64Array, capacity);
    this.advice = budget.allocate(Uint8Array, capacity);
    this.starts = new Int32Array(board.boxes.length + 1);
    this.layout = new Layout(board);
    this.walk = new BoxWalk(this.layout);
    this.laidOut = new Int32Array(keyWords(board));
    this.pending = board.occupancy([]);
  }

  /**
   * With `narrow`, only the boxes of a corral that must be dealt with are moved, if there is one. Otherwise the moves
   * are those of the `focus` nearest boxes that are on targets, and of as many that are not.
   */
  generate(space: SearchSpace, position: Position, narrow: boolean, focus: number): void {
    const { boxes, count } = position;
    this.layOut(position.key);
    this.count = 0;
    this.movers = 0;
    const forced = narrow ? this.findForcedPushes(space, position) : NO_CORRAL;
    if (forced === NO_CORRAL && focus < count) this.addNearest(space, position, focus);
    else if (forced === NO_CORRAL) for (let box = 0; box < count; box++) this.addBox(space, position, boxes[box]);
    for (let push = 0; push < forced; push++) {
      const square = space.survey.moves[push] >> 2;
      if (push === 0 || square !== space.survey.moves[push - 1] >> 2) this.addBox(space, position, square);
    }
    this.starts[this.movers] = this.count;
    this.effort.add(count * 3);
  }

  /** Leaves in `walk.seen` the squares and sides from which the box on `from` could be brought back as it is now. */
  findReturns(space: SearchSpace, position: Position, from: number): void {
    this.layout.lift(from);
    this.walk.run(from, position.reach.sidesOf(from), !space.pull, null);
    this.layout.putBack(from);
    this.effort.add(this.walk.count * 2 + position.count);
  }

  /** The change in the number of regions if the box on `from` were taken away. */
  regionsWithout(from: number): number {
    this.layout.lift(from);
    const regions = groupCount(this.layout.sideGroups(from));
    this.layout.putBack(from);
    return 1 - regions;
  }

  arcsAt(square: number): number {
    return this.layout.arcsAt(square);
  }

  private findForcedPushes(space: SearchSpace, position: Position): number {
    if (space.pull || position.isOpen()) return NO_CORRAL;
    space.survey.take(position.key, position.player);
    return space.findForcedPushes(space.survey);
  }

  private layOut(key: Int32Array): void {
    const { laidOut, layout } = this;
    for (let word = 1; word < key.length; word++) {
      for (let bits = key[word] ^ laidOut[word]; bits !== 0; bits &= bits - 1) {
        const square = word * 32 - 1 - Math.clz32(bits & -bits);
        if (layout.occupied[square] === HAS_BOX) {
          layout.remove(square);
          this.ownClosedGaps -= layout.arcsAt(square) - 1;
        } else {
          this.ownClosedGaps += layout.arcsAt(square) - 1;
          layout.add(square);
        }
      }
      laidOut[word] = key[word];
    }
  }

  private addNearest(space: SearchSpace, position: Position, focus: number): void {
    const { pending, board } = this;
    const { squares, count } = position.reach;
    const wanted = [focus, focus];
    pending.set(position.occupied);
    for (let at = 0; at < count && wanted[0] > 0; at++) {
      for (let side = 0; side < 4; side++) {
        const square = board.next[squares[at] * 4 + side];
        if (pending[square] !== HAS_BOX) continue;
        pending[square] = FREE;
        const isHome = +(space.distances.nearest[square] === 0);
        const { movers } = this;
        if (wanted[isHome] > 0) this.addBox(space, position, square);
        wanted[isHome] -= this.movers - movers;
      }
    }
    this.effort.add(count >> 1);
  }

  private canStart({ pull, distances }: SearchSpace, occupied: Uint8Array, from: number, sides: number): boolean {
    const { next } = this.board;
    for (let side = 0; side < 4; side++) {
      if (!(sides & (1 << side))) continue;
      const to = next[from * 4 + (pull ? side : side ^ 2)];
      if (!distances.dead[to] && occupied[pull ? next[to * 4 + side] : to] === FREE) return true;
    }
    return false;
  }

  private addBox(space: SearchSpace, position: Position, from: number): void {
    const sides = position.reach.sidesOf(from);
    if (!this.canStart(space, position.occupied, from, sides)) return;
    const { walk, layout } = this;
    layout.lift(from);
    walk.run(from, sides, space.pull, space.distances.dead);
    if (this.count + walk.count > this.moves.length) this.grow();
    const { moves, pushes, regions, closedGaps } = this;
    const arcs = layout.arcsAt(from);
    this.starts[this.movers++] = this.count;
    for (let stop = 1, at = this.count; stop < walk.count; stop++, at++) {
      moves[at] = moveOf(from, walk.squares[stop], walk.arrivals[stop]);
      pushes[at] = walk.pushes[stop];
      regions[at] = walk.regions[stop] - walk.regions[0];
      closedGaps[at] = layout.arcsAt(walk.squares[stop]) - arcs;
    }
    this.count += walk.count - 1;
    layout.putBack(from);
    this.effort.add(walk.count * 3 + position.count * 2 + 10);
  }

  private grow(): void {
    const { budget } = this.effort;
    const capacity = this.moves.length * 2;
    this.moves = budget.grow(this.moves, capacity);
    this.pushes = budget.grow(this.pushes, capacity);
    this.regions = budget.grow(this.regions, capacity);
    this.closedGaps = budget.grow(this.closedGaps, capacity);
    this.ranks = budget.grow(this.ranks, capacity);
    this.advice = budget.grow(this.advice, capacity);
  }
}
