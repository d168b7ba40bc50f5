import { MILLI } from "./effort.ts";
import { DOOMED, GREEDY, PROGRESS, REGIONS } from "./plan-guide.ts";
import type { Strategy } from "./portfolio.ts";
import { packing, type Recipe, singleSteps, standIn } from "./strategies.ts";

const PACK: Recipe = {
  progress: 1e10,
  regions: 1e8,
  doors: 1e6,
  doomed: 1e4,
  hotspots: 100,
  tangle: 1,
  distance: 0,
  pushes: 0.001,
  noise: 0.5,
  cells: PROGRESS | REGIONS | DOOMED,
  advisors: GREEDY - 1,
  narrow: true,
  inherit: true,
  favourBest: true,
  penalty: 1,
};
const APPROACH: Recipe = {
  ...PACK,
  progress: 1e6,
  regions: 1e4,
  doors: 0,
  doomed: 0,
  hotspots: 0,
  tangle: 0,
  distance: 1,
  cells: PROGRESS | REGIONS,
  advisors: GREEDY,
};
const SCATTER: Recipe = { ...APPROACH, progress: -1e4, regions: 1e6, doors: 100, distance: -1 };
const ROUNDS = { first: 60 * MILLI, growth: 1.5 };
const DELAY = 20 * MILLI;

export const LINEUP: readonly Strategy[] = [
  {
    name: "quick",
    share: 1,
    delay: 0,
    start: (shop) => singleSteps(shop, false, { depth: 1, estimate: 2, matched: true, thorough: false }),
  },
  {
    name: "packing",
    share: 4,
    delay: DELAY,
    start: (shop) => packing(shop, false, ROUNDS, [{ ...PACK, unpack: { depth: 1, noise: 0.5, tangle: 0 } }]),
  },
  {
    name: "stand-in",
    share: 2,
    delay: DELAY,
    start: (shop) => standIn(shop, false, ROUNDS, [{ ...APPROACH, scatter: SCATTER }]),
  },
  {
    name: "backward",
    share: 1,
    delay: DELAY,
    start: (shop) => singleSteps(shop, true, { depth: 0, estimate: 1, matched: true, thorough: true }),
  },
];
