import { expect, it } from "vitest";
import { Budget } from "../../core/budget.ts";
import { Random } from "../../core/random.ts";
import { NO_PAIRING, Pairing } from "./pairing.ts";

const STANCES = 12;
const TARGETS = 5;

function cheapest(costs: Int32Array, [stance, ...others]: number[], taken = 0): number {
  if (stance === undefined) return 0;
  let best = NO_PAIRING;
  for (let target = 0; target < TARGETS; target++) {
    if (taken & (1 << target)) continue;
    best = Math.min(best, costs[stance * TARGETS + target] + cheapest(costs, others, taken | (1 << target)));
  }
  return best;
}

it.each([
  { boxes: 5, step: 1 },
  { boxes: 5, step: 2 },
  { boxes: 3, step: 1 },
])("pairs one position after another as cheaply as trying every way does: %o", ({ boxes, step }) => {
  const seen = new Set<boolean>();
  for (let seed = 0; seed < 20; seed++) {
    const random = new Random(seed);
    // As on a board, a cost's parity is that of its stance plus that of its target.
    const costOf = (at: number) => step * random.below(6) + ((Math.floor(at / TARGETS) + (at % TARGETS)) & 1);
    const costs = new Int32Array((STANCES + 1) * TARGETS).map((_, at) =>
      random.below(5) < 2 ? NO_PAIRING : costOf(at),
    );
    const pairing = new Pairing(costs.fill(0, STANCES * TARGETS), TARGETS, step, new Budget());
    for (let turn = 0; turn < 30; turn++) {
      const free = [...Array(STANCES).keys()];
      const stances = Array.from({ length: boxes }, () => free.splice(random.below(free.length), 1)[0]);
      const isPresent = new Uint8Array(STANCES + 1).map((_, stance) => Number(!free.includes(stance)));
      const cost = pairing.solve(Int32Array.from(stances), isPresent);
      expect(cost).toBe(cheapest(costs, stances));
      seen.add(cost === NO_PAIRING);
      if (cost === NO_PAIRING) continue;
      for (const to of free) {
        expect(pairing.costAfter(stances[0], to, -NO_PAIRING)).toBe(cheapest(costs, [to, ...stances.slice(1)]));
      }
    }
  }
  expect(seen.size).toBe(2);
});
