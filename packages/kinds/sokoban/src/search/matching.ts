// The cheapest way to give each box a target of its own: the assignment problem, solved by shortest augmenting paths
// (the Hungarian method). Its cost bounds the pushes that are left, and a position with no matching is dead.
import type { Budget } from "@solveyard/solver";
import { type Distances, UNREACHABLE } from "./distances.ts";
import type { Effort } from "./effort.ts";

/** The cost of a pair that cannot be made, and of a position whose boxes cannot all be matched. */
export const NO_MATCHING = 1 << 29;

/** A path through a pair that cannot be made is at least this long, whatever the prices. */
const TOO_LONG = NO_MATCHING / 2;
/** Prices only rise, so they start from zero now and then, and at once if a real path could soon look too long. */
const SOLVES_BETWEEN_RESETS = 2000;
const MAX_PRICE = 1 << 26;
const NOBODY = -1;

/**
 * A cost table whose rows are squares. With an `unreachable` below `NO_MATCHING`, every position has a matching, which
 * suits an estimate to steer by; real distances are then cut to just under that figure.
 */
export function costsOf(distances: Distances, budget: Budget, unreachable = NO_MATCHING): Int32Array {
  const costs = budget.allocate(Int32Array, distances.table.length + distances.targets.length);
  copyDistances(distances, costs, unreachable);
  return costs;
}

