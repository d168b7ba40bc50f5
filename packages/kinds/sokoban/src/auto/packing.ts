// The strategy `packing`. Each round plans the order in which to fill the goals, and then follows the plan in stages.
import { advance, EFFORT_PER_MS } from "../search/effort.ts";
import { FeatureSearch, type SearchStyle } from "./feature-search.ts";
import { luby } from "./luby.ts";
import type { Plan } from "./plan.ts";
import { PlanGuide } from "./plan-guide.ts";
import { ALL_GONE, UnpackGuide, type UnpackSettings } from "./plan-search.ts";
import { type Finish, type Run, SearchSpace } from "./search-space.ts";
import { PACK, UNPACK } from "./settings.ts";
import type { SharedTables } from "./shared-tables.ts";

/** The effort of the shortest stage, on a board whose boxes times squares are at most `SHORT_STAGE_BRANCHING`. */
const SHORT_STAGE = 12 * EFFORT_PER_MS;
const SHORT_STAGE_BRANCHING = 3000;
/** A round ends after this many stages in a row without progress. */
const MOST_IDLE_STAGES = 2;

function allowanceOf({ board }: SharedTables, round: number): number {
  return luby(round) * SHORT_STAGE * Math.max(1, (board.boxes.length * board.size) / SHORT_STAGE_BRANCHING);
}

/** Follows a plan in stages. Each goes on from the best line of the last with other settings, until progress stops. */
function* followInStages(
  shared: SharedTables,
  space: SearchSpace,
  plan: Plan,
  round: number,
): Generator<undefined, Finish | null> {
  const { position } = shared;
  for (let stage = 0, best = 0, progress = -1, idle = 0; idle < MOST_IDLE_STAGES; stage++) {
    const settings = shared.draw(PACK, round + stage);
    const guide = new PlanGuide({ space, plan, isDoor: shared.rooms.isDoor, random: shared.random }, settings);
    const search = new FeatureSearch(space, guide, settings, position, shared.list);
    search.resume(best);
    // With no move to play, `advance` would not yield, and the rounds would keep the other strategies waiting for ever.
    if (!search.isLive) yield;
    yield* advance(shared.effort, search, allowanceOf(shared, round));
    search.release();
    if (search.finish !== null) return search.finish;
    best = space.takeLead(search.best, position);
    position.load(space.tree.table, best);
    idle = plan.measure(position.occupied) > progress ? 0 : idle + 1;
    progress = Math.max(progress, plan.progress);
  }
  return null;
}

const UNPACK_STYLE: SearchStyle = {
  narrow: false,
  focus: 30,
  inherit: true,
  penalty: 1,
  widening: 1,
  novelty: 1,
};

/** Empties the origin of a search space in a relaxed search, and reverses the best line. */
function* makePlan(
  shared: SharedTables,
  from: SearchSpace,
  settings: UnpackSettings,
  allowance: number,
): Generator<undefined, Plan> {
  const space = new SearchSpace(from.pull, from.origin, from.distances, shared, from.deadGroups);
  const { nearest } = (from.opposite as SearchSpace).distances;
  const guide = new UnpackGuide(space, shared.groups(from), shared.rooms, nearest, settings, shared.random);
  const search = new FeatureSearch(space, guide, UNPACK_STYLE, shared.position, shared.list);
  // The search gets another allowance for as long as each one rids it of a box.
  for (let before = Infinity; search.bestRank < before - ALL_GONE; ) {
    before = search.bestRank;
    yield* advance(shared.effort, search, allowance, () => search.bestRank < ALL_GONE);
  }
  const plan = guide.planFor(search.best, shared.position);
  plan.findDeadlines(from.opposite as SearchSpace, shared.walk);
  search.release();
  space.tree.release();
  return plan;
}

/** Makes a plan from the far end of a search space, and follows it. */
export function* packing(space: SearchSpace, shared: SharedTables): Run {
  let fullest: Plan | null = null;
  for (let round = 0; ; round++) {
    const allowance = allowanceOf(shared, round);
    const settings = shared.draw(UNPACK, round);
    let plan = yield* makePlan(shared, shared.oppositeOf(space), settings, allowance / 2);
    // A short round may not get far with a plan that a long one has completed.
    if (fullest === null || plan.unordered.length <= fullest.unordered.length) fullest = plan;
    else if (shared.random.below(2) === 0) plan = fullest;
    const finish = yield* followInStages(shared, space, plan, round);
    if (finish !== null) return finish;
  }
}
