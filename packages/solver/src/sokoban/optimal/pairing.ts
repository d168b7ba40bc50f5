import type { Budget } from "../../core/budget.ts";

/** The cost of a pair that cannot be made, and of a position whose boxes cannot all be paired. */
export const NO_PAIRING = 1 << 29;

/** A way through a pair that cannot be made is at least this long, whatever the prices. */
const TOO_LONG = NO_PAIRING / 2;
/** Prices only rise, so they start afresh well before a real way could be too long. */
const MAX_PRICE = 1 << 26;
const NOBODY = -1;

/**
 * The cheapest pairing of boxes with targets, by shortest augmenting paths, kept from one position to the next.
 * Positions that A* expands in turn are much alike, so only the few boxes that differ are paired again.
 *
 * A box is known by its stance, which is its row in `costs`. Spare targets go to imaginary boxes, which share a last
 * row of zeros. Every box's target is among its cheapest once the targets' prices are added.
 */
export class Pairing {
  private cost = NO_PAIRING;
  private readonly imaginary: number;
  /** By target, its stance, and the reverse. */
  private readonly holders: Int32Array;
  private readonly targetOf: Int32Array;
  private readonly prices: Int32Array;
  private readonly lengths: Int32Array;
  private readonly via: Int32Array;
  /** The targets, with those that `spread` has not settled first. */
  private readonly order: Int32Array;
  private unsettled = 0;
  private isStale = true;

  /** With `step` 2, all pairings of a position have costs of one parity. */
  constructor(
    private readonly costs: Int32Array,
    private readonly size: number,
    private readonly step: number,
    private readonly budget: Budget,
  ) {
    this.imaginary = costs.length / size - 1;
    this.targetOf = new Int32Array(this.imaginary + 1);
    this.holders = new Int32Array(size);
    this.prices = new Int32Array(size);
    this.lengths = new Int32Array(size);
    this.via = new Int32Array(size);
    this.order = new Int32Array(size);
  }

  /** Pairs a position and returns its cost. `isPresent` has a 1 for each of its stances and for the last row. */
  solve(stances: Int32Array, isPresent: Uint8Array): number {
    const { size, holders, targetOf, costs } = this;
    if (this.isStale) this.reset();
    for (let target = 0; target < size; target++) {
      const stance = holders[target];
      if (stance !== NOBODY && !isPresent[stance]) holders[target] = NOBODY;
    }
    for (let box = 0; box < stances.length; box++) {
      if (holders[targetOf[stances[box]]] === stances[box] || this.augment(stances[box])) continue;
      this.isStale = true;
      return NO_PAIRING;
    }
    this.cost = 0;
    for (let target = 0; target < size; target++) {
      // Targets are left over only after a reset. They have kept the lowest price, so they suit imaginary boxes.
      if (holders[target] === NOBODY) holders[target] = this.imaginary;
      this.cost += costs[holders[target] * size + target];
    }
    return this.cost;
  }

  /**
   * The cost if one box of the position last solved went from one stance to another. `leastChange` is what the caller
   * knows the change to be at least.
   */
  costAfter(from: number, to: number, leastChange: number): number {
    const { size, costs, prices, lengths, holders } = this;
    const freed = this.targetOf[from];
    const before = costs[from * size + freed] + prices[freed];
    const floor = before + leastChange;
    let length = costs[to * size + freed] + prices[freed];
    if (length > floor) {
      this.open();
      // Any way still to be found is no shorter than the way to the nearest target, and differs by whole steps.
      for (let stance = to, base = 0; ; ) {
        const nearest = this.spread(stance, base, NOBODY);
        length = lengths[freed];
        if (length <= floor || lengths[nearest] + this.step > length || lengths[nearest] >= TOO_LONG) break;
        stance = holders[nearest];
        base = lengths[nearest] - costs[stance * size + nearest] - prices[nearest];
      }
      this.budget.work(((size - this.unsettled) * size) >> 6);
    }
    return length >= TOO_LONG ? NO_PAIRING : this.cost + length - before;
  }

  private reset(): void {
    this.holders.fill(NOBODY);
    this.prices.fill(0);
    this.isStale = false;
  }

  private open(): void {
    const { size, lengths, order } = this;
    for (let target = 0; target < size; target++) {
      lengths[target] = NO_PAIRING;
      order[target] = target;
    }
    this.unsettled = size;
  }

  /** A step of Dijkstra's search: offers a box, which has left `source`, every open target. Settles the nearest. */
  private spread(stance: number, base: number, source: number): number {
    const { costs, prices, lengths, order, via, holders } = this;
    const row = stance * this.size;
    const last = --this.unsettled;
    let best = 0x7fffffff;
    let bestAt = 0;
    for (let at = 0; at <= last; at++) {
      const target = order[at];
      const offer = (base + costs[row + target] + prices[target]) | 0;
      let length = lengths[target];
      if (offer < length) {
        lengths[target] = length = offer;
        via[target] = source;
      }
      // Of equally near targets, a free one ends the search.
      const rank = (length << 1) | (~holders[target] >>> 31);
      if (rank < best) {
        best = rank;
        bestAt = at;
      }
    }
    const nearest = order[bestAt];
    order[bestAt] = order[last];
    order[last] = nearest;
    return nearest;
  }

  /** Gives an unpaired box a target, and shifts others along the cheapest chain that ends at a free one. */
  private augment(start: number): boolean {
    const { size, costs, prices, lengths, order, via, holders, targetOf } = this;
    this.open();
    let last = NOBODY;
    for (let stance = start, base = 0; ; ) {
      last = this.spread(stance, base, last);
      if (lengths[last] >= TOO_LONG) return false;
      stance = holders[last];
      if (stance === NOBODY) break;
      base = lengths[last] - costs[stance * size + last] - prices[last];
    }
    for (let at = this.unsettled; at < size; at++) {
      prices[order[at]] += lengths[last] - lengths[order[at]];
      if (prices[order[at]] > MAX_PRICE) this.isStale = true;
    }
    for (let target = last; target !== NOBODY; target = via[target]) {
      holders[target] = via[target] === NOBODY ? start : holders[via[target]];
      targetOf[holders[target]] = target;
    }
    this.budget.work(((size - this.unsettled) * size) >> 6);
    return true;
  }
}