function copyDistances({ table }: Distances, costs: Int32Array, unreachable: number): void {
  for (let at = 0; at < table.length; at++) {
    costs[at] = table[at] === UNREACHABLE ? unreachable : Math.min(table[at], unreachable - 1);
  }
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
  /** By target, its price. */
  readonly prices: Int32Array;
  private readonly imaginary: number;
  /** By target, the row that holds it or `NOBODY`; and by row, the target that it held last. */
  private readonly holders: Int32Array;
  private readonly targetOf: Int32Array;
  /** By row, 1 while `solve` has a box there. */
  private readonly isPresent: Uint8Array;
  /** Dijkstra's search, by target: the length of the best path so far, and the target before it on that path. */
  private readonly lengths: Int32Array;
  private readonly via: Int32Array;
  /** The targets, with the `settled` ones first. */
  private readonly order: Int32Array;
  private settled = 0;
  /** By target, the cost of the other boxes if the lifted box takes it. */
  private readonly othersCosts: Int32Array;
  private boxCount = 0;
  private solvesUntilReset = 0;

  /** `size` is the number of targets. With a `step` of 2, all matchings of a position must have costs of one parity. */
  constructor(
    readonly costs: Int32Array,
    readonly size: number,
    private readonly effort: Effort,
    private readonly step = 1,
  ) {
    const table = (length: number): Int32Array => effort.budget.allocate(Int32Array, length);
    this.imaginary = costs.length / size - 1;
    this.targetOf = table(this.imaginary + 1);
    this.isPresent = effort.budget.allocate(Uint8Array, this.imaginary + 1);
    this.isPresent[this.imaginary] = 1;
    this.holders = table(size);
    this.prices = table(size);
    this.lengths = table(size);
    this.via = table(size);
    this.order = table(size);
    this.othersCosts = table(size);
  }

  /** Matches the first `count` of these rows, and returns the cost or `NO_MATCHING`. */
  solve(rows: Int16Array, count = rows.length): number {
    if (this.solvesUntilReset <= 0 || count !== this.boxCount) this.reset(count);
    this.solvesUntilReset--;
    this.cost = this.rematch(rows, count);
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
    const { size, costs, prices, lengths } = this;
    const freed = this.targetOf[from];
    const before = costs[from * size + freed] + prices[freed];
    const floor = before + leastChange;
    let length = costs[to * size + freed] + prices[freed];
    if (length > floor) {
      // Any path still to be found is no shorter than the path to the nearest target, and differs by whole steps.
      for (let nearest = this.settleFirst(to); ; ) {
        length = lengths[freed];
        if (length <= floor || lengths[nearest] + this.step > length || lengths[nearest] >= TOO_LONG) break;
        nearest = this.settleNext(nearest);
      }
      this.effort.add((this.settled * size) >> 2);
    }
    return length >= TOO_LONG ? NO_MATCHING : this.cost + length - before;
  }

  /**
   * Prepares `costAt` for one box, by Dijkstra's search from its target over chains of swaps. No cost in the table may
   * be `NO_MATCHING`.
   */
  lift(row: number): void {
    const { size, holders, prices, othersCosts, lengths, order, costs } = this;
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

  /** Turns to as many other targets on the same board, as if the costs had come from `costsOf` with these arguments. */
  retarget(distances: Distances, unreachable: number): void {
    copyDistances(distances, this.costs, unreachable);
    this.solvesUntilReset = 0;
  }

  /** Frees the targets of the boxes that have gone, and finds targets for those that have come. */
  private rematch(rows: Int16Array, count: number): number {
    const { size, holders, targetOf, isPresent, costs } = this;
    for (let box = 0; box < count; box++) isPresent[rows[box]] = 1;
    for (let target = 0; target < size; target++) {
      if (holders[target] !== NOBODY && !isPresent[holders[target]]) holders[target] = NOBODY;
    }
    for (let box = 0; box < count; box++) isPresent[rows[box]] = 0;
    for (let box = 0; box < count; box++) {
      if (holders[targetOf[rows[box]]] !== rows[box] && !this.augment(rows[box])) return NO_MATCHING;
    }
    let cost = 0;
    for (let target = 0; target < size; target++) cost += costs[holders[target] * size + target];
    this.effort.add(size >> 1);
    return cost;
  }

  private reset(boxCount: number): void {
    this.holders.fill(NOBODY, 0, boxCount).fill(this.imaginary, boxCount);
    this.prices.fill(0);
    this.boxCount = boxCount;
    this.solvesUntilReset = SOLVES_BETWEEN_RESETS;
  }

  /** Starts Dijkstra's search: it offers every target to the box in this row, and settles the nearest. */
  private settleFirst(row: number): number {
    const { size, costs, prices, lengths, order, via, holders } = this;
    let best = NO_MATCHING;
    let nearest = 0;
    for (let target = 0, at = row * size; target < size; target++, at++) {
      const length = Math.min((costs[at] + prices[target]) | 0, NO_MATCHING);
      lengths[target] = length;
      via[target] = NOBODY;
      order[target] = target;
      // Of equally near targets a free one wins, since it ends the search.
      if (length <= best && (length < best || holders[target] === NOBODY)) {
        best = length;
        nearest = target;
      }
    }
    order[nearest] = 0;
    order[0] = nearest;
    this.settled = 1;
    return nearest;
  }

  /** One further step. It offers every open target to the box that has lost `source`, and settles the nearest. */
  private settleNext(source: number): number {
    const { size, costs, prices, lengths, order, via, holders } = this;
    const start = holders[source] * size;
    const base = (lengths[source] - costs[start + source] - prices[source]) | 0;
    const first = this.settled++;
    let best = NO_MATCHING;
    let bestAt = first;
    for (let at = first; at < size; at++) {
      const target = order[at];
      const offer = (base + costs[(start + target) | 0] + prices[target]) | 0;
      let length = lengths[target];
      if (offer < length) {
        lengths[target] = length = offer;
        via[target] = source;
      }
      if (length <= best && (length < best || holders[target] === NOBODY)) {
        best = length;
        bestAt = at;
      }
    }
    const nearest = order[bestAt];
    order[bestAt] = order[first];
    order[first] = nearest;
    return nearest;
  }

  /** Gives an unmatched box a target, and shifts others along the cheapest chain that ends at a free one. */
  private augment(start: number): boolean {
    const { size, prices, lengths, order, via, holders, targetOf } = this;
    let last = this.settleFirst(start);
    while (lengths[last] < TOO_LONG && holders[last] !== NOBODY) last = this.settleNext(last);
    const length = lengths[last];
    if (length >= TOO_LONG) return false;
    for (let at = 0; at < this.settled; at++) {
      const target = order[at];
      prices[target] += length - lengths[target];
      if (prices[target] > MAX_PRICE) this.solvesUntilReset = 0;
    }
    for (let target = last; target !== NOBODY; target = via[target]) {
      holders[target] = via[target] === NOBODY ? start : holders[via[target]];
      targetOf[holders[target]] = target;
    }
    this.effort.add((this.settled * size) >> 2);
    return true;
  }
}
