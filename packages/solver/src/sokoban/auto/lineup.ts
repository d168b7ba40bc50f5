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
/** A board is small or large by the number of ways to lay its boxes out, as a power of ten. */
const SMALL_BOARD = 9;
const LARGE_BOARD = 14;

const GREEDY = { depth: 0, estimate: 1, exact: false, thorough: true };
const WEIGHTED = { depth: 1, estimate: 2, exact: true, thorough: false };

/** A share that slides from one figure on small boards to another on large ones. */
function bySize(small: number, large: number): Strategy["share"] {
  return ({ forward, board }) => {
    const layouts = Math.log10(choose(forward.distances.liveCount, board.boxes.length));
    const largeness = Math.min(Math.max((layouts - SMALL_BOARD) / (LARGE_BOARD - SMALL_BOARD), 0), 1);
    return small + (large - small) * largeness;
  };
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
  ...bothWays("packing", bySize(1.5, 5), packing),
  ...bothWays("direct", bySize(0.5, 0.9), direct),
  ...bothWays("stand-in", bySize(1, 1.7), standIn),
  ...bothWays("greedy", bySize(6, 0.4), (course, shop) => singleSteps(course, shop, GREEDY)),
];

/** These decide nothing. They find dead sets for the strategies. */
export const SURVEYS: readonly Strategy[] = bothWays("survey", bySize(4, 1.5), survey);

export const LINEUP: readonly Strategy[] = [...STRATEGIES, ...SURVEYS];
