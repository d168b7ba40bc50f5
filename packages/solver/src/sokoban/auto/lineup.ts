import type { Course } from "./course.ts";
import { MILLI } from "./effort.ts";
import type { Strategy } from "./portfolio.ts";
import { choose } from "./set-table.ts";
import { direct, packing, type Run, singleSteps, standIn } from "./strategies.ts";
import { survey } from "./survey.ts";
import type { Workshop } from "./workshop.ts";

const QUICK_SHARE = 0.25;
/** The quick search has the first few milliseconds to itself. */
const DELAY = (10 * MILLI) / QUICK_SHARE;
/** With more goals, rating each push by a new assignment costs more than it tells. */
const MOST_GOALS_RATED_EXACTLY = 24;
/** Breadth-first searches from both ends can hope to meet where the boxes can be laid out in at most so many ways. */
const SMALL_BOARD_LAYOUTS = 1e10;

const BREADTH_FIRST = { depth: 1, estimate: 0, exact: false, thorough: false };
const GREEDY = { depth: 0, estimate: 1, exact: false, thorough: true };
const WEIGHTED = { depth: 1, estimate: 2, exact: true, thorough: false };

function bySize(small: number, large: number): Strategy["share"] {
  return ({ forward, board }) =>
    choose(forward.distances.liveCount, board.boxes.length) <= SMALL_BOARD_LAYOUTS ? small : large;
}

/** A search from the start, and the same search from the goals. */
function bothWays(name: string, share: Strategy["share"], run: (course: Course, shop: Workshop) => Run): Strategy[] {
  return [
    { name, share, delay: DELAY, start: (shop) => run(shop.forward, shop) },
    { name: `backward-${name}`, share, delay: DELAY, start: (shop) => run(shop.backward, shop) },
  ];
}

function quick(shop: Workshop): Run {
  return singleSteps(shop.forward, shop, shop.board.goals.length > MOST_GOALS_RATED_EXACTLY ? GREEDY : WEIGHTED);
}

/** Each of these can solve a level alone. */
export const STRATEGIES: readonly Strategy[] = [
  { name: "quick", share: () => QUICK_SHARE, delay: 0, start: quick },
  ...bothWays("packing", bySize(1.5, 4), packing),
  ...bothWays("direct", () => 1.5, direct),
  ...bothWays("stand-in", () => 1, standIn),
  ...bothWays("greedy", bySize(3, 0.5), (course, shop) => singleSteps(course, shop, GREEDY)),
  ...bothWays("breadth", bySize(4, 0.1), (course, shop) => singleSteps(course, shop, BREADTH_FIRST)),
];

/** These decide nothing. They find dead sets for the strategies. */
export const SURVEYS: readonly Strategy[] = bothWays("survey", bySize(2, 0.7), survey);

export const LINEUP: readonly Strategy[] = [...STRATEGIES, ...SURVEYS];
