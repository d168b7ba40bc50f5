// Makes one puzzle whose optimum lies in a range, by hill climbing: a variation is kept if its optimum is no further from
// the aim. All effort is counted, so a seed gives the same puzzle on every machine.
import type { PuzzleGenerator } from "../core/edits.ts";
import { EffortBudget } from "../core/effort.ts";
import type { Options } from "../core/options.ts";
import { Random } from "../core/random.ts";
import type { Measure } from "../core/values.ts";
import { Oracle, type Playable } from "./oracle.ts";

/** A candidate that takes more work to solve is passed over. */
const WORK_PER_CANDIDATE = 1_000_000;
const WORK_PER_CLIMB = 20_000_000;
/** What making a candidate and setting up its search count as. */
const SETUP_WORK = 2000;
/** A climb starts from the best of this many fresh puzzles, and ends after so many candidates that came no closer. */
const PROPOSALS = 3;
const PATIENCE = 250;
/** A climb that has entered the range goes on for this many candidates, so that lengths do not crowd at its ends. */
const TRIES_IN_RANGE = 8;

export interface Recipe {
  by: Measure;
  /** The least and the most that the optimum may be. */
  length: readonly [number, number];
  /** A checked value for each of the generator's options. */
  options: Options;
}

interface Candidate<Puzzle> {
  puzzle: Puzzle;
  solution: string;
  length: number;
}

export interface Climb<Puzzle> {
  /** The candidate that came closest. Its optimum may still lie outside the range. */
  best: Candidate<Puzzle> | null;
  work: number;
}

/** How far a length lies outside a range. */
export function missOf(length: number, [least, most]: Recipe["length"]): number {
  return Math.max(least - length, length - most, 0);
}

export function breed<Puzzle>(
  kind: Playable<Puzzle>,
  generator: PuzzleGenerator<Puzzle>,
  { by, length: range, options }: Recipe,
  seed: number,
): Climb<Puzzle> {
  const random = new Random(seed);
  const [least, most] = range;
  const aim = most === Infinity ? null : least + random.below(most - least + 1);
  const climb: Climb<Puzzle> = { best: null, work: 0 };

  function solved(puzzle: Puzzle | null): Candidate<Puzzle> | null {
    climb.work += SETUP_WORK;
    if (puzzle === null) return null;
    const budget = new EffortBudget(WORK_PER_CANDIDATE);
    const finding = new Oracle(kind, by, budget).shortest(puzzle);
    climb.work += budget.spent;
    return finding.status === "solved" ? { puzzle, solution: finding.solution, length: finding.length } : null;
  }

  /** Any length in the range is closer than all outside it. */
  function gapOf(candidate: Candidate<Puzzle> | null): number {
    if (candidate === null) return Infinity;
    return missOf(candidate.length, range) || (aim === null ? 0 : Math.abs(candidate.length - aim) / (most + 1));
  }

  for (let [tries, idle, inRange] = [0, 0, 0]; idle < PATIENCE && climb.work < WORK_PER_CLIMB; tries++) {
    const { best } = climb;
    const isFresh = best === null || tries < PROPOSALS;
    const candidate = solved(isFresh ? generator.propose(random, options) : generator.vary(best.puzzle, random, most));
    idle = gapOf(candidate) < gapOf(best) ? 0 : idle + 1;
    if (gapOf(candidate) <= gapOf(best)) climb.best = candidate;
    const gap = gapOf(climb.best);
    if (gap === 0 || (gap < 1 && ++inRange > TRIES_IN_RANGE)) break;
  }
  return climb;
}
