// The cheapest way to give each box a target of its own: the assignment problem, solved by shortest augmenting paths
// (the Hungarian method). Its cost bounds the pushes that are left, and a position with no matching is dead.
// The searches for those paths are in assembly/matching.ts.
import { type Distances, UNREACHABLE } from "./distances.ts";
import type { Effort } from "./effort.ts";
import { EFFORT, HIGHEST_PRICE, type Kernel, place } from "./kernel.ts";

/** The cost of a pair that cannot be made, and of a position whose boxes cannot all be matched. */
export const NO_MATCHING = 1 << 29;

/** A path through a pair that cannot be made is at least this long, whatever the prices. */
const TOO_LONG = NO_MATCHING / 2;
/** Prices only rise, so they start from zero now and then, and at once if a real path could soon look too long. */
const SOLVES_BETWEEN_RESETS = 2000;
const MAX_PRICE = 1 << 26;

/**
 * A matching whose rows are squares. With an `unreachable` below `NO_MATCHING`, every position has a matching, which
 * suits an estimate to steer by; real distances are then cut to just under that figure.
 */
export function matchingOfSquares(distances: Distances, effort: Effort, unreachable = NO_MATCHING): Matching {
  const size = distances.targets.length;
  const matching = new Matching(distances.table.length / size + 1, size, effort);
  matching.retarget(distances, unreachable);
  return matching;
}

/** A matching over a copy of these costs. */
export function matchingOfCosts(costs: Int32Array, size: number, effort: Effort, step = 1): Matching {
  const matching = new Matching(costs.length / size, size, effort, step);
  matching.costs.set(costs);
  return matching;
}

/**
 * A matching that follows a search from one position to the next, and matches again only the boxes that differ.
 *
 * A box is known by its row in `costs`, where `row * size + target` is what it costs to take it to that target. The
 * last row is all zeros. It belongs to the imaginary boxes that hold the spare targets.
 *
 * Invariant: every box holds a target for which its cost plus the target's price is least. Such prices prove that a
 * complete matching is a cheapest one, and they keep the edges of Dijkstra's search from being negative.
 */
export class Matching {
  /** The cost of the position last given to `solve`. */
  cost = NO_MATCHING;
  readonly costs: Int32Array;
  /** By target, its price. */
  readonly prices: Int32Array;
  private readonly imaginary: number;
  /** By target, the row that holds it or -1; and by row, the target that it held last. */
  private readonly holders: Int32Array;
  private readonly targetOf: Int32Array;
  /** By target, the cost of the other boxes if the lifted box takes it. */
  private readonly othersCosts: Int32Array;
  private readonly kernel: Kernel;
  private readonly address: number;
  private boxCount = 0;
  private solvesUntilReset = 0;

  /** `size` is the number of targets. With a `step` of 2, all matchings of a position must have costs of one parity. */
  constructor(
    rowCount: number,
    readonly size: number,
    private readonly effort: Effort,
    private readonly step = 1,
  ) {
    const { kernel, address } = place((code) => code.bytesFor(size, rowCount), effort.budget);
    kernel.code.setUp(address, size, rowCount);
    const table = (field: number, length: number): Int32Array =>
      new Int32Array(kernel.buffer, kernel.words[(address >> 2) + field], length);
    this.kernel = kernel;
    this.address = address;
    this.imaginary = rowCount - 1;
    this.prices = table(0, size);
    this.holders = table(1, size);
    this.othersCosts = table(2, size);
    this.targetOf = table(3, rowCount);
    this.costs = table(4, rowCount * size);
  }

  /** Matches the first `count` of these rows, and returns the cost or `NO_MATCHING`. */
  solve(rows: Int16Array, count = rows.length): number {
    if (this.solvesUntilReset <= 0 || count !== this.boxCount) this.reset(count);
    this.solvesUntilReset--;
    const { code, rows: input, report } = this.kernel;
    for (let box = 0; box < count; box++) input[box] = rows[box];
    this.cost = code.solve(this.address, count);
    if (report[HIGHEST_PRICE] > MAX_PRICE) this.solvesUntilReset = 0;
    this.effort.add(report[EFFORT]);
    return this.cost;
  }

  /** The change in cost if a box goes to another row and keeps its target: an upper bound, in constant time. */
  changeKeeping(from: number, to: number): number {
    const target = this.targetOf[from];
    return this.costs[to * this.size + target] - this.costs[from * this.size + target];
  }

  /**
   * The exact cost if one box of the solved position went to another row. The caller knows that the change is at least
   * `leastChange`, which often saves the whole search. For many moves of one box, `lift` and `costAt` are quicker.
   */
  costAfter(from: number, to: number, leastChange: number): number {
    const { size, costs, prices, kernel } = this;
    const freed = this.targetOf[from];
    const before = costs[from * size + freed] + prices[freed];
    const floor = before + leastChange;
    let length = costs[to * size + freed] + prices[freed];
    if (length > floor) {
      length = kernel.code.pathLength(this.address, to, freed, floor, this.step);
      this.effort.add(kernel.report[EFFORT]);
    }
    return length >= TOO_LONG ? NO_MATCHING : this.cost + length - before;
  }

  /**
   * Prepares `costAt` for one box, by Dijkstra's search from its target over chains of swaps. No cost in the table may
   * be `NO_MATCHING`.
   */
  lift(row: number): void {
    const { size, holders, prices, othersCosts, costs } = this;
    const { lengths, order } = this.kernel;
    const freed = this.targetOf[row];
    const base = this.cost - costs[row * size + freed] - prices[freed];
    // Until a target is settled, its entry holds what its own box pays for it.
    for (let target = 0; target < size; target++) {
      othersCosts[target] = costs[holders[target] * size + target] + prices[target];
      lengths[target] = NO_MATCHING;
      order[target] = target;
    }
    lengths[freed] = 0;
    for (let settled = 0, bestAt = freed; settled < size; settled++) {
      const last = order[bestAt];
      order[bestAt] = order[settled];
      const reached = lengths[last] + prices[last];
      othersCosts[last] = base + reached;
      for (let at = settled + 1, best = NO_MATCHING; at < size; at++) {
        const target = order[at];
        const length = Math.min(lengths[target], reached + costs[holders[target] * size + last] - othersCosts[target]);
        lengths[target] = length;
        if (length < best) {
          best = length;
          bestAt = at;
        }
      }
    }
    this.effort.add((size * size) >> 3);
  }

  /** The exact cost with the lifted box in this row, in time linear in the number of targets. */
  costAt(row: number): number {
    const { size, othersCosts, costs } = this;
    let cost = NO_MATCHING;
    for (let target = 0, at = row * size; target < size; target++, at++) {
      const gain = costs[at] + othersCosts[target] - cost;
      cost += gain & (gain >> 31);
    }
    return cost;
  }

  /** Turns to as many other targets on the same board, as if it had come from `matchingOfSquares` with these arguments. */
  retarget({ table }: Distances, unreachable: number): void {
    const { costs } = this;
    for (let at = 0; at < table.length; at++) {
      costs[at] = table[at] === UNREACHABLE ? unreachable : Math.min(table[at], unreachable - 1);
    }
    this.solvesUntilReset = 0;
  }

  private reset(boxCount: number): void {
    this.kernel.code.reset(this.address, boxCount, this.imaginary);
    this.boxCount = boxCount;
    this.solvesUntilReset = SOLVES_BETWEEN_RESETS;
  }
}
