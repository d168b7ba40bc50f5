// What the strategies that work in rounds have in common: how long a round is, and one feature-space search along a plan.
import { advance, EFFORT_PER_MS } from "../search/effort.ts";
import type { Matching } from "../search/matching.ts";
import { FeatureSearch } from "./feature-search.ts";
import type { Plan } from "./plan.ts";
import { PlanGuide } from "./plan-guide.ts";
import type { SearchSpace } from "./search-space.ts";
import type { StageSettings } from "./settings.ts";
import type { SharedTables } from "./shared-tables.ts";

/** The effort of the shortest round, on a board whose boxes times squares are at most `SHORT_ROUND_BRANCHING`. */
const SHORT_MACRO_ROUND = 15 * EFFORT_PER_MS;
const SHORT_ROUND_BRANCHING = 3000;

/** The sequence 1, 1, 2, 1, 1, 2, 4, 1… of Luby, Sinclair and Zuckerman, which spends as much on each length. */
export function luby(round: number): number {
  const half = 2 ** (31 - Math.clz32(round + 1));
  return round + 2 === half * 2 ? half : luby(round + 1 - half);
}

/** The effort for one feature-space search in this round. */
export function allowanceOf({ board }: SharedTables, round: number): number {
  return luby(round) * SHORT_MACRO_ROUND * Math.max(1, (board.boxes.length * board.size) / SHORT_ROUND_BRANCHING);
}

/** Between the boxes and the squares that a plan ends on. */
function matchingFor(shared: SharedTables, space: SearchSpace, { steps, unordered }: Plan): Matching | null {
  const distances = steps.length > 0 ? space.distances : shared.distancesFor(space, unordered);
  const matching = shared.matchingTo(distances);
  if (distances !== space.distances) distances.release();
  return matching;
}

/** Searches along a plan, and returns the search once it is over or has had its allowance. */
export function* follow(
  shared: SharedTables,
  space: SearchSpace,
  plan: Plan,
  settings: StageSettings,
  allowance: number,
  resumed: number,
): Generator<undefined, FeatureSearch> {
  const matching = settings.distance === 0 ? null : matchingFor(shared, space, plan);
  const hotspots = settings.hotspots === 0 ? null : shared.hotspots(space);
  const parts = { space, plan, isDoor: shared.rooms.isDoor, hotspots, matching, random: shared.random };
  const search = new FeatureSearch(space, new PlanGuide(parts, settings), settings, shared.position, shared.list);
  search.resume(resumed);
  yield* advance(shared.effort, search, allowance);
  search.release();
  matching?.release();
  return search;
}
