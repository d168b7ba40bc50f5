// One round of novelty search that heads for a position. The strategies `retargeting` and `repair` are made of such rounds.
import type { Distances } from "../search/distances.ts";
import { advance } from "../search/effort.ts";
import type { Matching } from "../search/matching.ts";
import type { Survey } from "../search/survey.ts";
import { AimGuide, type AimSettings } from "./aim-guide.ts";
import { NoveltySearch, type NoveltyStyle } from "./novelty-search.ts";
import type { Finish, SearchSpace } from "./search-space.ts";
import type { SharedTables } from "./shared-tables.ts";

/** A line can be very long, so a novelty search takes up only this many of its positions. */
export const MOST_RESUMED = 100;

/** In place of a state of the opposite direction: the far end of the level. */
export const FAR_END = -1;

/** The best state of a round, and how far it is from the aim by a measure that is the same in all rounds. */
export interface Approach {
  best: number;
  gap: number;
}

/** Runs the rounds of one strategy in one direction. */
export class Pursuit {
  private readonly survey: Survey;
  private matching: Matching | null = null;

  constructor(
    readonly space: SearchSpace,
    private readonly shared: SharedTables,
  ) {
    this.survey = space.newSurvey();
  }

  /** Heads for a state of the opposite direction, from the roots and from the states to resume. */
  *run(
    aim: number,
    resumed: readonly number[],
    settings: AimSettings & NoveltyStyle,
    allowance: number,
  ): Generator<undefined, Finish | Approach> {
    const { space, shared } = this;
    const { effort, position } = shared;
    const distances = aim === FAR_END ? space.distances : this.distancesTo(aim);
    this.matching = shared.matchingTo(distances, this.matching);
    if (aim !== FAR_END) distances.release();
    const guide = new AimGuide(distances, this.matching, settings, this.survey, shared);
    const search = new NoveltySearch(space, guide, settings, position, [...space.roots, ...resumed]);
    // The search gets another allowance for as long as each one brings a better rank.
    for (let before = Infinity; search.isLive && search.bestRank < before; ) {
      before = search.bestRank;
      yield* advance(effort, search, allowance);
    }
    search.release();
    if (search.finish !== null) return search.finish;
    position.load(space.tree.table, search.best);
    space.refresh(position, this.survey);
    return { best: search.best, gap: guide.gap() };
  }

  private distancesTo(aim: number): Distances {
    const { space, shared } = this;
    const boxes = shared.oppositeOf(space).boxesOf(aim, shared.position);
    shared.effort.add(boxes.length * shared.board.size * 2);
    return shared.distancesTo(boxes, space.pull);
  }
}
