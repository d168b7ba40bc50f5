import { Course, type Finish } from "./course.ts";
import { MILLI } from "./effort.ts";
import { FeatureSearch, type SearchStyle } from "./feature-search.ts";
import { Plan } from "./plan.ts";
import { PlanGuide, type Taste } from "./plan-guide.ts";
import { UnpackGuide, type UnpackTaste } from "./plan-search.ts";
import { PushSearch, type PushStyle } from "./push-search.ts";
import type { Workshop } from "./workshop.ts";

export const UNSOLVABLE = "unsolvable";

/** A strategy yields after each slice of effort. It returns null when it has nothing left to try. */
export type Run = Generator<void, Finish | typeof UNSOLVABLE | null>;

interface Search {
  readonly isLive: boolean;
  step(): void;
}

const SLICE = 2 * MILLI;

/** Steps a search for about this much effort, or until it is over or `isEnough`. */
function* advance(shop: Workshop, search: Search, allowance: number, isEnough = (): boolean => false): Generator<void> {
  for (let left = allowance; left > 0 && search.isLive && !isEnough(); yield) {
    const start = shop.effort.spent;
    const end = start + Math.min(left, SLICE);
    while (shop.effort.spent < end && search.isLive && !isEnough()) search.step();
    left -= shop.effort.spent - start;
  }
}

export function* singleSteps(shop: Workshop, pull: boolean, style: PushStyle & { matched: boolean }): Run {
  const course = pull ? shop.backward : shop.forward;
  const assignment = style.matched ? shop.assignmentTo(course.distances) : null;
  const search = new PushSearch(course, style, assignment, shop.position);
  yield* advance(shop, search, Infinity);
  search.release();
  return search.finish ?? (pull && shop.hasSpareGoals ? null : UNSOLVABLE);
}

export type Recipe = Taste & SearchStyle;

/** Searches along a plan, and returns the search once it is over or has had its allowance. */
function* follow(
  shop: Workshop,
  course: Course,
  plan: Plan,
  recipe: Recipe,
  allowance: number,
  pull = course.pull,
): Generator<void, FeatureSearch> {
  const targets =
    recipe.distance === 0 ? null : plan.steps.length > 0 ? course.distances : shop.distancesTo(plan.loose, pull);
  const assignment = targets && shop.assignmentTo(targets);
  const hotspots = recipe.hotspots === 0 ? null : shop.hotspots(course);
  const parts = { course, plan, isDoor: shop.rooms.isDoor, hotspots, assignment, random: shop.random };
  const search = new FeatureSearch(course, new PlanGuide(parts, recipe), recipe, shop.position, shop.list);
  yield* advance(shop, search, allowance);
  search.release();
  assignment?.release();
  return search;
}

const UNPACK_STYLE: SearchStyle = { narrow: false, inherit: true, favourBest: true, penalty: 1 };

function* makePlan(shop: Workshop, from: Course, taste: UnpackTaste, allowance: number): Generator<void, Plan> {
  const course = new Course(from.pull, from.origin, from.distances, shop.effort, shop.position);
  const { nearest } = (from.opposite as Course).distances;
  const guide = new UnpackGuide(course, shop.groups(from), shop.rooms, nearest, taste, shop.random);
  const search = new FeatureSearch(course, guide, UNPACK_STYLE, shop.position, shop.list);
  yield* advance(shop, search, allowance, () => search.bestRank < 2 ** 39);
  const plan = guide.planFor(search.best, shop.position);
  plan.findDeadlines(from.opposite as Course, shop.walk);
  search.release();
  course.trail.release();
  return plan;
}

export interface Rounds {
  first: number;
  growth: number;
}

export function* packing(
  shop: Workshop,
  pull: boolean,
  rounds: Rounds,
  recipes: (Recipe & { unpack: UnpackTaste })[],
): Run {
  const { backward, forward } = shop;
  for (let round = 0, allowance = rounds.first; ; round++, allowance *= rounds.growth) {
    const recipe = recipes[round % recipes.length];
    const plan = yield* makePlan(shop, pull ? forward : backward, recipe.unpack, allowance / 3);
    const { finish } = yield* follow(shop, pull ? backward : forward, plan, recipe, allowance);
    if (finish !== null) return finish;
  }
}

/** Scatters the boxes from one end, then heads from the other end for the best position found. */
export function* standIn(
  shop: Workshop,
  pull: boolean,
  rounds: Rounds,
  recipes: (Recipe & { scatter: Recipe })[],
): Run {
  const { backward, forward, position, board } = shop;
  const [first, second] = pull ? [forward, backward] : [backward, forward];
  for (let round = 0, allowance = rounds.first; ; round++, allowance *= rounds.growth) {
    const recipe = recipes[round % recipes.length];
    const away = recipe.scatter.progress < 0;
    const aim = new Plan(board, away ? first.origin : second.origin);
    const scatter = yield* follow(shop, first, aim, recipe.scatter, allowance / 2, away !== first.pull);
    if (scatter.finish !== null) return scatter.finish;
    position.load(first.trail.table, scatter.best);
    position.settle();
    const { finish } = yield* follow(shop, second, new Plan(board, position.boxes.slice()), recipe, allowance);
    if (finish !== null) return finish;
  }
}
