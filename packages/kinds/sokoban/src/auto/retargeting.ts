// Retargeting, after the d-node search of Politowski and Pohl. A search that heads for the far end of a level tends to
// pass the search that comes from there without meeting it. So a round mostly heads for a position that the other
// direction has reached, and each direction's best position becomes the next aim of the other.
import type { Distances } from "../search/distances.ts";
import { advance, EFFORT_PER_MS } from "../search/effort.ts";
import type { Matching } from "../search/matching.ts";
import { AimGuide } from "./aim-guide.ts";
import { luby } from "./luby.ts";
import { NoveltySearch } from "./novelty-search.ts";
import type { Run, SearchSpace } from "./search-space.ts";
import { type Aim, RETARGET } from "./settings.ts";
import type { SharedTables } from "./shared-tables.ts";

/** The effort that the shortest round may spend without reaching a better rank. */
const SHORT_ROUND = 6 * EFFORT_PER_MS;
/** A line can be very long, so a novelty search takes up only this many of its positions. */
const MOST_RESUMED = 100;

/** The distances to the boxes of a position that the other direction has reached, or null to head for the far end. */
function distancesToAim(aim: Aim, space: SearchSpace, shared: SharedTables): Distances | null {
  const { position, board } = shared;
  const { tree, lead } = shared.oppositeOf(space);
  const line = tree.statesTo(lead);
  if (aim === "end" || line.length === 0 || shared.without === "aiming") return null;
  position.load(tree.table, aim === "lead" ? lead : line[shared.random.below(line.length)]);
  position.refresh();
  shared.effort.add(position.count * board.size * 2);
  return shared.distancesTo(position.boxes.slice(), space.pull);
}

/** Works in rounds of novelty search, by single pushes or pulls. */
export function* retargeting(space: SearchSpace, shared: SharedTables): Run {
  const { effort, position } = shared;
  const toEnd = shared.matchingTo(space.distances);
  let toAim: Matching | null = null;
  for (let round = 0; ; round++) {
    const settings = shared.draw(RETARGET, round);
    const aim = distancesToAim(settings.aim, space, shared);
    if (aim !== null) toAim = shared.matchingTo(aim, toAim);
    const matching = aim === null ? toEnd : toAim;
    aim?.release();
    const guide = new AimGuide(aim ?? space.distances, matching, settings, position, effort);
    const resumed = settings.resumes ? space.tree.statesTo(space.lead, MOST_RESUMED) : [];
    const search = new NoveltySearch(space, guide, settings, position, [...space.roots, ...resumed]);
    // The search gets another allowance for as long as each one brings a better rank.
    for (let before = Infinity; search.isLive && search.bestRank < before; ) {
      before = search.bestRank;
      yield* advance(effort, search, luby(round) * SHORT_ROUND);
    }
    search.release();
    if (search.finish !== null) return search.finish;
    space.takeLead(search.best, position);
    yield;
  }
}
