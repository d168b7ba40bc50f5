// The strategies of `auto`. Each is a generator that combines searches, and yields so that the others get their turns.
import { advance, EFFORT_PER_MS } from "../search/effort.ts";
import type { Matching } from "../search/matching.ts";
import type { Slices } from "../search/scheduler.ts";
import { FeatureSearch, type SearchStyle } from "./feature-search.ts";
import { Plan } from "./plan.ts";
import { PlanGuide } from "./plan-guide.ts";
import { ALL_GONE, UnpackGuide, type UnpackSettings } from "./plan-search.ts";
import { PushSearch, type PushStyle } from "./push-search.ts";
import { type Finish, SearchSpace } from "./search-space.ts";
import { APPROACH, type Choices, draw, PACK, SCATTER, type StageSettings, UNPACK } from "./settings.ts";
import type { SharedTables } from "./shared-tables.ts";

export const UNSOLVABLE = "unsolvable";

export type RunResult = Finish | typeof UNSOLVABLE;
export type Run = Slices<RunResult>;

/** The effort of the shortest round, on a board whose boxes times squares are at most `SHORT_ROUND_BRANCHING`. */
const SHORT_ROUND = 30 * EFFORT_PER_MS;
const SHORT_ROUND_BRANCHING = 3000;
/** A round ends after this many stages in a row without progress. */
const MOST_IDLE_STAGES = 3;

/** Searches by single pushes or pulls, to the end. */
export function* singleSteps(space: SearchSpace, shared: SharedTables, style: PushStyle): Run {
  const matching = shared.matchingTo(space.distances);
  for (;;) {
    // Larger dead groups would not stop what is already under way, so the search starts again with them.
    const size = space.deadGroupSize;
    const search = new PushSearch(space, style, matching, shared.position);
    yield* advance(shared.effort, search, Infinity, () => space.deadGroupSize > size);
    search.release();
    if (!search.isLive) return search.finish ?? (space.pull && shared.hasSpareGoals ? null : UNSOLVABLE);
  }
}

/** Between the boxes and the squares that a plan ends on, measured the way that boxes travel between the two. */
function matchingFor(shared: SharedTables, space: SearchSpace, { steps, unordered }: Plan): Matching | null {
  if (steps.length > 0 || unordered === space.distances.targets) return shared.matchingTo(space.distances);
  if (unordered === space.origin) return shared.matchingTo(shared.oppositeOf(space).distances);
  const distances = shared.distancesTo(unordered, space.pull);
  const matching = shared.matchingTo(distances);
  distances.release();
  return matching;
}

/** Searches along a plan, and returns the search once it is over or has had its allowance. */
function* follow(
  shared: SharedTables,
  space: SearchSpace,
  plan: Plan,
  settings: StageSettings,
  allowance: number,
  resumed = 0,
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

/** Follows a plan in stages. Each goes on from the best line of the last with other settings, until progress stops. */
function* followInStages(
  shared: SharedTables,
  space: SearchSpace,
  plan: Plan,
  choices: Choices<StageSettings>,
  round: number,
): Generator<undefined, Finish | null> {
  const { position, random } = shared;
  for (let stage = 0, best = 0, progress = -1, idle = 0; idle < MOST_IDLE_STAGES; stage++) {
    const settings = draw(choices, round + stage, random);
    const search = yield* follow(shared, space, plan, settings, allowanceOf(shared, round), best);
    if (search.finish !== null) return search.finish;
    best = search.best;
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
  repetition: 0,
};

/** Empties the origin of a search space in a relaxed search, and reverses the best line. */
function* makePlan(
  shared: SharedTables,
  from: SearchSpace,
  settings: UnpackSettings,
  allowance: number,
): Generator<undefined, Plan> {
  const space = new SearchSpace(
    from.pull,
    from.origin,
    from.distances,
    shared.effort,
    shared.position,
    from.deadGroups,
  );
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

/** The sequence 1, 1, 2, 1, 1, 2, 4, 1… of Luby, Sinclair and Zuckerman, which spends as much on each length. */
export function luby(round: number): number {
  const half = 2 ** (31 - Math.clz32(round + 1));
  return round + 2 === half * 2 ? half : luby(round + 1 - half);
}

function allowanceOf({ board }: SharedTables, round: number): number {
  return luby(round) * SHORT_ROUND * Math.max(1, (board.boxes.length * board.size) / SHORT_ROUND_BRANCHING);
}

/** Makes a plan from the far end of a search space, and follows it. */
export function* packing(space: SearchSpace, shared: SharedTables): Run {
  let fullest: Plan | null = null;
  for (let round = 0; ; round++) {
    const allowance = allowanceOf(shared, round);
    const settings = draw(UNPACK, round, shared.random);
    let plan = yield* makePlan(shared, shared.oppositeOf(space), settings, allowance / 2);
    // A short round may not get far with a plan that a long one has completed.
    if (fullest === null || plan.unordered.length <= fullest.unordered.length) fullest = plan;
    else if (shared.random.below(2) === 0) plan = fullest;
    const finish = yield* followInStages(shared, space, plan, PACK, round);
    if (finish !== null) return finish;
  }
}

/** Heads straight for the far end of a space. */
export function* direct(space: SearchSpace, shared: SharedTables): Run {
  const plan = new Plan(shared.board, space.distances.targets);
  for (let round = 0; ; round++) {
    const finish = yield* followInStages(shared, space, plan, APPROACH, round);
    if (finish !== null) return finish;
  }
}

/** Scatters the boxes from the far end of a search space, and heads for the best position found. */
export function* standIn(space: SearchSpace, shared: SharedTables): Run {
  const { position, board, random } = shared;
  const opposite = shared.oppositeOf(space);
  const away = new Plan(board, opposite.origin);
  for (let round = 0; ; round++) {
    const allowance = allowanceOf(shared, round);
    const scatter = yield* follow(shared, opposite, away, draw(SCATTER, round, random), allowance / 2);
    if (scatter.finish !== null) return scatter.finish;
    position.load(opposite.tree.table, scatter.best);
    position.refresh();
    const aim = new Plan(board, position.boxes.slice());
    const finish = yield* followInStages(shared, space, aim, APPROACH, round);
    if (finish !== null) return finish;
  }
}
