import { Budget, Random } from "@solveyard/solver";
import { expect, it } from "vitest";
import { Effort } from "./effort.ts";
import { Matching, NO_MATCHING } from "./matching.ts";
import { quickMatching, SimdMatching } from "./simd-matching.ts";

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

it.each([1, 3, 4, 13, 64, 1024])("makes the same choices in WebAssembly, with %i targets", (size) => {
  const random = new Random(size);
  const rowCount = size + 8;
  const seen = new Set<boolean>();
  // Few different costs make many ties. A row that reaches no target fails, and huge costs drive the prices to a reset.
  for (const [scale, spare] of size > 100
    ? [[1, 5]]
    : [
        [1, 0],
        [1, size >> 2],
        [1 << 22, 0],
      ]) {
    const costOf = (at: number) => (at < size || random.below(9) === 0 ? NO_MATCHING : scale * random.below(4));
    const costs = new Int32Array((rowCount + 1) * size).map((_, at) => costOf(at)).fill(0, rowCount * size);
    const efforts = [new Effort(new Budget()), new Effort(new Budget())];
    const pair = [new Matching(costs, size, efforts[0]), new SimdMatching(costs, size, efforts[1])];
    const rows = Int16Array.from({ length: rowCount }, (_, row) => rowCount - 1 - row);
    for (let turn = 0; turn < (size > 100 ? 20 : 300); turn++) {
      const [one, other] = [random.below(size - spare), size + random.below(8)];
      [rows[one], rows[other]] = [rows[other], rows[one]];
      const boxes = rows.subarray(0, size - spare);
      const [plain, simd] = pair.map((matching, at) => ({
        cost: matching.solve(boxes),
        prices: matching.prices.join(),
        changes: boxes.map((row) => matching.changeKeeping(row, rows[other]) % 1000).join(),
        effort: efforts[at].spent,
      }));
      expect(simd).toEqual(plain);
      seen.add(plain.cost === NO_MATCHING);
    }
  }
  expect(seen).toContain(false);
  if (size <= 100) expect(seen).toContain(true);
});

it("takes WebAssembly only for as many targets as gain by it and fit", () => {
  const isSimd = (size) =>
    quickMatching(new Int32Array(2 * size), size, new Effort(new Budget())) instanceof SimdMatching;
  expect([4, 12, 1024, 1025].map(isSimd)).toEqual([false, true, true, false]);
});
