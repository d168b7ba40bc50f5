import { Budget, NO_LIMITS, Random } from "@solveyard/solver";
import { expect, it } from "vitest";
import { Effort } from "./effort.ts";
import { Matching, matchingOfCosts, NO_MATCHING } from "./matching.ts";

const ROWS = 12;
const TARGETS = 5;

function cheapest(costs: Int32Array, [row, ...others]: number[], taken = 0): number {
  if (row === undefined) return 0;
  let best = NO_MATCHING;
  for (let target = 0; target < TARGETS; target++) {
    if (taken & (1 << target)) continue;
    best = Math.min(best, costs[row * TARGETS + target] + cheapest(costs, others, taken | (1 << target)));
  }
  return best;
}

it.each([
  { boxes: 5, step: 1 },
  { boxes: 5, step: 2 },
  { boxes: 3, step: 1 },
])("matches one position after another as cheaply as trying every way does: %o", ({ boxes, step }) => {
  const seen = new Set<boolean>();
  for (let seed = 0; seed < 20; seed++) {
    const random = new Random(seed);
    // As on a board, a cost's parity is that of its row plus that of its target.
    const costOf = (at: number) => step * random.below(6) + ((Math.floor(at / TARGETS) + (at % TARGETS)) & 1);
    const costs = new Int32Array((ROWS + 1) * TARGETS).map((_, at) => (random.below(5) < 2 ? NO_MATCHING : costOf(at)));
    const matching = matchingOfCosts(costs.fill(0, ROWS * TARGETS), TARGETS, new Effort(new Budget()), step);
    for (let turn = 0; turn < 30; turn++) {
      const free = [...Array(ROWS).keys()];
      const rows = Array.from({ length: boxes }, () => free.splice(random.below(free.length), 1)[0]);
      const cost = matching.solve(Int16Array.from(rows));
      expect(cost).toBe(cheapest(costs, rows));
      seen.add(cost === NO_MATCHING);
      if (cost === NO_MATCHING) continue;
      for (const to of free) {
        expect(matching.costAfter(rows[0], to, -NO_MATCHING)).toBe(cheapest(costs, [to, ...rows.slice(1)]));
      }
    }
  }
  expect(seen.size).toBe(2);
});

it.each([3, 5])("gives the exact cost of each place for one of %i boxes that is lifted", (count) => {
  const random = new Random(count);
  const costs = new Int32Array((ROWS + 1) * TARGETS).map(() => random.below(30)).fill(0, ROWS * TARGETS);
  const matching = matchingOfCosts(costs, TARGETS, new Effort(new Budget()));
  const rows = [...Array(count).keys()];
  matching.solve(Int16Array.from(rows));
  for (let turn = 0; turn < 200; turn++) {
    const [box, to] = [random.below(count), random.below(ROWS)];
    if (rows.includes(to)) continue;
    const bound = matching.cost + matching.changeKeeping(rows[box], to);
    matching.lift(rows[box]);
    rows[box] = to;
    const best = cheapest(costs, rows);
    expect(matching.costAt(to)).toBe(best);
    expect(bound).toBeGreaterThanOrEqual(best);
    expect(matching.solve(Int16Array.from(rows))).toBe(best);
  }
});

it("counts its tables in the budget, and takes none that the budget forbids", () => {
  const costs = new Int32Array(1000 * TARGETS);
  const budget = new Budget({ ...NO_LIMITS, memoryBytes: 2 * costs.byteLength });
  matchingOfCosts(costs, TARGETS, new Effort(budget));
  expect(budget.heldBytes).toBeGreaterThan(costs.byteLength);
  expect(() => matchingOfCosts(costs, TARGETS, new Effort(budget))).toThrow("the memory limit");
});

it("uses the memory of a search that is over again, as zeros, and never that of one that goes on", () => {
  const place = (budget) => new Matching(1000, 300, new Effort(budget));
  const [first, second, third] = [new Budget(), new Budget(), new Budget()];
  // Two of this size never fit in one memory, so the second has a new one, which no other test's search is in.
  place(new Budget());
  const old = place(first).costs.fill(7);
  first.isOver = true;
  const { costs } = place(second);
  expect([costs.buffer === old.buffer, costs.includes(7)]).toEqual([true, false]);
  expect(place(third).costs.buffer === costs.buffer).toBe(false);
});

it("keeps matchings apart, small and large, while later ones fill one memory after another", () => {
  // Each box pays `size` for the target across from it, and more for any other.
  const sizes = [...Array(150).keys()].map((at) => at + 1).concat(1100, 3);
  const matchings = sizes.map((size) => {
    const costs = new Int32Array((size + 1) * size).fill(size + 1, 0, size * size);
    for (let row = 0; row < size; row++) costs[row * size + size - 1 - row] = size;
    return matchingOfCosts(costs, size, new Effort(new Budget()));
  });
  for (let round = 0; round < 2; round++) {
    const costs = matchings.map((matching) => matching.solve(Int16Array.from(Array(matching.size).keys())));
    expect(costs).toEqual(sizes.map((size) => size * size));
  }
});
