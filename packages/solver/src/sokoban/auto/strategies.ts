import type { Assignment } from "./assignment.ts";
import { Course, type Finish } from "./course.ts";
import { advance, MILLI } from "./effort.ts";
import { FeatureSearch, type SearchStyle } from "./feature-search.ts";
import { Plan } from "./plan.ts";
import { PlanGuide } from "./plan-guide.ts";
import { ALL_GONE, UnpackGuide, type UnpackTaste } from "./plan-search.ts";
import { PushSearch, type PushStyle } from "./push-search.ts";
import { APPROACH, draw, type Menu, PACK, type Recipe, SCATTER, UNPACK } from "./recipes.ts";
import type { Workshop } from "./workshop.ts";

export const UNSOLVABLE = "unsolvable";

/**
 * A strategy yields after each slice of effort, and returns null when it has nothing left to try. Before a job that is
 * of no use half done, it yields the likely effort: it then saves up its share, and does the job in one go.
 */
export type Run = Generator<undefined | number, Finish | typeof UNSOLVABLE | null>;

/** The effort of the shortest round, on a board whose boxes times squares are at most `SHORT_ROUND_BRANCHING`. */
const SHORT_ROUND = 30 * MILLI;
const SHORT_ROUND_BRANCHING = 3000;
/** A round ends after this many legs in a row without progress. */
const MOST_IDLE_LEGS = 3;

/** Searches by single pushes or pulls, to the end. */
export function* singleSteps(course: Course, shop: Workshop, style: PushStyle): Run {
  const assignment = shop.assignmentTo(course.distances);
  for (;;) {
    // Larger dead sets would not stop what is already under way, so the search starts again with them.
    const { size } = course.deadSets;
    const search = new PushSearch(course, style, assignment, shop.position);
    yield* advance(shop.effort, search, Infinity, () => course.deadSets.size > size);
    search.release();
    if (!search.isLive) return search.finish ?? (course.pull && shop.hasSpareGoals ? null : UNSOLVABLE);
  }
}

/** Between the boxes and the squares that a plan ends on, measured the way that boxes travel between the two. */
function assignmentFor(shop: Workshop, course: Course, { steps, loose }: Plan): Assignment | null {
  if (steps.length > 0 || loose === course.distances.targets) return shop.assignmentTo(course.distances);
  if (loose === course.origin) return shop.assignmentTo(shop.oppositeOf(course).distances);
  const distances = shop.distancesTo(loose, course.pull);
  const assignment = shop.assignmentTo(distances);
  distances.release();
  return assignment;
}

/** Searches along a plan, and returns the search once it is over or has had its allowance. */
function* follow(
  shop: Workshop,
  course: Course,
  plan: Plan,
  recipe: Recipe,
  allowance: number,
  resumed = 0,
): Generator<undefined, FeatureSearch> {
  const assignment = recipe.distance === 0 ? null : assignmentFor(shop, course, plan);
  const hotspots = recipe.hotspots === 0 ? null : shop.hotspots(course);
  const parts = { course, plan, isDoor: shop.rooms.isDoor, hotspots, assignment, random: shop.random };
  const search = new FeatureSearch(course, new PlanGuide(parts, recipe), recipe, shop.position, shop.list);
  search.resume(resumed);
  yield* advance(shop.effort, search, allowance);
  search.release();
  assignment?.release();
  return search;
}

/** Follows a plan in legs. Each goes on from the best line of the last with a new recipe, until progress stops. */
function* pursue(
  shop: Workshop,
  course: Course,
  plan: Plan,
  menu: Menu<Recipe>,
  round: number,
): Generator<undefined, Finish | null> {
  const { position, random } = shop;
  for (let leg = 0, best = 0, progress = -1, idle = 0; idle < MOST_IDLE_LEGS; leg++) {
    const recipe = draw(menu, round + leg, random);
    const search = yield* follow(shop, course, plan, recipe, allowanceOf(shop, round), best);
    if (search.finish !== null) return search.finish;
    best = search.best;
    position.load(course.trail.table, best);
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

/** Empties the origin of a course in a relaxed search, and reverses the best line. */
function* makePlan(shop: Workshop, from: Course, taste: UnpackTaste, allowance: number): Generator<undefined, Plan> {
  const course = new Course(from.pull, from.origin, from.distances, shop.effort, shop.position, from.deadSets);
  const { nearest } = (from.opposite as Course).distances;
  const guide = new UnpackGuide(course, shop.groups(from), shop.rooms, nearest, taste, shop.random);
  const search = new FeatureSearch(course, guide, UNPACK_STYLE, shop.position, shop.list);
  // The search gets another allowance for as long as each one rids it of a box.
  for (let before = Infinity; search.bestRank < before - ALL_GONE; ) {
    before = search.bestRank;
    yield* advance(shop.effort, search, allowance, () => search.bestRank < ALL_GONE);
  }
  const plan = guide.planFor(search.best, shop.position);
  plan.findDeadlines(from.opposite as Course, shop.walk);
  search.release();
  course.trail.release();
  return plan;
}

/** The sequence 1, 1, 2, 1, 1, 2, 4, 1… of Luby, Sinclair and Zuckerman, which spends as much on each length. */
export function luby(round: number): number {
  const half = 2 ** (31 - Math.clz32(round + 1));
  return round + 2 === half * 2 ? half : luby(round + 1 - half);
}

function allowanceOf({ board }: Workshop, round: number): number {
  return luby(round) * SHORT_ROUND * Math.max(1, (board.boxes.length * board.size) / SHORT_ROUND_BRANCHING);
}

/** Makes a plan from the far end of a course, and follows it. */
export function* packing(course: Course, shop: Workshop): Run {
  let fullest: Plan | null = null;
  for (let round = 0; ; round++) {
    const allowance = allowanceOf(shop, round);
    const taste = draw(UNPACK, round, shop.random);
    let plan = yield* makePlan(shop, shop.oppositeOf(course), taste, allowance / 2);
    // A short round may not get far with a plan that a long one has completed.
    if (fullest === null || plan.loose.length <= fullest.loose.length) fullest = plan;
    else if (shop.random.below(2) === 0) plan = fullest;
    const finish = yield* pursue(shop, course, plan, PACK, round);
    if (finish !== null) return finish;
  }
}

/** Heads straight for the far end of a course. */
export function* direct(course: Course, shop: Workshop): Run {
  const plan = new Plan(shop.board, course.distances.targets);
  for (let round = 0; ; round++) {
    const finish = yield* pursue(shop, course, plan, APPROACH, round);
    if (finish !== null) return finish;
  }
}

/** Scatters the boxes from the far end of a course, and heads for the best position found. */
export function* standIn(course: Course, shop: Workshop): Run {
  const { position, board, random } = shop;
  const opposite = shop.oppositeOf(course);
  const away = new Plan(board, opposite.origin);
  for (let round = 0; ; round++) {
    const allowance = allowanceOf(shop, round);
    const scatter = yield* follow(shop, opposite, away, draw(SCATTER, round, random), allowance / 2);
    if (scatter.finish !== null) return scatter.finish;
    position.load(opposite.trail.table, scatter.best);
    position.settle();
    const aim = new Plan(board, position.boxes.slice());
    const finish = yield* pursue(shop, course, aim, APPROACH, round);
    if (finish !== null) return finish;
  }
}
