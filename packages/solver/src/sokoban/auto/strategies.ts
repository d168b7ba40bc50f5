import { Course, type Finish } from "./course.ts";
import { advance, MILLI } from "./effort.ts";
import { FeatureSearch, type SearchStyle } from "./feature-search.ts";
import { Plan } from "./plan.ts";
import { PlanGuide } from "./plan-guide.ts";
import { UnpackGuide, type UnpackTaste } from "./plan-search.ts";
import { PushSearch, type PushStyle } from "./push-search.ts";
import type { PackingRecipe, Recipe, StandInRecipe } from "./recipes.ts";
import type { Workshop } from "./workshop.ts";

export const UNSOLVABLE = "unsolvable";

/** A strategy yields after each slice of effort. It returns null when it has nothing left to try. */
export type Run = Generator<void, Finish | typeof UNSOLVABLE | null>;

/** The table of distances grows with the targets, and a first assignment takes up to their cube. */
const MOST_ASSIGNED = 1000;
const FIRST_ROUND = 30 * MILLI;
const ROUND_GROWTH = 1.15;

export function* singleSteps(course: Course, shop: Workshop, style: PushStyle): Run {
  const assignment = style.estimate === 0 ? null : shop.assignmentTo(course.distances, MOST_ASSIGNED);
  for (;;) {
    // Larger dead sets would not stop what is already under way, so the search starts again with them.
    const { size } = course.deadSets;
    const search = new PushSearch(course, style, assignment, shop.position);
    yield* advance(shop.effort, search, Infinity, () => course.deadSets.size > size);
    search.release();
    if (!search.isLive) return search.finish ?? (course.pull && shop.hasSpareGoals ? null : UNSOLVABLE);
  }
}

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
  yield* advance(shop.effort, search, allowance);
  search.release();
  assignment?.release();
  return search;
}

const UNPACK_STYLE: SearchStyle = { narrow: false, inherit: true, favourBest: true, penalty: 1 };

function* makePlan(shop: Workshop, from: Course, taste: UnpackTaste, allowance: number): Generator<void, Plan> {
  const course = new Course(from.pull, from.origin, from.distances, shop.effort, shop.position, from.deadSets);
  const { nearest } = (from.opposite as Course).distances;
  const guide = new UnpackGuide(course, shop.groups(from), shop.rooms, nearest, taste, shop.random);
  const search = new FeatureSearch(course, guide, UNPACK_STYLE, shop.position, shop.list);
  yield* advance(shop.effort, search, allowance, () => search.bestRank < 2 ** 39);
  const plan = guide.planFor(search.best, shop.position);
  plan.findDeadlines(from.opposite as Course, shop.walk);
  search.release();
  course.trail.release();
  return plan;
}

/** The recipes in turn for ever, each with an allowance that grows from round to round. */
function* rounds<Item>(recipes: readonly Item[]): Generator<[Item, number]> {
  for (let round = 0, allowance = FIRST_ROUND; ; round++, allowance *= ROUND_GROWTH) {
    yield [recipes[round % recipes.length], allowance];
  }
}

/** Makes a plan from one end and follows it from the other. */
export function* packing(shop: Workshop, pull: boolean, recipes: readonly PackingRecipe[]): Run {
  const { backward, forward } = shop;
  for (const [recipe, allowance] of rounds(recipes)) {
    const plan = yield* makePlan(shop, pull ? forward : backward, recipe.unpack, allowance / 3);
    const { finish } = yield* follow(shop, pull ? backward : forward, plan, recipe, allowance);
    if (finish !== null) return finish;
  }
  return null;
}

/** Scatters the boxes from one end, then heads from the other end for the best position found. */
export function* standIn(shop: Workshop, recipes: readonly StandInRecipe[]): Run {
  const { backward, forward, position, board } = shop;
  for (const [recipe, allowance] of rounds(recipes)) {
    const [first, second] = recipe.pull ? [forward, backward] : [backward, forward];
    const away = recipe.scatter.progress < 0;
    const aim = new Plan(board, away ? first.origin : second.origin);
    const scatter = yield* follow(shop, first, aim, recipe.scatter, allowance / 2, away !== first.pull);
    if (scatter.finish !== null) return scatter.finish;
    position.load(first.trail.table, scatter.best);
    position.settle();
    const { finish } = yield* follow(shop, second, new Plan(board, position.boxes.slice()), recipe, allowance);
    if (finish !== null) return finish;
  }
  return null;
}
