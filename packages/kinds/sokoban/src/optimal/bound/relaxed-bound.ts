// Runs the relaxed search as a source of lower bounds on the pushes, and completes its solution to a real one.
import { advance, type Search } from "../../search/effort.ts";
import { NO_MATCHING } from "../../search/matching.ts";
import { Position } from "../../search/position.ts";
import type { PushRules } from "../../search/push-rules.ts";
import { BoxStates } from "./box-states.ts";
import { complete } from "./completion.ts";
import { Excess } from "./excess.ts";
import { PairExcess } from "./pair-excess.ts";
import { PushBound } from "./push-bound.ts";
import { RelaxedSearch } from "./relaxed-search.ts";

const MOST_SQUARES_FOR_PAIRS = 1000;
const BEAM_WIDTHS = [8, 64, 512];

interface Progress {
  /** No solution has fewer pushes. */
  bound: number;
  /** A solution, if one has just been found. */
  pushes?: number[] | null;
}

/** Yields after each slice of effort. With a `patience` of 0, the table of pairs is made at once. */
export function* relaxedBounds(rules: PushRules, patience = 1): Generator<Progress> {
  const { effort } = rules;
  const { board } = rules.distances;
  const boxStates = new BoxStates(board);
  const excess = new Excess(board, boxStates, new PushBound(board, boxStates, "goals", effort.budget), effort);
  if (excess.bound === NO_MATCHING) return yield { bound: Infinity };
  const hasSpareGoals = board.goals.length > board.boxes.length;
  // With no spare goal, every push changes the colour of one box's square, so all solutions have the bound's parity.
  const boundOf = (least: number): number => excess.bound + (hasSpareGoals ? least : Math.ceil(least / 2) * 2);
  const search = new RelaxedSearch(rules, excess);
  function* run(part: Search, allowance = Infinity): Generator<Progress> {
    for (const _ of advance(effort, part, allowance)) yield { bound: boundOf(search.leastExcess) };
  }
  // The table takes a few walks over the floor for each two squares. The search first gets a part of that by itself.
  yield* run(search, (patience * rules.distances.liveCount ** 2 * board.size) / 8);
  if (search.isLive && board.size <= MOST_SQUARES_FOR_PAIRS) {
    const pairs = new PairExcess(rules, excess);
    yield* run(pairs);
    search.pairs = pairs;
  }
  yield* run(search);
  const bound = boundOf(search.leastExcess);
  const steps = search.solution();
  search.release();
  if (steps === null || hasSpareGoals) return;
  for (const width of BEAM_WIDTHS) {
    const completion = complete(steps, width, new Position(board), excess, effort);
    for (let done = false; !done; ) {
      const slice = completion.next();
      done = slice.done === true;
      yield { bound, pushes: slice.value ?? null };
    }
  }
}
