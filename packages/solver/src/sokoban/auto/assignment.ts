import { UNREACHABLE } from "../search/distances.ts";
import type { Effort } from "./effort.ts";
import type { Position } from "./position.ts";

/** Stands for the distance to a target that a box cannot reach. A real distance is cut to just under it. */
const OUT_OF_REACH = 2000;

const NOBODY = -1;
const FAR = 0x3fffffff;
/** Prices only rise, so they are reset now and then. */
const UPDATES_BETWEEN_RESETS = 2000;

/**
 * The cheapest assignment of boxes to targets, as an estimate to steer by. It follows a search from one position to the
 * next, and gives the exact cost of each place for one lifted box in time linear in the number of targets.
 */
export class Assignment {
  cost = 0;
  /** By target: the row of `table` for its box, its price, and the change in cost if the lifted box takes it. */
  private readonly rows: Int32Array;
  private readonly prices: Int32Array;
  private readonly extras: Int32Array;
  private readonly lengths: Int32Array;
  private readonly via: Int32Array;
  private readonly order: Int32Array;
  /** By square: its box's target plus one, or 0. */
  private readonly assigned: Int16Array;
  /** At `square * size + target`. The last row, that of the wall square, is all zeros, for the imaginary boxes on spare targets. */
  private readonly table: Uint16Array;
  /** The sum over the targets of the farthest that a box can come to each. */
  private readonly ceiling: number;
  private updates = 0;

  constructor(
    distances: Uint16Array,
    private readonly size: number,
    private readonly effort: Effort,
  ) {
    this.table = effort.budget.allocate(Uint16Array, distances.length + size);
    const farthest = new Uint16Array(size);
    for (let row = 0; row < distances.length; row += size) {
      for (let target = 0; target < size; target++) {
        const isReached = distances[row + target] !== UNREACHABLE;
        this.table[row + target] = isReached ? Math.min(distances[row + target], OUT_OF_REACH - 1) : OUT_OF_REACH;
        if (isReached) farthest[target] = Math.max(farthest[target], this.table[row + target]);
      }
    }
    this.ceiling = farthest.reduce((sum, distance) => sum + distance, 0);
    this.rows = new Int32Array(size);
    this.prices = new Int32Array(size);
    this.extras = new Int32Array(size);
    this.lengths = new Int32Array(size);
    this.via = new Int32Array(size);
    this.order = new Int32Array(size);
    this.assigned = new Int16Array(distances.length / size + 1);
  }

  update(position: Position): number {
    const { size, rows, assigned, table } = this;
    const { occupied, boxes, count, board } = position;
    if (this.updates++ % UPDATES_BETWEEN_RESETS === 0) {
      rows.fill(NOBODY);
      assigned.fill(0);
      this.prices.fill(0);
      for (let spare = count; spare < size; spare++) rows[spare] = board.wall * size;
    }
    for (let target = 0; target < size; target++) {
      if (rows[target] === NOBODY) continue;
      const square = (rows[target] / size) | 0;
      if (occupied[square]) continue;
      assigned[square] = 0;
      rows[target] = NOBODY;
    }
    for (let box = 0; box < count; box++) {
      if (assigned[boxes[box]]) continue;
      assigned[boxes[box]] = 1;
      this.augment(boxes[box] * size);
    }
    this.cost = 0;
    for (let target = 0; target < size; target++) {
      this.cost += table[rows[target] + target];
      assigned[(rows[target] / size) | 0] = target + 1;
    }
    this.effort.add(size >> 1);
    return this.cost;
  }

  /** Whether the cheapest assignment costs more than any could in which every box can reach its target. */
  isHopeless(): boolean {
    return this.cost > this.ceiling;
  }

  /** The change in cost if a box moves and keeps its target: an upper bound, in constant time. */
  changeKeeping(from: number, to: number): number {
    const target = this.assigned[from] - 1;
    return this.table[to * this.size + target] - this.table[from * this.size + target];
  }

  /** Prepares `costAt` for the box on this square, by Dijkstra's search from its target over chains of swaps. */
  lift(square: number): void {
    const { size, rows, prices, extras, lengths, order, table } = this;
    const freed = this.assigned[square] - 1;
    const base = this.cost - table[square * size + freed] - prices[freed];
    for (let target = 0; target < size; target++) {
      lengths[target] = FAR;
      order[target] = target;
      extras[target] = table[rows[target] + target] + prices[target];
    }
    lengths[freed] = 0;
    for (let settled = 0, bestAt = freed; settled < size; settled++) {
      const last = order[bestAt];
      order[bestAt] = order[settled];
      const reached = lengths[last] + prices[last];
      extras[last] = base + reached;
      for (let at = settled + 1, best = FAR; at < size; at++) {
        const target = order[at];
        const length = Math.min(lengths[target], reached + table[rows[target] + last] - extras[target]);
        lengths[target] = length;
        if (length < best) {
          best = length;
          bestAt = at;
        }
      }
    }
    this.effort.add((size * size) >> 3);
  }

  costAt(square: number): number {
    const { size, extras, table } = this;
    let cost = FAR;
    for (let target = 0, at = square * size; target < size; target++, at++) {
      const gain = table[at] + extras[target] - cost;
      cost += gain & (gain >> 31);
    }
    return cost;
  }

  release(): void {
    this.effort.budget.release(this.table.byteLength);
  }

  private augment(start: number): void {
    const { size, rows, prices, lengths, via, order, table } = this;
    for (let target = 0; target < size; target++) {
      lengths[target] = FAR;
      order[target] = target;
    }
    let settled = 0;
    let last = NOBODY;
    for (let row = start, base = 0; row !== NOBODY; ) {
      let best = FAR;
      let bestAt = settled;
      for (let at = settled; at < size; at++) {
        const target = order[at];
        const length = base + table[row + target] + prices[target];
        if (length < lengths[target]) {
          lengths[target] = length;
          via[target] = last;
        }
        if (lengths[target] < best || (lengths[target] === best && rows[target] === NOBODY)) {
          best = lengths[target];
          bestAt = at;
        }
      }
      last = order[bestAt];
      order[bestAt] = order[settled];
      order[settled++] = last;
      row = rows[last];
      if (row !== NOBODY) base = best - table[row + last] - prices[last];
    }
    for (let at = 0; at < settled; at++) prices[order[at]] += lengths[last] - lengths[order[at]];
    for (let target = last; target !== NOBODY; target = via[target]) {
      rows[target] = via[target] === NOBODY ? start : rows[via[target]];
    }
    this.effort.add((settled * size) >> 2);
  }
}
