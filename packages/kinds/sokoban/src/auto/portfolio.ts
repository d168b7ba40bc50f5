// The strategies that `auto` runs, and the share of the effort that each one gets.

import type { Distances } from "../search/distances.ts";
import { EFFORT_PER_MS } from "../search/effort.ts";
import { choose } from "../search/groups/numbering.ts";
import { type Decision, interleave, type Slices } from "../search/scheduler.ts";
import { findDeadGroups } from "./dead-groups.ts";
import { factoring } from "./factoring.ts";
import { packing } from "./packing.ts";
import type { Part } from "./parts.ts";
import { singleSteps } from "./push-search.ts";
import { repair } from "./repair.ts";
import { retargeting } from "./retargeting.ts";
import type { Run, RunResult, SearchSpace } from "./search-space.ts";
import type { SharedTables } from "./shared-tables.ts";

const QUICK_SHARE = 0.25;
/** The quick search has the first few milliseconds to itself. */
const DELAY = (10 * EFFORT_PER_MS) / QUICK_SHARE;
/** With more goals, rating each push by a new matching costs more than it tells. */
const MOST_GOALS_RATED_EXACTLY = 24;
/** A board is small or large by the number of ways to lay its boxes out, as a power of ten. */
const SMALL_BOARD = 9;
const LARGE_BOARD = 14;
/** Packing gets its plain share where a box starts this many pushes from the nearest goal, on average. */
const USUAL_HAUL = 4;
const LEAST_HAUL_FACTOR = 0.35;
const MOST_HAUL_FACTOR = 1.8;
/** Repair pays only in long searches, so it joins in when each unit of share has had this much effort. */
const REPAIR_DELAY = 60 * EFFORT_PER_MS;

const FACTORING_SHARE = 12;

const GREEDY = { depth: 0, estimate: 1, exact: false, thorough: true };
const WEIGHTED = { depth: 1, estimate: 2, exact: true, thorough: false };

/** Past this product of boxes and squares, the delays grow with it, as does the cost of listing macro moves. */
const USUAL_BRANCHING = 20_000;

/** A `Task` of the scheduler, before it is given a level. */
export interface Strategy {
  /** It starts with `backward-` if the strategy only pulls. */
  name: string;
  /** Whether its course depends on the seed, so that several threads gain by running it. */
  drawsLots?: boolean;
  /** Whether it both pushes and pulls. */
  isTwoWay?: boolean;
  share(shared: SharedTables): number;
  delay: number;
  start(shared: SharedTables): Run;
}

/** From 0 for a small board to 1 for a large one. */
export function largenessOf({ board, liveCount }: Distances): number {
  const layouts = Math.log10(choose(liveCount, board.boxes.length));
  return Math.min(Math.max((layouts - SMALL_BOARD) / (LARGE_BOARD - SMALL_BOARD), 0), 1);
}

/** A share that slides from one figure on small boards to another on large ones. */
function bySize(small: number, large: number): Strategy["share"] {
  return ({ forward }) => small + (large - small) * largenessOf(forward.distances);
}

/** A share that grows with the way that the boxes have to go, which is long on levels with goal rooms. */
function byHaul(share: Strategy["share"]): Strategy["share"] {
  return (shared) => {
    const { boxes } = shared.board;
    const { nearest } = shared.forward.distances;
    const haul = boxes.reduce((sum, box) => sum + nearest[box], 0) / boxes.length;
    return share(shared) * Math.min(Math.max(haul / USUAL_HAUL, LEAST_HAUL_FACTOR), MOST_HAUL_FACTOR);
  };
}

/** A search from the start, and the same search from the goals. */
function bothWays(
  name: string,
  share: Strategy["share"],
  run: (space: SearchSpace, shared: SharedTables) => Run,
): Strategy[] {
  return [
    { name, share, delay: DELAY, start: (shared) => run(shared.forward, shared) },
    { name: `backward-${name}`, share, delay: DELAY, start: (shared) => run(shared.backward, shared) },
  ];
}

function drawingLots(strategies: Strategy[]): Strategy[] {
  return strategies.map((strategy) => ({ ...strategy, drawsLots: true }));
}

function quick(shared: SharedTables): Run {
  return singleSteps(shared.forward, shared, shared.board.goals.length > MOST_GOALS_RATED_EXACTLY ? GREEDY : WEIGHTED);
}

/** Each of these can solve a level alone. */
export const STRATEGIES: readonly Strategy[] = [
  { name: "quick", share: () => QUICK_SHARE, delay: 0, start: quick },
  ...drawingLots(bothWays("retargeting", bySize(4, 4), retargeting)),
  ...drawingLots(bothWays("packing", byHaul(bySize(2, 6)), packing)),
  { name: "repair", drawsLots: true, isTwoWay: true, share: bySize(1, 8), delay: REPAIR_DELAY, start: repair },
  ...bothWays("greedy", bySize(4, 0.3), (space, shared) => singleSteps(space, shared, GREEDY)),
];

/** These decide nothing. They find dead groups for the strategies. */
export const DEAD_GROUP_FINDERS: readonly Strategy[] = bothWays("dead-groups", bySize(2.4, 2.2), findDeadGroups);

const FOR_ONE_SECTION: readonly Strategy[] = [...STRATEGIES, ...DEAD_GROUP_FINDERS];

/** On most boards it ends at once. */
export const FACTORING: Strategy = {
  name: "factoring",
  drawsLots: true,
  share: () => FACTORING_SHARE,
  delay: DELAY,
  start: (shared) => factoring(shared, (section) => runStrategies(section, FOR_ONE_SECTION)),
};

export const PORTFOLIO: readonly Strategy[] = [...FOR_ONE_SECTION, FACTORING];

function isPart({ name, isTwoWay = false }: Strategy, part: Part): boolean {
  return part === "backward" ? isTwoWay || name.startsWith("backward-") : name === part || name === `backward-${part}`;
}

/** Runs strategies side by side until one of them decides the level. */
export function runStrategies(shared: SharedTables, strategies: readonly Strategy[]): Slices<Decision<RunResult>> {
  const { boxes, size } = shared.board;
  const slowness = Math.max(1, (boxes.length * size) / USUAL_BRANCHING);
  const chosen = strategies.filter((strategy) => !isPart(strategy, shared.without));
  const tasks = chosen.map(({ name, share, delay, start }) => ({
    name,
    delay: delay * slowness,
    share: () => share(shared),
    start: () => start(shared),
  }));
  return interleave(shared.effort, tasks);
}
