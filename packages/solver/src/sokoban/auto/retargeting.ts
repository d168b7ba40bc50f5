// Retargeting, after the d-node search of Politowski and Pohl. A search that heads for the far end of a level tends to
// pass the search that comes from there without meeting it. So a round mostly heads for a position that the other
// direction has reached, and each direction's best position becomes the next aim of the other.
import { advance, EFFORT_PER_MS } from "../search/effort.ts";
import { AimGuide } from "./aim-guide.ts";
import { NoveltySearch } from "./novelty-search.ts";
import { Plan } from "./plan.ts";
import { allowanceOf, follow, luby } from "./rounds.ts";
import type { Run, SearchSpace } from "./search-space.ts";
import { type Aim, APPROACH, ROUND, SINGLE_STEPS } from "./settings.ts";
import type { SharedTables } from "./shared-tables.ts";

/** The effort that the shortest round may spend without reaching a better rank. */
const SHORT_ROUND = 6 * EFFORT_PER_MS;
/** A line can be very long, so a novelty search takes up only this many of its positions. */
const MOST_RESUMED = 100;

/** The squares for a round to take the boxes to. */
function targetsOf(aim: Aim, space: SearchSpace, shared: SharedTables): Int16Array {
  const { tree, lead } = shared.oppositeOf(space);
  const line = tree.statesTo(lead);
  if (aim === "end" || line.length === 0 || shared.without === "aiming") return space.distances.targets;
  shared.position.load(tree.table, aim === "lead" ? lead : line[shared.random.below(line.length)]);
  shared.position.refresh();
  return shared.position.boxes.slice();
}

/** Works in rounds of novelty search, by single pushes or pulls. */
export function* retargeting(space: SearchSpace, shared: SharedTables): Run {
  const { effort, position } = shared;
  const toEnd = shared.matchingTo(space.distances);
  for (let round = 0; ; round++) {
    const { aim, resumes } = shared.draw(ROUND, round);
    const settings = shared.draw(SINGLE_STEPS, round);
    const targets = targetsOf(aim, space, shared);
    const distances = shared.distancesFor(space, targets);
    const matching = distances === space.distances ? toEnd : shared.matchingTo(distances);
    if (distances !== space.distances) distances.release();
    const guide = new AimGuide(targets, distances.nearest, matching, settings, position, effort);
    const resumed = resumes ? space.tree.statesTo(space.lead, MOST_RESUMED) : [];
    const search = new NoveltySearch(space, guide, settings, position, [...space.roots, ...resumed]);
    // The search gets another allowance for as long as each one brings a better rank.
    for (let before = Infinity; search.isLive && search.bestRank < before; ) {
      before = search.bestRank;
      yield* advance(effort, search, luby(round) * SHORT_ROUND);
    }
    search.release();
    if (matching !== toEnd) matching?.release();
    if (search.finish !== null) return search.finish;
    space.takeLead(search.best, position);
    yield;
  }
}

/** Works in rounds of feature-space search, by macro moves. */
export function* direct(space: SearchSpace, shared: SharedTables): Run {
  for (let round = 0; ; round++) {
    const { aim, resumes } = shared.draw(ROUND, round);
    const plan = new Plan(shared.board, targetsOf(aim, space, shared));
    const settings = shared.draw(APPROACH, round);
    const search = yield* follow(
      shared,
      space,
      plan,
      settings,
      allowanceOf(shared, round) / 2,
      resumes ? space.lead : 0,
    );
    if (search.finish !== null) return search.finish;
    space.takeLead(search.best, shared.position);
    yield;
  }
}
