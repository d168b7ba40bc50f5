import type { Board } from "../search/board.ts";
import { MILLI } from "./effort.ts";
import type { Strategy } from "./portfolio.ts";
import { BACKWARD_PACKING, PACKING, STAND_IN } from "./recipes.ts";
import { choose } from "./set-table.ts";
import { packing, singleSteps, standIn } from "./strategies.ts";
import { survey } from "./survey.ts";

/** The quick search has this long to itself. */
const DELAY = 15 * MILLI;
/** With more goals, rating each push by a new assignment costs more than it tells. */
const MOST_GOALS_RATED_EXACTLY = 24;
/** Breadth-first searches from both ends can hope to meet where the boxes can be laid out in at most so many ways. */
const SMALL_BOARD_LAYOUTS = 1e10;

const BREADTH_FIRST = { depth: 1, estimate: 0, exact: false, thorough: false };
const GREEDY = { depth: 0, estimate: 1, exact: false, thorough: true };
const WEIGHTED = { depth: 1, estimate: 2, exact: true, thorough: false };

function breadthShare({ size, boxes }: Board): number {
  return choose(size, boxes.length) <= SMALL_BOARD_LAYOUTS ? 4 : 0.1;
}

/** Each of these can solve a level alone. */
export const STRATEGIES: readonly Strategy[] = [
  {
    name: "quick",
    share: () => 0.7,
    delay: 0,
    start: (shop) =>
      singleSteps(shop.forward, shop, shop.board.goals.length > MOST_GOALS_RATED_EXACTLY ? GREEDY : WEIGHTED),
  },
  { name: "packing", share: () => 4, delay: DELAY, start: (shop) => packing(shop, false, PACKING) },
  { name: "backward-packing", share: () => 3, delay: DELAY, start: (shop) => packing(shop, true, BACKWARD_PACKING) },
  { name: "stand-in", share: () => 2, delay: DELAY, start: (shop) => standIn(shop, STAND_IN) },
  { name: "backward", share: () => 0.7, delay: DELAY, start: (shop) => singleSteps(shop.backward, shop, GREEDY) },
  {
    name: "breadth",
    share: breadthShare,
    delay: 2 * DELAY,
    start: (shop) => singleSteps(shop.forward, shop, BREADTH_FIRST),
  },
  {
    name: "backward-breadth",
    share: breadthShare,
    delay: 2 * DELAY,
    start: (shop) => singleSteps(shop.backward, shop, BREADTH_FIRST),
  },
];

/** These decide nothing. They find dead sets for the strategies. */
export const SURVEYS: readonly Strategy[] = [
  { name: "survey", share: () => 0.7, delay: DELAY, start: (shop) => survey(shop.forward) },
  { name: "backward-survey", share: () => 0.7, delay: DELAY, start: (shop) => survey(shop.backward) },
];

export const LINEUP: readonly Strategy[] = [...STRATEGIES, ...SURVEYS];
