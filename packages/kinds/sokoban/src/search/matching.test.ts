import { Budget, Random } from "@solveyard/solver";
import { expect, it } from "vitest";
import { Effort } from "./effort.ts";
import { Matching, NO_MATCHING } from "./matching.ts";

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
    const matching = new Matching(costs.fill(0, ROWS * TARGETS), TARGETS, new Effort(new Budget()), step);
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
  const matching = new Matching(costs, TARGETS, new Effort(new Budget()));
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

it("counts its tables in the budget", () => {
  const budget = new Budget();
  new Matching(new Int32Array((ROWS + 1) * TARGETS), TARGETS, new Effort(budget));
  expect(budget.heldBytes).toBe(5 * (ROWS + 1) + 6 * 4 * TARGETS);
});
