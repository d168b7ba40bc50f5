import type { Budget } from "../../core/budget.ts";
import { type Distances, UNREACHABLE } from "./distances.ts";

/** The cost when the boxes cannot all reach targets of their own, so that the position is dead. */
export const NO_MATCHING = 0x3fffffff;

const NOBODY = -1;

/**
 * The cheapest way to give each box its own target, by shortest augmenting paths. It is a lower bound on the pushes
 * left. Spare targets go to imaginary boxes, which reach every target at no cost.
 */
export class Matching {
  /** The cost of the position last given to `solve` or `move`. */
  cost = 0;
  private readonly size: number;
  private readonly table: Uint16Array;
  /** By box: its square, or `NOBODY` for an imaginary one. */
  private readonly squares: Int32Array;
  /** By target: its box, then its price. The spare copy serves `costAfter`. */
  private state: Int32Array;
  private spare: Int32Array;
  private readonly lengths: Int32Array;
  private readonly via: Int32Array;
  private readonly order: Int32Array;

  constructor(
    distances: Pick<Distances, "targets" | "table">,
    private readonly budget: Budget,
  ) {
    this.size = distances.targets.length;
    this.table = distances.table;
    this.squares = new Int32Array(this.size);
    this.state = new Int32Array(this.size * 2);
    this.spare = new Int32Array(this.size * 2);
    this.lengths = new Int32Array(this.size);
    this.via = new Int32Array(this.size);
    this.order = new Int32Array(this.size);
  }

  /** Matches the first `count` boxes from scratch. */
  solve(boxes: Int16Array, count = boxes.length): number {
    const { size, state, squares } = this;
    for (let box = 0; box < size; box++) {
      squares[box] = box < count ? boxes[box] : NOBODY;
      state[box] = NOBODY;
      state[size + box] = 0;
    }
    this.cost = NO_MATCHING;
    for (let box = 0; box < count; box++) if (!this.augment(box)) return NO_MATCHING;
    // Targets that are still free have kept the lowest price, so they suit the imaginary boxes as well as any.
    for (let target = 0, box = count; target < size; target++) if (state[target] === NOBODY) state[target] = box++;
    this.cost = this.total();
    return this.cost;
  }

  /** The cost if box number `box` stood on `square`. The matched position, which must be alive, stays as it is. */
  costAfter(box: number, square: number): number {
    const { state, spare, squares, cost } = this;
    const from = squares[box];
    for (let at = 0; at < state.length; at++) spare[at] = state[at];
    this.state = spare;
    const after = this.move(box, square);
    this.state = state;
    this.cost = cost;
    squares[box] = from;
    return after;
  }

  /** Moves a box of a position that is alive, and repairs the matching. */
  move(box: number, square: number): number {
    const { state } = this;
    let target = 0;
    while (state[target] !== box) target++;
    state[target] = NOBODY;
    this.squares[box] = square;
    this.cost = this.augment(box) ? this.total() : NO_MATCHING;
    return this.cost;
  }

  private distance(box: number, target: number): number {
    const square = this.squares[box];
    return square === NOBODY ? 0 : this.table[square * this.size + target];
  }

  private total(): number {
    let cost = 0;
    for (let target = 0; target < this.size; target++) cost += this.distance(this.state[target], target);
    return cost;
  }

  /** Dijkstra's search from an unmatched box to a free target, over distances plus prices. */
  private augment(start: number): boolean {
    const { size, state, lengths, via, order } = this;
    for (let target = 0; target < size; target++) {
      lengths[target] = NO_MATCHING;
      order[target] = target;
    }
    let settled = 0;
    let last = NOBODY;
    for (let box = start, base = 0; ; ) {
      let best = NO_MATCHING;
      let bestAt = NOBODY;
      for (let at = settled; at < size; at++) {
        const target = order[at];
        const distance = this.distance(box, target);
        if (distance !== UNREACHABLE && base + distance + state[size + target] < lengths[target]) {
          lengths[target] = base + distance + state[size + target];
          via[target] = last;
        }
        if (lengths[target] < best || (lengths[target] === best && state[target] === NOBODY)) {
          best = lengths[target];
          bestAt = at;
        }
      }
      if (best === NO_MATCHING) return false;
      last = order[bestAt];
      order[bestAt] = order[settled];
      order[settled++] = last;
      box = state[last];
      if (box === NOBODY) break;
      base = best - this.distance(box, last) - state[size + last];
    }
    for (let at = 0; at < settled; at++) state[size + order[at]] += lengths[last] - lengths[order[at]];
    for (let target = last; target !== NOBODY; target = via[target]) {
      state[target] = via[target] === NOBODY ? start : state[via[target]];
    }
    this.budget.work((settled * size) >> 6);
    return true;
  }
}
